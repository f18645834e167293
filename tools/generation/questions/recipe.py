"""The recipe for questions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tools.checks.faults import Fault
from tools.checks.questions import check_question
from tools.core.prompting import as_prompt, one_line
from tools.generation import verification
from tools.generation.batches import Batch
from tools.generation.proofs import explanation_objections
from tools.generation.questions.keys import take_unguessable
from tools.generation.questions.prompts import WrittenQuestions, writing_rules
from tools.generation.recipe import Gist
from tools.items import DraftQuestion
from wolfmed.llm.client import ModelClient


@dataclass(frozen=True)
class QuestionRecipe:
    language: str
    difficulty: str
    option_count: int
    topic: str = ""

    def write(
        self, model: ModelClient, batch: Batch, data: Mapping[str, Any]
    ) -> list[DraftQuestion]:
        rules = writing_rules(
            sourced=bool(batch.quotas),
            language=self.language,
            difficulty=self.difficulty,
            option_count=self.option_count,
        )
        bounds = {"questions": batch.count, "wrong_answers": self.option_count - 1}
        prompt = as_prompt(topic=self.topic, **data)
        reply = model.generate_json(rules, prompt, WrittenQuestions, max_items=bounds)
        return [
            DraftQuestion(
                stem=one_line(written.question),
                options=tuple(map(one_line, [written.right_answer, *written.wrong_answers])),
                key=0,
                explanation=one_line(written.explanation),
                quote=written.quote if batch.quotas else "",
                passage=batch.passage(written.passage),
            )
            for written in reply.questions
        ]

    def faults(self, draft: DraftQuestion, language: str) -> list[Fault]:
        return check_question(draft, option_count=self.option_count, language=language)

    def objections(self, model: ModelClient, drafts: Sequence[DraftQuestion]) -> list[str]:
        # Two requests, as an explanation would give the key away to the first.
        return explanation_objections(model, drafts, verification.objections(model, drafts))

    def gist(self, draft: DraftQuestion) -> Gist:
        return draft.stem, draft.options[draft.key], draft.quote

    def take(self, drafts: Iterable[DraftQuestion], count: int) -> tuple[list[DraftQuestion], int]:
        return take_unguessable(drafts, count, self.option_count)
