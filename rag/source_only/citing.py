"""Cites the marked lines of an excerpt, in quotes that the viewer can find again."""

from collections.abc import Iterator

from rag.source_only.lines import Line
from resources.blocks.model import UNSURE_MARK, Kind
from resources.blocks.runs import runs_in
from resources.citations.citation import Citation, Status
from resources.citations.quotes import find_quote
from resources.citations.unconfirmed import is_labelled_unconfirmed
from resources.text.quantities import find_quantities
from resources.text.sentences import Span


def citations_of(lines: list[Line]) -> Iterator[tuple[Line, Citation]]:
    """Yields a citation for each run of cited lines in one passage, with the run's last line."""
    runs: list[list[Line]] = []
    for line in (each for each in lines if each.is_cited or _has_scanned_quantity(each)):
        last = runs[-1][-1] if runs else None
        if last and last.passage is line.passage and last.number + 1 == line.number:
            runs[-1].append(line)
        else:
            runs.append([line])
    for run in runs:
        passage = run[0].passage
        start, end = _findable(run[0], run[-1])
        # An exam question proves none of its options.
        is_sure = run[0].block.kind != Kind.QUESTION and UNSURE_MARK not in passage.text[start:end]
        is_sure = is_sure and not is_labelled_unconfirmed(passage.text, start, end)
        status = Status.SUPPORTED if is_sure else Status.UNCHECKED
        yield run[-1], Citation.at(passage, start, end, status)


def _has_scanned_quantity(line: Line) -> bool:
    """Tells whether the line must be cited whole, marked or not, to show its picture."""
    is_scanned = any(run.asset for run in runs_in(line.block))
    return is_scanned and (UNSURE_MARK in line.block.text or bool(find_quantities(line.block.text)))


def _findable(first: Line, last: Line) -> Span:
    """Widens a quote that is too short to be placed, or that leaves out a negation above it."""
    text, blocks = first.passage.text, first.passage.blocks
    span = _span(first)[0], _span(last)[1]
    earlier = [each.span[0] for each in reversed(blocks) if each.span[0] <= first.block.span[0]]
    later = [each.span[1] for each in blocks if each.span[1] > last.block.span[1]]
    wider = [(start, last.block.span[1]) for start in earlier] + [(0, end) for end in later[:1]]
    for start, end in [span, *wider]:
        if (found := find_quote(text[start:end], text)) and start <= found[0] < end:
            return start, end
    return span


def _span(line: Line) -> Span:
    """Returns where the line's marked or, failing that, shown words stand in its passage."""
    block = line.block
    at = line.passage.text.find(block.text, *block.span) if line.is_text else -1
    if at < 0:
        return block.span
    spans = line.marks if line.marks and not _has_scanned_quantity(line) else [line.shown]
    return at + min(start for start, _end in spans), at + max(end for _start, end in spans)
