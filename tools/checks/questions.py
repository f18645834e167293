"""The checks that one drafted question or card can be put through alone, without a model."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from resources.citations.quotes import find_quote
from resources.passages import Passage
from resources.text.lists import parents_at
from resources.text.quantities import unsupported_quantities
from tools.checks.faults import Fault, FaultCode
from tools.checks.form import card_form_faults, language_faults, question_form_faults
from tools.checks.giveaways import giveaway_faults
from tools.items import DraftCard, DraftQuestion


def check_question(draft: DraftQuestion, *, option_count: int, language: str) -> list[Fault]:
    """Returns the faults of form or, if there are none, of language, evidence and give-aways."""
    faults = list(question_form_faults(draft.stem, draft.options, draft.key))
    if len(draft.options) != option_count:
        message = _("The number of options is %(found)d instead of %(wanted)d.")
        counts = {"found": len(draft.options), "wanted": option_count}
        faults.append(Fault(FaultCode.OPTION_COUNT, message % counts))
    if faults:
        return faults
    whole = " ".join([draft.stem, *draft.options])
    faults += language_faults([draft.stem, whole, draft.explanation], language)
    if draft.passage:
        faults += _quote_faults(draft.quote, draft.passage)
        faults += _quantity_faults(_unsupported_in_question(draft, draft.passage.text))
    faults += giveaway_faults(draft.stem, draft.options, draft.key, language)
    return faults


def check_card(draft: DraftCard, *, language: str) -> list[Fault]:
    """Returns faults of form or, if the form is sound, of language and evidence."""
    if faults := list(card_form_faults(draft.front, draft.back)):
        return faults
    whole = f"{draft.front};\n{draft.back}"
    faults += language_faults([draft.front, whole], language)
    if draft.passage:
        faults += _quote_faults(draft.quote, draft.passage)
        # The same passage may give another drug's dose, so only the quote counts.
        faults += _quantity_faults(_unsupported_in_card(draft, draft.passage))
    return faults


def _unsupported_in_card(draft: DraftCard, passage: Passage) -> list[str]:
    """Returns the card's quantities that its quote lacks. The front may name the items above it."""
    unsupported = unsupported_quantities(f"{draft.front};\n{draft.back}", draft.quote)
    span = find_quote(draft.quote, passage.text) if unsupported else None
    if span and (parents := parents_at(passage.text, span[0])):
        in_front = unsupported_quantities(draft.front, "\n\n".join([*parents, draft.quote]))
        return in_front + unsupported_quantities(draft.back, draft.quote)
    return unsupported


def _unsupported_in_question(draft: DraftQuestion, source: str) -> list[str]:
    answer = draft.options[draft.key]
    # The stem may hold part of the key's unit: "How much a minute?" "5 l".
    despite_stem = unsupported_quantities(f"{draft.stem};\n{answer}", source)
    in_answer = [
        quantity for quantity in unsupported_quantities(answer, source) if quantity in despite_stem
    ]
    # A case invents its patient's quantities, and the explanation may repeat them.
    return in_answer + unsupported_quantities(draft.explanation, f"{source};\n{draft.stem}")


def _quote_faults(quote: str, passage: Passage) -> Iterator[Fault]:
    if find_quote(quote, passage.text) is None:
        yield Fault(FaultCode.QUOTE_NOT_FOUND, _("The quote is not in the cited passage."))


def _quantity_faults(quantities: Iterable[str]) -> Iterator[Fault]:
    if listed := "; ".join(dict.fromkeys(quantities)):
        message = _("The source does not give these figures: %(figures)s.")
        yield Fault(FaultCode.UNSUPPORTED_QUANTITY, message % {"figures": listed})
