"""Adding, correcting and deleting the cards of one's own deck."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.db.models import Max
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from tools.study.access import access_card, access_deck
from tools.study.models import Card
from tools.study.quota import check_item_limit
from tools.study.review.forms import CardForm, quantities_beyond_quote
from tools.study.review.holding import release
from wolfmed.db.edits import Edit, EditConflict
from wolfmed.errors import LimitExceeded
from wolfmed.web.http import StudentRequest, next_url
from wolfmed.web.submissions import create_once


@transaction.atomic
def _save(card: Card) -> Card:
    check_item_limit(card.deck.owner, int(card._state.adding))
    card.save()
    return card


def _fields_of(card: Card) -> dict[str, list[str]]:
    # One field, as a front from one version and a back from another could be a wrong dose.
    return {"sides": [card.front, card.back]}


def _form_page(request: StudentRequest, card: Card, *, is_new: bool) -> HttpResponse:
    form = CardForm(request.POST or None, initial={"front": card.front, "back": card.back})
    edit = None if is_new else Edit(card, _fields_of, request.POST.get("version"))
    back = next_url(request, card.deck.get_absolute_url())
    unsupported = []
    if form.is_valid():
        form.fill(card)
        release(card)
        unsupported = quantities_beyond_quote(card)
        if set(unsupported) <= set(request.POST.getlist("accepted")):
            try:
                if edit:
                    with edit.changes(_fields_of(card)) as changes:
                        # Saving a card as it is confirms it, but only if she saw it as it is.
                        if changes or not edit.is_stale:
                            _save(card)
                else:
                    cards = card.deck.cards.all()
                    create_once(request, cards, lambda: _save(card), ignored_fields=["another"])
            except (EditConflict, LimitExceeded) as refusal:
                form.add_error(None, str(refusal))
            else:
                messages.success(request, _("The card is saved."))
                return redirect(request.get_full_path() if "another" in request.POST else back)
    context = {"form": form, "deck": card.deck, "back": back, "unsupported": unsupported}
    context |= {"edit": edit, "card": None if is_new else card}
    return render(request, "study/review/card.html", context)


@require_http_methods(["GET", "POST"])
def add(request: StudentRequest, deck_id: UUID) -> HttpResponse:
    deck = access_deck(request.user, deck_id, edit=True)
    last = deck.cards.aggregate(last=Max("position", default=-1))["last"]
    return _form_page(request, Card(deck=deck, position=last + 1), is_new=True)


@require_http_methods(["GET", "POST"])
def edit(request: StudentRequest, card_id: UUID) -> HttpResponse:
    return _form_page(request, access_card(request.user, card_id, edit=True), is_new=False)


@require_POST
def delete(request: StudentRequest, card_id: UUID) -> HttpResponse:
    card = access_card(request.user, card_id, edit=True)
    card.delete()
    messages.success(request, _("The card is deleted."))
    return redirect(next_url(request, card.deck.get_absolute_url()))
