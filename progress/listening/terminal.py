import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from progress.events import NumberedEvent
from progress.reporter import Listener


@contextmanager
def terminal_bar() -> Iterator[Listener]:
    """Yields a listener that draws a job's progress on standard error, if that is a terminal."""
    layout = "{percentage:3.0f}% |{bar:24}| {desc}"
    with tqdm(total=100, file=sys.stderr, disable=None, leave=False, bar_format=layout) as bar:

        def show(event: NumberedEvent) -> None:
            if event["type"] == "progress":
                bar.n = event["data"]["progress"]
                bar.set_description_str(event["data"]["message"])

        yield show
