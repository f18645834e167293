"""Limits how many keys get wrong answers, as each key is compared with all that was read."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from tools.source_only.facts.amounts import Amount
from tools.source_only.facts.definitions import Definition

Key = TypeVar("Key", Amount, Definition)


@dataclass
class Effort:
    # Of each kind: terms and quantities.
    max_keys: int
    rng: random.Random
    is_spent: bool = False

    def affordable(self, keys: Sequence[Key]) -> list[Key]:
        """Returns `max_keys` at most, in order. A file's share grows with the root of its own."""
        if len(keys) <= self.max_keys:
            return list(keys)
        self.is_spent = True
        files: dict[str, list[int]] = defaultdict(list)
        for index, key in enumerate(keys):
            files[key.statement.passage.uri].append(index)
        turns = sorted(
            (turn / len(own) ** 0.5, index)
            for own in files.values()
            for turn, index in enumerate(self.rng.sample(own, len(own)))
        )
        return [keys[index] for index in sorted(index for _turn, index in turns[: self.max_keys])]
