"""The tool loop: the model answers, searches the scope, calculates and calls study tools."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from rag.runs.context import passages_within, search_scope, size_of
from rag.runs.draft import Draft
from rag.runs.instructions import system_prompt
from rag.runs.record import RunRecord
from rag.runs.stages import RunProgress
from rag.runs.toolbox import FATAL_MODEL_ERRORS, Toolbox, log_call, log_result
from resources.citations.calculator import CALCULATE, run_calculation
from resources.citations.sources import SourceList
from resources.scope import Scope
from tools.registry import by_function, declarations
from wolfmed.errors import UserError
from wolfmed.llm.client import ModelClient
from wolfmed.llm.messages import Message, Request, ToolCall, ToolResult, ToolResults, ToolSpec
from wolfmed.text import storable

MAX_CALLS_A_ROUND = 8
MAX_QUERY_CHARS = 500

# It takes no document id: the scope is the student's to set.
SEARCH = ToolSpec(
    name="search",
    description="Find passages in the student's selected documents by keywords.",
    parameters={
        "type": "object",
        "properties": {
            "query": {"type": "string", "description": "Keywords, in the documents' language."}
        },
        "required": ["query"],
    },
)


@dataclass
class Conversation:
    model: ModelClient
    scope: Scope
    sources: SourceList
    toolbox: Toolbox
    draft: Draft
    progress: RunProgress
    record: RunRecord

    def run_tool_loop(self, messages: tuple[Message, ...]) -> None:
        rounds = settings.WOLFMED_MAX_TOOL_ROUNDS
        system, tools = system_prompt(), (SEARCH, CALCULATE, *declarations())
        for done in range(rounds + 1):
            if done == rounds:
                self.record.add_notice(
                    _("The model reached the limit of %(limit)s tool rounds.") % {"limit": rounds}
                )
            self.draft.begin_turn()
            reply = self.model.generate(
                Request(system, messages, tools, may_call_tools=done < rounds),
                on_text=self.draft.add,
                on_discard=self.draft.discard_turn,
            )
            if reply.truncated:
                self.record.add_notice(
                    _("The answer was cut off at the model's length limit. Ask for less at once.")
                )
            if not reply.tool_calls:
                return
            self.draft.push()
            calls = enumerate(reply.tool_calls)
            results = tuple(self._tool_result(call, done, index) for index, call in calls)
            messages = (*messages, reply, ToolResults(results))

    def _tool_result(self, call: ToolCall, round_number: int, index: int) -> ToolResult:
        call_id, name = f"call-{round_number}-{index}", storable(call.name)[:80]
        log_call(self.progress, call_id, name, call.arguments)
        try:
            if index >= MAX_CALLS_A_ROUND:
                raise UserError(f"At most {MAX_CALLS_A_ROUND} calls can be made at once.")
            output = self._dispatch(name, call.arguments)
        except FATAL_MODEL_ERRORS:
            raise
        except UserError as error:
            log_result(self.progress, call_id, name, {"error": str(error)})
            return ToolResult(call, error=str(error))
        logged = {key: value for key, value in output.items() if key != "passages"}
        log_result(self.progress, call_id, name, {"output": logged})
        return ToolResult(call, output)

    def _dispatch(self, name: str, arguments: dict[str, Any]) -> dict[str, Any]:
        if name == SEARCH.name:
            return self._search(arguments.get("query"))
        if name == CALCULATE.name:
            return run_calculation(arguments)
        tool = by_function(name)
        if tool is None:
            raise UserError(f"There is no tool named {name}.")
        outcome = self.toolbox.call(tool, arguments)
        return {"saved": outcome.summary, "notices": list(outcome.notices)}

    def _search(self, query: object) -> dict[str, Any]:
        if not isinstance(query, str) or not query.strip():
            raise UserError("Give the keywords as the string `query`.")
        query = storable(query)[:MAX_QUERY_CHARS]
        self.progress.log(_("Searching for “%(query)s”.") % {"query": query})
        found = [hit.passage for hit in search_scope(self.scope, query, log=self.progress.note)]
        new = [passage for passage in found if passage not in self.sources.passages]
        # Searches may add half the context budget to what came with the prompt.
        room_left = self.model.context_chars * 3 // 2 - size_of(self.sources.passages)
        if new and room_left <= 0:
            raise UserError("There is no room for more passages. Answer from those you have.")
        return {
            "found": len(found),
            "already_given": len(found) - len(new),
            "passages": self.sources.add(passages_within(new, room_left)),
        }
