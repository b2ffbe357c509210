"""Surveys the XML of an xlsx workbook."""

import re
from collections.abc import Iterator
from html import unescape
from typing import IO, NamedTuple

from gradeapp.progress import Progress
from gradeapp.reading.formats.formulas import UNKNOWN_FORMULA
from gradeapp.reading.formats.package import Package
from gradeapp.reading.formats.shown import BUILT_IN_FORMATS, meaningful_format
from gradeapp.reading.formats.survey import Survey

_CHUNK = 2**20
_LONGEST_ROW = 64 * 2**20
_TAG = re.compile(rb"<(?:\w+:)?(?P<name>row|c)(?P<attributes>(?:\s[^>]*?)?)(?P<empty>/?)>")
_CELL_END = re.compile(rb"</(?:\w+:)?c>")
_ATTRIBUTE = re.compile(rb"""(\w+)\s*=\s*["']([^"']*)""")
_VALUE = re.compile(rb"<(?:\w+:)?v(?=[\s>/])[^>]*>(?P<text>[^<]*)")
_FORMULA = re.compile(rb"<(?:\w+:)?f(?=[\s>/])(?P<attributes>[^>]*)>(?P<text>[^<]*)")
_ZERO_OR_BLANK = re.compile(rb"[0.\s]*")
_REFERENCE = re.compile(rb"(?P<letters>[A-Za-z]+)(?P<number>\d+)")
_ORDINARY_ROW = re.compile(rb'<row r="(?P<number>\d+)"')
_UNUSUAL_CELL = re.compile(rb'<c(?:>| (?!r="[A-Z][1-5]?\d{1,5}"))')
_UNUSUAL = (b"<f", b't="e"', b"='", b'hidden="1', b'hidden="t')
_LETTERS = 26
_YES = ("1", "true")
_NO = ("0", "false")


class _Place(NamedTuple):
    row: int
    column: int


def formats_by_style(package: Package) -> dict[int, str]:
    """The meaningful number format of each cell style."""
    if not package.has("styles.xml"):
        return {}
    styles = package.xml("styles.xml")
    codes = dict(BUILT_IN_FORMATS)
    for entry in styles.iterfind("{*}numFmts/{*}numFmt"):
        codes[int(entry.get("numFmtId", 0))] = entry.get("formatCode", "")
    formats = {}
    for at, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        code = codes.get(int(style.get("numFmtId", 0)), "")
        formats[at] = meaningful_format(code)
    return formats


def sheet_links(package: Package) -> dict[str, str]:
    """Each sheet's relationship id, by name."""
    links = {}
    for sheet in package.xml(package.workbook).iterfind("{*}sheets/{*}sheet"):
        link = next(value for name, value in sheet.attrib.items() if name.endswith("}id"))
        links[sheet.get("name", "")] = link
    return links


def awaits_calculation(package: Package) -> bool:
    """A program that cannot calculate stores 0 for each formula, and leaves the work to whatever opens the file."""
    settings = package.xml(package.workbook).find("{*}calcPr")
    if settings is None:
        return False
    left_to_the_user = settings.get("calcMode") == "manual" and settings.get("calcOnSave") in _NO
    return settings.get("fullCalcOnLoad") in _YES or settings.get("calcCompleted") in _NO or left_to_the_user


def survey_sheet(stream: IO[bytes], size: int, formats: dict[int, str], progress: Progress) -> Survey:
    surveyor = _Surveyor(formats)
    for chunk in _whole_rows(stream):
        progress(stream.tell(), size)
        # A fast path for “grade, 50,000 students, xlsx”, which takes over twice as long cell by cell.
        if _is_ordinary(chunk, formats) and not surveyor.is_inside_array():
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
        if not end and len(rest) > _LONGEST_ROW:
            raise ValueError("a row that never ends")
        yield whole + end
    yield rest


def _holds(chunk: bytes, sign: bytes) -> bool:
    """One byte is looked for ten times sooner than several, and plain rows lack most letters."""
    return all(byte in chunk for byte in sign) and sign in chunk


def _is_ordinary(chunk: bytes, formats: dict[int, str]) -> bool:
    """Plain values in columns A to Z, as in nearly every large file: only the extent matters."""
    formatted = [b' s="%d"' % style for style, number_format in formats.items() if number_format]
    if any(_holds(chunk, sign) for sign in (*_UNUSUAL, *formatted)):
        return False
    return bool(_ORDINARY_ROW.search(chunk)) and not _UNUSUAL_CELL.search(chunk)


def _stored_value(body: bytes, cell_type: bytes | None) -> bytes | None:
    """Only text can be stored as a blank."""
    value = _VALUE.search(body)
    if value and (value["text"].strip() or cell_type == b"str"):
        return value["text"]
    return None


def _formula_text(formula: re.Match[bytes]) -> str:
    """A cell that shares another's formula has no text of its own."""
    if not formula["text"].strip():
        return UNKNOWN_FORMULA
    return "=" + unescape(formula["text"].decode())


def _array_end(formula: re.Match[bytes]) -> _Place | None:
    """The last cell that an array formula fills."""
    attributes = dict(_ATTRIBUTE.findall(formula["attributes"]))
    if attributes.get(b"t") != b"array":
        return None
    _first, _colon, last = attributes.get(b"ref", b"").partition(b":")
    return _place_of(last)


def _place_of(reference: bytes) -> _Place | None:
    found = _REFERENCE.fullmatch(reference)
    if found is None:
        return None
    return _Place(row=int(found["number"]) - 1, column=_column_number(found["letters"]))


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
        self._array_bottoms: dict[int, int] = {}  # by column, the last row that an array formula fills

    def is_inside_array(self) -> bool:
        return any(bottom > self._row for bottom in self._array_bottoms.values())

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
        if number_format := self._formats.get(style):
            self.survey.formats[self._row, self._column] = number_format
        cell_type = attributes.get(b"t")
        if cell_type == b"e":
            error = _stored_value(body, cell_type) or b"#N/A"
            self.survey.texts[self._row, self._column] = unescape(error.decode())
        elif formula := _FORMULA.search(body):
            self._note_array(formula)
            self._note_result(_formula_text(formula), body, cell_type)
        elif self._row <= self._array_bottoms.get(self._column, -1):
            self._note_result(UNKNOWN_FORMULA, body, cell_type)

    def _note_array(self, formula: re.Match[bytes]) -> None:
        """Its other cells hold results, but no formula."""
        if end := _array_end(formula):
            self.survey.reach(self._row, end.column)
            for column in range(self._column, end.column + 1):
                self._array_bottoms[column] = end.row

    def _note_result(self, text: str, body: bytes, cell_type: bytes | None) -> None:
        """calamine gives a blank for a formula with no stored value."""
        if cell_type in (b"s", b"inlineStr"):
            return
        value = _stored_value(body, cell_type)
        if value is None:
            self.survey.texts[self._row, self._column] = text
        else:
            zero_or_blank = bool(_ZERO_OR_BLANK.fullmatch(value))
            self.survey.formulas.note(self._row, self._column, zero_or_blank=zero_or_blank, text=text)
