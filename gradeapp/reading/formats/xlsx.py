"""Surveys the XML of an xlsx workbook."""

import re
from collections.abc import Iterator
from html import unescape
from typing import IO
from xml.etree import ElementTree
from zipfile import ZipFile

from gradeapp.progress import Progress
from gradeapp.reading.formats.shown import BUILT_IN_FORMATS, meaningful_format
from gradeapp.reading.formats.survey import Survey

_CHUNK = 4 * 2**20
_TAG = re.compile(rb"<(?:\w+:)?(row|c)((?:\s[^>]*?)?)(/?)>")
_CELL_END = re.compile(rb"</(?:\w+:)?c>")
_ATTRIBUTE = re.compile(rb"""(\w+)\s*=\s*["']([^"']*)""")
_VALUE = re.compile(rb"<(?:\w+:)?v(?:\s[^>]*)?>([^<]+)")
_FORMULA = re.compile(rb"<(?:\w+:)?f(?=[\s>/])[^>]*>([^<]*)")
_REFERENCE = re.compile(rb"([A-Za-z]+)(\d+)")
_ORDINARY_ROW = re.compile(rb'<row r="(\d+)"')
_UNUSUAL_CELL = re.compile(rb'<c(?:>| (?!r="[A-Z][1-5]?\d{1,5}"))')
_UNUSUAL = (b"<f", b't="e"', b"='", b'hidden="1', b'hidden="t')


def sheet_formats(archive: ZipFile) -> list[str]:
    """The meaningful number format of each cell style."""
    if "xl/styles.xml" not in archive.namelist():
        return []
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = BUILT_IN_FORMATS | {
        int(entry.get("numFmtId", 0)): entry.get("formatCode", "") for entry in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    used = (int(style.get("numFmtId", 0)) for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return [meaningful_format(codes.get(number, "")) for number in used]


def sheet_links(archive: ZipFile) -> dict[str, str]:
    """Each sheet's relationship id, by name."""
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    return {
        sheet.get("name", ""): next(value for name, value in sheet.attrib.items() if name.endswith("}id"))
        for sheet in sheets
    }


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + letter - ord("A") + 1
    return number - 1


def _whole_rows(stream: IO[bytes]) -> Iterator[bytes]:
    rest = b""
    while block := stream.read(_CHUNK):
        whole, end, rest = (rest + block).rpartition(b"row>")
        if not end and len(rest) > 16 * _CHUNK:
            raise ValueError("a row that never ends")
        yield whole + end
    yield rest


def _is_ordinary(chunk: bytes, unusual: list[bytes]) -> bool:
    """Plain values in columns A to Z, as in nearly every large file: only the extent matters."""
    return (
        bool(_ORDINARY_ROW.search(chunk))
        and not any(mark in chunk for mark in unusual)
        and not _UNUSUAL_CELL.search(chunk)
    )


def _column_past(count: int) -> re.Pattern[bytes]:
    return re.compile(b'<c r="([%c-Z])' % (ord("A") + count) if count < 26 else b"(?!)")


def survey_sheet(stream: IO[bytes], size: int, formats: list[str], progress: Progress) -> Survey:
    survey, row = Survey(), -1
    unusual = [*_UNUSUAL, *(b' s="%d"' % style for style, number_format in enumerate(formats) if number_format)]
    for chunk in _whole_rows(stream):
        progress(stream.tell(), size)
        if _is_ordinary(chunk, unusual):
            last = _ORDINARY_ROW.search(chunk, chunk.rfind(b"<row "))
            row = int(last[1]) - 1 if last else row
            while wider := _column_past(survey.columns).search(chunk):
                survey.reach(0, wider[1][0] - ord("A"))
            survey.reach(row, 0)
        else:
            row = _survey_cells(chunk, survey, formats, row)
    return survey


def _survey_cells(chunk: bytes, survey: Survey, formats: list[str], row: int) -> int:
    column = -1
    for tag in _TAG.finditer(chunk):
        attributes = dict(_ATTRIBUTE.findall(tag[2]))
        if tag[1] == b"row":
            row, column = int(attributes.get(b"r", row + 2)) - 1, -1
            if attributes.get(b"hidden") in (b"1", b"true"):
                survey.hidden_rows.add(row)
            continue
        reference = _REFERENCE.fullmatch(attributes.get(b"r", b""))
        row, column = (int(reference[2]) - 1, _column_number(reference[1])) if reference else (row, column + 1)
        end = None if tag[3] else _CELL_END.search(chunk, tag.end())
        if not end or end.start() == tag.end():
            continue
        survey.reach(row, column)
        body, kind, style = chunk[tag.end() : end.start()], attributes.get(b"t"), int(attributes.get(b"s", 0))
        value = _VALUE.search(body)
        if kind == b"e":
            survey.texts[row, column] = unescape(value[1].decode()) if value else "#N/A"
        elif not value and kind not in (b"str", b"inlineStr") and (formula := _FORMULA.search(body)):
            survey.texts[row, column] = "=" + (unescape(formula[1].decode()) or "…")
        elif style < len(formats) and formats[style]:
            survey.formats[row, column] = formats[style]
    return row
