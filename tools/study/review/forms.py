from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from resources.text.quantities import unsupported_quantities
from tools.study.models import Card, Grade, ReviewSettings
from wolfmed.text import storable

MAX_SIDE_CHARS = 10_000


class GradeForm(forms.Form):
    grade = forms.TypedChoiceField(choices=Grade.choices, coerce=lambda text: Grade(int(text)))
    turn = forms.IntegerField(min_value=0)


class LimitForm(forms.ModelForm[ReviewSettings]):
    class Meta:
        model = ReviewSettings
        fields = ["new_cards_a_day"]
        help_texts = {"new_cards_a_day": _("Reviews that are due are never held back.")}


def _side(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label, max_length=MAX_SIDE_CHARS, widget=forms.Textarea({"rows": 4})
    )


class CardForm(forms.Form):
    front = _side(_("Front"))
    back = _side(_("Back"))

    def fill(self, card: Card) -> None:
        for side in self.fields:
            setattr(card, side, storable(self.cleaned_data[side]).replace("\r\n", "\n"))


def quantities_beyond_quote(card: Card) -> list[str]:
    return unsupported_quantities(card.back, card.source["quote"]) if card.source else []
