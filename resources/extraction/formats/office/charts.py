"""Reads a chart as its title and the table of its values."""

from xml.etree.ElementTree import Element

from resources.blocks.model import Block, Kind, text_of
from resources.blocks.runs import plain, row
from resources.extraction.formats.common.tables import on_one_line
from resources.extraction.formats.office.drawing_text import DrawingText
from resources.extraction.formats.office.number_formats import displayed
from resources.extraction.formats.office.package import first_value, number
from resources.extraction.repair import one_line
from resources.extraction.result import Omitted

_MAX_POINTS = 10_000


def chart_blocks(text: DrawingText) -> list[Block]:
    chart = text.part.root
    title = _title(chart.find("chart/title"), text)
    blocks = [Block(Kind.PARAGRAPH, plain(title))] if title else []
    axes = {
        first_value([axis], "axId"): _title(axis.find("title"), text)
        for axis in chart.iterfind("chart/plotArea/*[axPos]")
    }
    # Series with the same categories share a table.
    tables: dict[tuple[str, ...], list[list[str]]] = {}
    for plot in chart.iterfind("chart/plotArea/*[ser]"):
        across, unit, *_ = [axes.get(axis.get("val"), "") for axis in plot.iterfind("axId")] + [
            ""
        ] * 2
        for series in plot.iterfind("ser"):
            values = _points(series, "val", first_value([series], "dLbls/numFmt", "formatCode"))
            values = values or _points(series, "yVal")
            names = _points(series, "cat") or _points(series, "xVal")
            names += [str(at + 1) for at in range(len(names), len(values))]
            name = " ".join(_points(series, "tx")) or one_line(series.findtext("tx/v", ""))
            header = f"{name} ({unit})" if name and unit and name != unit else name or unit
            if any(values):
                values += [""] * (len(names) - len(values))
                tables.setdefault((across, *names), []).append([header, *values])
    if not tables:
        text.findings.omit(Omitted.CHART)
    for names_column, columns in tables.items():
        table = text.findings.next_table()
        rows = enumerate(zip(names_column, *columns, strict=True))
        blocks += [row(cells, table, is_header=not at) for at, cells in rows if any(cells[1:])]
    return blocks


def _title(title: Element | None, text: DrawingText) -> str:
    if title is None:
        return ""
    return text_of(on_one_line(text.blocks(title.find("tx/rich")))) or " ".join(
        _points(title, "tx")
    )


def _points(parent: Element, name: str, shown_as: str | None = None) -> list[str]:
    """Returns the values that the file keeps for drawing. A point may be missing."""
    code = shown_as or parent.findtext(f"{name}//formatCode")
    points: dict[int, str] = {}
    # Categories in tiers come innermost first, and an outer one holds until the next.
    for depth, tier in enumerate(parent.iterfind(f"{name}//*[pt]")):
        own = {}
        for point in tier.iterfind("pt"):
            value = one_line(point.findtext("v", ""))
            if tier.tag.startswith("num"):
                value = displayed(value, point.get("formatCode", code or "General"))
            own[min(number(point.get("idx")), _MAX_POINTS)] = value
        if not depth:
            points = own
            continue
        outer = ""
        for at in sorted(points):
            outer = own.get(at, outer)
            points[at] = f"{outer} {points[at]}".strip()
    return [points.get(at, "") for at in range(max(points, default=-1) + 1)]
