from typing import Any

from django import forms
from django.conf import settings
from django.db.models import Count
from django.utils.translation import gettext_lazy as _

from tools.checks.form import MAX_OPTION_CHARS, MAX_STEM_CHARS, plain_form
from tools.study.access import readable_tests
from tools.study.exams import PRESETS, Rules, readable_questions
from tools.study.formats.wolfmed_json import MAX_OPTIONS, MAX_TEXT_CHARS, MIN_OPTIONS
from tools.study.models import Question
from tools.study.saving import DEFAULT_SUBJECT, MAX_NAME_CHARS, NewQuestion
from wolfmed.accounts.models import User

SLOTS = range(MAX_OPTIONS)


class QuestionForm(forms.Form):
    stem = forms.CharField(
        label=_("Question"), max_length=MAX_STEM_CHARS, widget=forms.Textarea({"rows": 3})
    )
    explanation = forms.CharField(
        label=_("Explanation"),
        required=False,
        max_length=MAX_TEXT_CHARS,
        widget=forms.Textarea({"rows": 2}),
    )
    category = forms.CharField(label=_("Category"), required=False, max_length=MAX_NAME_CHARS)

    def __init__(self, data: Any, question: Question | None) -> None:
        self._question = question
        initial: dict[str, Any] = {"category": DEFAULT_SUBJECT}
        if question:
            initial = {name: getattr(question, name) for name in self.base_fields}
            initial |= {f"option{index}": text for index, text in enumerate(question.options)}
            initial |= {f"correct{index}": True for index in question.correct}
        super().__init__(data, initial=initial)
        for slot in SLOTS:
            self.fields[f"option{slot}"] = forms.CharField(
                required=False, max_length=MAX_OPTION_CHARS
            )
            self.fields[f"correct{slot}"] = forms.BooleanField(required=False)

    def option_rows(self) -> list[tuple[str, forms.BoundField, forms.BoundField]]:
        return [("ABCDE"[n], self[f"option{n}"], self[f"correct{n}"]) for n in SLOTS]

    def _filled(self) -> list[tuple[str, bool]]:
        given = self.cleaned_data
        return [
            (given[f"option{n}"], given[f"correct{n}"]) for n in SLOTS if given.get(f"option{n}")
        ]

    def clean(self) -> None:
        filled = self._filled()
        if len(filled) < MIN_OPTIONS:
            raise forms.ValidationError(_("A question needs two to five options."))
        if not any(is_right for _text, is_right in filled):
            raise forms.ValidationError(_("No option is marked as right."))
        if len({plain_form(text) for text, _is_right in filled}) < len(filled):
            raise forms.ValidationError(_("Two options say the same."))

    def new_question(self) -> NewQuestion:
        filled, before = self._filled(), self._question
        return NewQuestion(
            stem=self.cleaned_data["stem"],
            options=[text for text, _is_right in filled],
            correct=tuple(index for index, (_text, is_right) in enumerate(filled) if is_right),
            explanation=self.cleaned_data["explanation"],
            citation=before.citation if before else None,
            category=self.cleaned_data["category"],
            course=before.course if before else DEFAULT_SUBJECT,
        )


class ExamForm(forms.Form):
    preset = forms.ChoiceField(
        choices=[(name, name) for name in (*PRESETS, "own")], initial="med14"
    )
    questions = forms.IntegerField(
        label=_("Questions"),
        initial=20,
        min_value=1,
        max_value=settings.WOLFMED_MAX_ITEMS,
    )
    minutes = forms.IntegerField(label=_("Minutes"), initial=30, min_value=1, max_value=600)
    pass_percent = forms.IntegerField(
        label=_("Pass mark, %"), initial=50, min_value=0, max_value=100
    )

    def __init__(self, data: Any, user: User, **options: Any) -> None:
        super().__init__(data, **options)
        self.known_tests = (
            readable_tests(user).annotate(size=Count("questions")).order_by("-created_at")
        )
        named = readable_questions(user).exclude(category="").values_list("category")
        self.known_categories = list(named.annotate(size=Count("pk")).order_by("category"))
        self.fields["tests"] = forms.ModelMultipleChoiceField(self.known_tests, required=False)
        choices = [(name, name) for name, _size in self.known_categories]
        self.fields["categories"] = forms.MultipleChoiceField(choices=choices, required=False)

    def own_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.base_fields if name != "preset"]

    def clean(self) -> None:
        if self.cleaned_data.get("preset") in PRESETS:
            # These are hidden then, so a complaint about them could not be seen.
            for field in self.own_fields():
                self.errors.pop(field.name, None)

    def rules(self) -> Rules:
        own: dict[str, Any] = {
            field.name: self.cleaned_data.get(field.name) for field in self.own_fields()
        }
        return PRESETS.get(self.cleaned_data["preset"]) or Rules("", **own)
