"""What was rejected on the way to a result, and why. It holds counts, never a faulty item."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext_lazy as _

from tools.checks.faults import FaultCode

UNCONFIRMED = "unconfirmed"
_LONGEST_TOO_OFTEN = "longest_too_often"
_LABELS = {
    UNCONFIRMED: _("A second reading could not answer it from the source"),
    _LONGEST_TOO_OFTEN: _("The longest option would be right too often"),
}


@dataclass
class Report:
    drafted: int = 0
    # Each draft that failed a check counts once, under the first fault found.
    failed: Counter[str] = field(default_factory=Counter)
    # Sound drafts that were left out because their key is the longest option.
    guessable: int = 0

    def record(self, reason: str) -> None:
        """Counts a draft. Its reason is "" if it passed."""
        self.drafted += 1
        self.failed.update([str(reason)] if reason else [])

    def counts(self) -> dict[str, int]:
        return dict(self.failed + Counter({_LONGEST_TOO_OFTEN: self.guessable}))


def labelled(counts: Mapping[str, int]) -> list[tuple[str, int]]:
    """Returns each reason in the active language, the most frequent first."""
    return [
        (str(_LABELS[reason]) if reason in _LABELS else FaultCode(reason).label, count)
        for reason, count in Counter(counts).most_common()
    ]
