"""The two plain XML workbooks: OpenDocument's content, and Excel 2003's SpreadsheetML."""

import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from gradeapp.progress import Progress
from gradeapp.reading.formats.shown import PERCENT, meaningful_format, shown
from gradeapp.reading.formats.sparse import SheetBuilder
from gradeapp.reading.grid import Sheet

_ODS_WHITE_SPACE = {"s": " ", "tab": "\t", "line-break": "\n"}
_ODS_ERROR = re.compile(r"#[^\W\d]|\w+ ?[:：] ?5\d\d$")  # #DIV/0! or Err:502, in any language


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
        wanted_event = "start" if tag == sheet_tag else "end"
        if event == wanted_event:
            yield tag, element


def _paragraph(element: Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        pieces.append(_ODS_WHITE_SPACE.get(_local(child.tag)) or _paragraph(child))
        pieces.append(child.tail or "")
    return "".join(pieces)


def _ods_number_format(value_type: str, seen: str) -> str:
    if value_type == "percentage":
        return PERCENT
    if re.fullmatch(r"0\d+", seen):
        return "0" * len(seen)
    return ""


def _is_uncalculated_ods(cell: Element, about: dict[str, str]) -> bool:
    """A spreadsheet writes what a formula shows, even a blank. A library writes nothing, or a bare 0."""
    if "formula" not in about or cell.find("{*}p") is not None:
        return False
    stored_number = float(about.get("value") or 0)
    return not stored_number and not about.get("string-value")


def _ods_text(cell: Element, about: dict[str, str]) -> str:
    if _is_uncalculated_ods(cell, about):
        _dialect, _equals, formula = about["formula"].partition("=")
        return "=" + formula
    seen = "\n".join(_paragraph(child) for child in cell if _local(child.tag) == "p")
    value_type = about.get("value-type", "")
    if _ODS_ERROR.match(seen):  # its stored value is 0
        return seen
    if value_type == "error":
        return seen or "#N/A"
    if value_type in ("float", "currency", "percentage") and "value" in about:
        return shown(float(about["value"]), _ods_number_format(value_type, seen))
    if value_type in ("date", "time"):
        return about.get(f"{value_type}-value", seen)
    return seen or about.get("string-value", "")


def _add_ods_row(builder: SheetBuilder, element: Element, row: int) -> int:
    """Returns the next row, as one element may stand for many."""
    about_row = _attributes(element)
    height = int(about_row.get("number-rows-repeated", 1))
    column = 0
    for cell in element:
        about = _attributes(cell)
        width = int(about.get("number-columns-repeated", 1))
        builder.put(row, column, _ods_text(cell, about), rows=height, columns=width)
        rows_spanned = int(about.get("number-rows-spanned", 1))
        columns_spanned = int(about.get("number-columns-spanned", 1))
        builder.merge(row, column, rows=rows_spanned, columns=columns_spanned)
        column += width
    if about_row.get("visibility") in ("collapse", "filter"):
        end = min(row + height, len(builder.sheet.rows))
        builder.sheet.hidden_rows.update(range(row, end))
    return row + height


def _is_hiding_style(style: Element) -> bool:
    return any(_attributes(child).get("display") == "false" for child in style)


def read_ods(content: IO[bytes], progress: Progress) -> list[Sheet]:
    builders: list[SheetBuilder] = []
    hiding_styles = set()
    row = 0
    for tag, element in _elements(content, "table", progress):
        if tag == "style" and _is_hiding_style(element):
            hiding_styles.add(_attributes(element).get("name"))
        elif tag == "table":
            about = _attributes(element)
            builder = SheetBuilder(about.get("name", ""), builders)
            builder.sheet.hidden = about.get("style-name") in hiding_styles
            builders.append(builder)
            row = 0
        elif tag == "table-row":
            row = _add_ods_row(builders[-1], element, row)
            element.clear()
    return [builder.sheet for builder in builders]


def _spreadsheetml_format(style: Element) -> str:
    number_format = style.find("{*}NumberFormat")
    if number_format is None:
        return ""
    code = _attributes(number_format).get("Format", "")
    if code == "Percent":
        return PERCENT
    return meaningful_format(code)


def _spreadsheetml_text(cell: Element, formats: dict[str, str]) -> str:
    about = _attributes(cell)
    data = cell.find("{*}Data")
    if data is None:
        return about.get("Formula", "")
    text = "".join(data.itertext())
    value_type = _attributes(data).get("Type")
    if value_type == "Error":
        return text or "#N/A"
    if value_type == "Number" and not text.strip():
        return about.get("Formula", "")
    if value_type == "Number" and re.fullmatch(r"[-+.\deE]+", text):
        return shown(float(text), formats.get(about.get("StyleID", ""), ""))
    return text


def _stated_place(about: dict[str, str], otherwise: int) -> int:
    """A row or a cell has an Index, counted from 1, only after a gap."""
    if "Index" in about:
        return int(about["Index"]) - 1
    return otherwise


def _add_spreadsheetml_row(builder: SheetBuilder, element: Element, row: int, formats: dict[str, str]) -> int:
    """Returns the next row."""
    about_row = _attributes(element)
    row = _stated_place(about_row, otherwise=row)
    if about_row.get("Hidden") == "1":
        builder.sheet.hidden_rows.add(row)
    column = 0
    for cell in element.iterfind("{*}Cell"):
        about = _attributes(cell)
        column = _stated_place(about, otherwise=column)
        width = int(about.get("MergeAcross", 0)) + 1
        height = int(about.get("MergeDown", 0)) + 1
        text = _spreadsheetml_text(cell, formats)
        builder.put(row, column, text)
        formula = about.get("Formula")
        if formula and text != formula:
            builder.formulas.note(row, column, zero_or_blank=text in ("", "0", "0%"), text=formula)
        builder.merge(row, column, rows=height, columns=width)
        column += width
    return row + int(about_row.get("Span", 0)) + 1


def read_spreadsheetml(content: IO[str], progress: Progress) -> list[Sheet]:
    builders: list[SheetBuilder] = []
    formats: dict[str, str] = {}
    calculated = False
    row = 0
    for tag, element in _elements(content, "Worksheet", progress):
        if tag == "ExcelWorkbook":  # the settings that a spreadsheet saves, and a script does not
            calculated = element.find("{*}Uncalced") is None
        elif tag == "Style":
            formats[_attributes(element).get("ID", "")] = _spreadsheetml_format(element)
        elif tag == "Worksheet":
            builders.append(SheetBuilder(_attributes(element).get("Name", ""), builders))
            row = 0
        elif tag == "Row":
            row = _add_spreadsheetml_row(builders[-1], element, row, formats)
            element.clear()
    if not calculated:
        for builder in builders:
            builder.show_uncalculated_formulas()
    return [builder.sheet for builder in builders]
