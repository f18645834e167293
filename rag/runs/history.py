"""What a follow-up may see of its thread."""

from dataclasses import dataclass

from rag.models import Run
from resources.citations.text import GENERAL_END, GENERAL_START, UNCONFIRMED, CitedText
from resources.scope import Scope
from wolfmed.llm.messages import Message, ModelMessage, UserMessage

MAX_TURNS = 10
_WITHHELD = "(This answer is withheld: it used documents that the student has now left out.)"


@dataclass(frozen=True)
class History:
    messages: tuple[Message, ...] = ()
    read_uris: frozenset[str] = frozenset()
    last_question: str = ""
    # The earliest first.
    questions: tuple[str, ...] = ()


def history_before(run: Run, scope: Scope, max_chars: int) -> History:
    # The run that opened a thread is exactly as old as it.
    if run.created_at == run.thread.created_at:
        return History()
    done = Run.objects.filter(
        thread=run.thread_id, status=Run.Status.DONE, created_at__lt=run.created_at
    )
    earlier = list(done.defer("log").order_by("-created_at")[:MAX_TURNS])
    in_scope = {resource.uri for resource in scope.searchable}
    messages: list[Message] = []
    read_uris: set[str] = set()
    for turn in earlier:
        # An earlier answer would carry another document past the student's `#`.
        withheld = bool(scope.picked) and not in_scope.issuperset(turn.read_uris)
        reply = _WITHHELD if withheld else _reply_of(turn)
        max_chars -= len(turn.prompt) + len(reply)
        if max_chars < 0 and messages:
            break
        messages[:0] = [UserMessage(turn.prompt), ModelMessage(reply)]
        read_uris.update(() if withheld else turn.read_uris)
    return History(
        messages=tuple(messages),
        read_uris=frozenset(read_uris),
        last_question=next((turn.question for turn in earlier if turn.question), ""),
        questions=tuple(turn.question for turn in reversed(earlier) if turn.question),
    )


def _reply_of(turn: Run) -> str:
    """Returns an earlier answer without its markers, as passage ids hold for one run only."""
    text = (
        turn.cited_answer.text.replace(UNCONFIRMED, " (unconfirmed)")
        .replace(GENERAL_START, "\n<general>")
        .replace(GENERAL_END, "</general>\n")
    )
    made = [f"(Saved for the student: {artifact.type}.)" for artifact in turn.saved_artifacts]
    return "\n".join([CitedText(text).words, *made]).strip() or "(No answer.)"
