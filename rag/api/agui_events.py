"""Turns a job's events into AG-UI's, closing whatever the protocol wants closed."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from ag_ui import core as agui

Events = Iterator[agui.BaseEvent]


def answer_id(run_id: UUID) -> str:
    return f"{run_id}-answer"


class EventTranslator:
    def __init__(self, run_id: UUID) -> None:
        self._run_id = run_id
        self._step: str | None = None
        self._open_message: str | None = None
        self._messages = 0
        self._calls: set[str] = set()
        self._results: set[str] = set()
        self._text = ""
        # Sent text was withdrawn, as after a cut stream. The protocol can only append.
        self.needs_snapshot = False

    def translate(self, data: dict[str, Any]) -> Events:
        if "stage" in data:
            yield from self._enter(data["stage"])
        if "text" in data:
            yield from self.show(data["text"] if data["replace"] else self._text + data["text"])
        if "tool_call" in data:
            yield from self._call(data["tool_call"])
        if "tool_result" in data:
            yield from self._result(data["tool_result"])

    def show(self, whole_text: str) -> Events:
        if not whole_text.startswith(self._text):
            yield from self._end_message()
            self._text, self.needs_snapshot = "", True
        delta, self._text = whole_text[len(self._text) :], whole_text
        if not delta:
            return
        if self._open_message is None:
            self._messages += 1
            suffix = f"-{self._messages}" if self._messages > 1 else ""
            self._open_message = answer_id(self._run_id) + suffix
            yield agui.TextMessageStartEvent(message_id=self._open_message, role="assistant")
        yield agui.TextMessageContentEvent(message_id=self._open_message, delta=delta)

    def close(self) -> Events:
        yield from self._end_message()
        yield from self._enter(None)

    def _enter(self, step: str | None) -> Events:
        if step == self._step:
            return
        if self._step:
            yield agui.StepFinishedEvent(step_name=self._step)
        self._step = step
        if step:
            yield agui.StepStartedEvent(step_name=step)

    def _end_message(self) -> Events:
        if self._open_message:
            yield agui.TextMessageEndEvent(message_id=self._open_message)
            self._open_message = None

    def _call(self, call: dict[str, str]) -> Events:
        # A worker that took over after a crash logs the same calls again.
        if call["id"] in self._calls:
            return
        self._calls.add(call["id"])
        call_id = f"{self._run_id}-{call['id']}"
        yield from self._end_message()
        yield agui.ToolCallStartEvent(tool_call_id=call_id, tool_call_name=call["name"])
        yield agui.ToolCallArgsEvent(tool_call_id=call_id, delta=call["arguments"])
        yield agui.ToolCallEndEvent(tool_call_id=call_id)

    def _result(self, result: dict[str, str]) -> Events:
        if result["id"] in self._results:
            return
        self._results.add(result["id"])
        call_id = f"{self._run_id}-{result['id']}"
        yield agui.ToolCallResultEvent(
            message_id=f"{call_id}-result",
            tool_call_id=call_id,
            content=result["content"],
            role="tool",
        )
