"""The two plain XML workbooks: OpenDocument's content, and Excel 2003's SpreadsheetML."""

import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from gradeapp.progress import Progress
from gradeapp.reading.formats.shown import PERCENT, meaningful_format, shown
from gradeapp.reading.formats.sparse import SheetBuilder
from gradeapp.reading.grid import Sheet


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.attrib.items()}


def _elements(stream: IO[bytes] | IO[str], sheet_tag: str, progress: Progress) -> Iterator[tuple[str, Element]]:
    """Sheets as they open, and everything else as it closes."""
    for count, (event, element) in enumerate(iterparse(stream, ("start", "end"))):
        if not count % 50_000:
            progress(0, 0)
        tag = _local(element.tag)
        if (event == "start") == (tag == sheet_tag):
            yield tag, element


def _paragraph(element: Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        pieces += [{"s": " ", "tab": "\t", "line-break": "\n"}.get(_local(child.tag)) or _paragraph(child)]
        pieces += [child.tail or ""]
    return "".join(pieces)


def _ods_text(cell: Element, about: dict[str, str]) -> str:
    seen = "\n".join(_paragraph(child) for child in cell if _local(child.tag) == "p")
    kind = about.get("value-type")
    if kind in ("float", "currency", "percentage") and "value" in about and not seen.startswith("#N"):
        padding = "0" * len(seen) if re.fullmatch(r"0\d+", seen) else ""
        return shown(float(about["value"]), PERCENT if kind == "percentage" else padding)
    if kind in ("date", "time"):
        return about.get(f"{kind}-value", seen)
    if "formula" in about and kind is None and not len(cell):
        return "=" + about["formula"].partition("=")[2]
    return seen


def read_ods(content: IO[bytes], progress: Progress) -> list[Sheet]:
    builders: list[SheetBuilder] = []
    hidden_styles, row = set(), 0
    for tag, element in _elements(content, "table", progress):
        if tag == "style" and any(_attributes(child).get("display") == "false" for child in element):
            hidden_styles.add(_attributes(element).get("name"))
        elif tag == "table":
            builders.append(SheetBuilder(_attributes(element).get("name", "")))
            builders[-1].sheet.hidden, row = _attributes(element).get("style-name") in hidden_styles, 0
        elif tag == "table-row":
            builder, column = builders[-1], 0
            height = int(_attributes(element).get("number-rows-repeated", 1))
            for cell in element:
                about = _attributes(cell)
                width = int(about.get("number-columns-repeated", 1))
                builder.put(row, column, _ods_text(cell, about), height, width)
                spans = (int(about.get(f"number-{way}-spanned", 1)) for way in ("rows", "columns"))
                builder.merge(row, column, *spans)
                column += width
            if _attributes(element).get("visibility") in ("collapse", "filter"):
                builder.sheet.hidden_rows.update(range(row, min(row + height, len(builder.sheet.rows))))
            row += height
            element.clear()
    return [builder.sheet for builder in builders]


def _spreadsheetml_text(cell: Element, formats: dict[str, str]) -> str:
    about, data = _attributes(cell), cell.find("{*}Data")
    if data is None:
        return about.get("Formula", "")
    text = "".join(data.itertext())
    if _attributes(data).get("Type") == "Number" and re.fullmatch(r"[-+.\deE]+", text):
        return shown(float(text), formats.get(about.get("StyleID", ""), ""))
    return text


def read_spreadsheetml(content: IO[str], progress: Progress) -> list[Sheet]:
    builders: list[SheetBuilder] = []
    formats: dict[str, str] = {}
    row = 0
    for tag, element in _elements(content, "Worksheet", progress):
        if tag == "Style" and (number := element.find("{*}NumberFormat")) is not None:
            code = _attributes(number).get("Format", "")
            formats[_attributes(element).get("ID", "")] = PERCENT if code == "Percent" else meaningful_format(code)
        elif tag == "Worksheet":
            builders.append(SheetBuilder(_attributes(element).get("Name", "")))
            row = 0
        elif tag == "Row":
            about, builder, column = _attributes(element), builders[-1], 0
            row = int(about.get("Index", row + 1))
            if about.get("Hidden") == "1":
                builder.sheet.hidden_rows.add(row - 1)
            for cell in element.iterfind("{*}Cell"):
                place = _attributes(cell)
                column, across = int(place.get("Index", column + 1)), int(place.get("MergeAcross", 0))
                builder.put(row - 1, column - 1, _spreadsheetml_text(cell, formats))
                builder.merge(row - 1, column - 1, int(place.get("MergeDown", 0)) + 1, across + 1)
                column += across
            row += int(about.get("Span", 0))
            element.clear()
    return [builder.sheet for builder in builders]
