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

WORKBOOK = "xl/workbook.xml"

_CHUNK = 4 * 2**20
_TAG = re.compile(rb"<(?:\w+:)?(?P<name>row|c)(?P<attributes>(?:\s[^>]*?)?)(?P<empty>/?)>")
_CELL_END = re.compile(rb"</(?:\w+:)?c>")
_ATTRIBUTE = re.compile(rb"""(\w+)\s*=\s*["']([^"']*)""")
_VALUE = re.compile(rb"<(?:\w+:)?v(?:\s[^>]*)?>(?P<text>[^<]+)")
_FORMULA = re.compile(rb"<(?:\w+:)?f(?=[\s>/])[^>]*>(?P<text>[^<]*)")
_REFERENCE = re.compile(rb"(?P<letters>[A-Za-z]+)(?P<number>\d+)")
_ORDINARY_ROW = re.compile(rb'<row r="(?P<number>\d+)"')
_UNUSUAL_CELL = re.compile(rb'<c(?:>| (?!r="[A-Z][1-5]?\d{1,5}"))')
_UNUSUAL = (b"<f", b't="e"', b"='", b'hidden="1', b'hidden="t')
_LETTERS = 26


def formats_by_style(archive: ZipFile) -> dict[int, str]:
    """The meaningful number format of each cell style."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = dict(BUILT_IN_FORMATS)
    for entry in styles.iterfind("{*}numFmts/{*}numFmt"):
        codes[int(entry.get("numFmtId", 0))] = entry.get("formatCode", "")
    formats = {}
    for at, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        code = codes.get(int(style.get("numFmtId", 0)), "")
        formats[at] = meaningful_format(code)
    return formats


def sheet_links(archive: ZipFile) -> dict[str, str]:
    """Each sheet's relationship id, by name."""
    links = {}
    for sheet in ElementTree.fromstring(archive.read(WORKBOOK)).iterfind("{*}sheets/{*}sheet"):
        link = next(value for name, value in sheet.attrib.items() if name.endswith("}id"))
        links[sheet.get("name", "")] = link
    return links


def survey_sheet(stream: IO[bytes], size: int, formats: dict[int, str], progress: Progress) -> Survey:
    surveyor = _Surveyor(formats)
    for chunk in _whole_rows(stream):
        progress(stream.tell(), size)
        # A fast path for “grade, 50,000 students, xlsx”, which takes over twice as long cell by cell.
        if _is_ordinary(chunk, formats):
            surveyor.measure(chunk)
        else:
            surveyor.visit_cells(chunk)
    return surveyor.survey


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = number * _LETTERS + letter - ord("A") + 1
    return number - 1


def _whole_rows(stream: IO[bytes]) -> Iterator[bytes]:
    rest = b""
    while block := stream.read(_CHUNK):
        whole, end, rest = (rest + block).rpartition(b"row>")
        if not end and len(rest) > 16 * _CHUNK:
            raise ValueError("a row that never ends")
        yield whole + end
    yield rest


def _is_ordinary(chunk: bytes, formats: dict[int, str]) -> bool:
    """Plain values in columns A to Z, as in nearly every large file: only the extent matters."""
    formatted = [b' s="%d"' % style for style, number_format in formats.items() if number_format]
    if any(sign in chunk for sign in (*_UNUSUAL, *formatted)):
        return False
    return bool(_ORDINARY_ROW.search(chunk)) and not _UNUSUAL_CELL.search(chunk)


def _fault_in(body: bytes, cell_type: bytes | None) -> str | None:
    """The text of an error, or of a formula with no stored value. calamine gives a blank for both."""
    value = _VALUE.search(body)
    if cell_type == b"e":
        return unescape(value["text"].decode()) if value else "#N/A"
    if value or cell_type in (b"str", b"inlineStr"):
        return None
    if formula := _FORMULA.search(body):
        return "=" + (unescape(formula["text"].decode()) or "…")
    return None


def _cell_body(tag: re.Match[bytes]) -> bytes:
    if tag["empty"]:
        return b""
    end = _CELL_END.search(tag.string, tag.end())
    if end is None:
        return b""
    return tag.string[tag.end() : end.start()]


class _Surveyor:
    """Keeps its place in the sheet, as a row or a cell need not state its own."""

    def __init__(self, formats: dict[int, str]) -> None:
        self.survey = Survey()
        self._formats = formats
        self._row = -1
        self._column = -1

    def measure(self, chunk: bytes) -> None:
        if last_row := _ORDINARY_ROW.search(chunk, chunk.rfind(b"<row ")):
            self._row = int(last_row["number"]) - 1
        while self.survey.columns < _LETTERS:
            next_letter = ord("A") + self.survey.columns
            wider = re.search(b'<c r="(?P<letters>[%c-Z])' % next_letter, chunk)
            if wider is None:
                break
            self.survey.reach(0, _column_number(wider["letters"]))
        self.survey.reach(self._row, 0)

    def visit_cells(self, chunk: bytes) -> None:
        for tag in _TAG.finditer(chunk):
            attributes = dict(_ATTRIBUTE.findall(tag["attributes"]))
            if tag["name"] == b"row":
                self._enter_row(attributes)
                continue
            self._enter_cell(attributes)
            if body := _cell_body(tag):
                self._note_cell(attributes, body)

    def _enter_row(self, attributes: dict[bytes, bytes]) -> None:
        if b"r" in attributes:
            self._row = int(attributes[b"r"]) - 1
        else:
            self._row += 1
        self._column = -1
        if attributes.get(b"hidden") in (b"1", b"true"):
            self.survey.hidden_rows.add(self._row)

    def _enter_cell(self, attributes: dict[bytes, bytes]) -> None:
        if reference := _REFERENCE.fullmatch(attributes.get(b"r", b"")):
            self._row = int(reference["number"]) - 1
            self._column = _column_number(reference["letters"])
        else:
            self._column += 1

    def _note_cell(self, attributes: dict[bytes, bytes], body: bytes) -> None:
        self.survey.reach(self._row, self._column)
        style = int(attributes.get(b"s", 0))
        if fault := _fault_in(body, attributes.get(b"t")):
            self.survey.texts[self._row, self._column] = fault
        elif number_format := self._formats.get(style):
            self.survey.formats[self._row, self._column] = number_format
