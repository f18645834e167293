"""What a model is told when it writes questions, and the form of its reply."""

from pydantic import BaseModel, Field

from tools.checks.form import MAX_STEM_CHARS
from tools.core.prompting import DATA_RULE, LANGUAGE_NAMES


class WrittenQuestion(BaseModel):
    # The evidence comes first, so that the question is written from it.
    passage: str = Field(description="The id of the passage, such as P3.")
    quote: str
    question: str
    right_answer: str
    wrong_answers: list[str]
    explanation: str


class WrittenQuestions(BaseModel):
    questions: list[WrittenQuestion]


SOURCED = """\
For each of `passages`, write as many {items} as its `write` says, each on a different fact that \
the passage itself states and a student needs. If a passage holds too few such facts (credits, \
exercises, an anecdote, a broken table), take more from another passage or write fewer. Never pad. \
If there is a `topic`, prefer the facts that bear on it. A passage's `document` and `subject` \
say what it is about. Take nothing from an exam question's options, or where [?] stands for a \
figure that could not be read.
- `quote`: the sentence, or two adjacent ones, that proves the answer, copied character for \
character from that one passage, in its own language, with nothing skipped or mended.
- Every number and unit in the answer is as the quote gives it. Convert and compute nothing."""

UNSOURCED = """\
There is no source. Write `count` {items} on `topic`, each on a different fact that standard \
textbooks agree on. Avoid doses, and anything that differs between guidelines. Others are writing \
the other parts: divide the topic in textbook order and keep to your `part`. Leave `passage` and \
`quote` empty."""

_DIFFICULTY = {
    "easy": "Ask for one central fact or term, plainly.",
    "medium": "Ask for understanding: a function, a cause, a difference, a next step.",
    "hard": "Give a short case of one to three sentences and have the student apply the fact to "
    "it. The case must hold all that is needed. Hard never means an obscure detail.",
}

_RULES = """\
You write single-best-answer exam questions for nursing and medical students. {data_rule}

{task}
- Write the question, the answers and the explanation in {language}.
- {difficulty}
- The student sees no passage. The question stands alone, names its subject, and never mentions a \
text, an author, a chapter or a figure. Keep it under {stem_chars} characters. Avoid "which is not".
- Ask nothing that is in `already_asked`, even in other words, and let no question reveal \
another's answer.
- Give exactly {wrong_count} `wrong_answers`: plausible, of the same kind and grammatical form as \
the right one, and certainly wrong. None may be a synonym, a part or a wider case of the right one.
- Keep the answers short and alike in length and detail. In three questions of four, at least one \
wrong answer is longer than the right one.
- No word of the question, in any inflection, may appear in the right answer unless a wrong answer \
has it too.
- No "all of the above" or "none of the above", and no "always", "never" or "only" in any answer.
- `explanation`: one or two sentences on why the right answer is right, with no fact or number \
that is not in the quote, if there is one, or the question. Name no letter or position: the \
answers will be shuffled."""


def writing_rules(*, sourced: bool, language: str, difficulty: str, option_count: int) -> str:
    return _RULES.format(
        data_rule=DATA_RULE,
        task=(SOURCED if sourced else UNSOURCED).format(items="questions"),
        language=LANGUAGE_NAMES[language],
        difficulty=_DIFFICULTY[difficulty],
        stem_chars=MAX_STEM_CHARS - 150,
        wrong_count=option_count - 1,
    )
