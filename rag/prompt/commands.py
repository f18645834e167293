"""Commands as they are typed: `/utworz 20 difficulty=hard`."""

import re
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from rapidfuzz.distance import OSA

from tools.base import Tool
from tools.core.arguments import argument_names, typed_arguments
from tools.registry import TOOLS, by_command
from wolfmed.errors import UserError
from wolfmed.text import fold

# Not the start of a path or a file name.
_COMMAND = re.compile(r"/([^\W\d_]\w{0,40})(?![\w/]|[-.]\w)")
# What stands before the slash in "5 /min" and "20 mg /dawkę".
_AMOUNT = re.compile(r"\d ?[^\W\d]{0,4} $")
_MAX_UNIT_CHARS = len("dawkę")


@dataclass(frozen=True)
class Command:
    tool: Tool
    # Only what the student typed, so that it can win over a model's choice.
    arguments: dict[str, Any]


@dataclass
class TypedCommand:
    tool: Tool
    named: dict[str, str] = field(default_factory=dict)
    bare: list[str] = field(default_factory=list)

    def takes_argument(self, name: str) -> bool:
        return fold(name) in argument_names(self.tool)

    def checked(self) -> Command:
        return Command(self.tool, typed_arguments(self.tool, self.named, self.bare))


def read_command(text: str, start: int) -> tuple[Tool, int] | None:
    """Returns the tool named at a slash and where its name ends, or None if it is only text."""
    if not (found := _COMMAND.match(text, start)):
        return None
    word = fold(found[1])
    if tool := by_command(word):
        return tool, found.end()
    if len(word) <= _MAX_UNIT_CHARS and _AMOUNT.search(text, max(0, start - 8), start):
        return None
    if meant := _mistyped(word):
        message = _("There is no command %(typed)s. Did you mean /%(command)s?")
        raise UserError(message % {"typed": found[0], "command": meant})
    if start == 0:
        message = _("There is no command %(typed)s. The commands are: %(commands)s.")
        commands = ", ".join(f"/{tool.commands[0]}" for tool in TOOLS)
        raise UserError(message % {"typed": found[0], "commands": commands})
    return None


def _mistyped(word: str) -> str | None:
    commands = [command for tool in TOOLS for command in tool.commands]
    nearest = min(commands, key=lambda command: OSA.distance(word, command))
    return nearest if OSA.distance(word, nearest) <= min(2, len(word) // 4) else None
