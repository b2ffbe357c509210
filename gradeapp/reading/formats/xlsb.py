"""Surveys the records of an xlsb workbook. The numbers are those of Microsoft's [MS-XLSB]."""

from collections.abc import Iterator
from struct import unpack_from
from typing import IO

from gradeapp.progress import Progress
from gradeapp.reading.formats.package import Package
from gradeapp.reading.formats.shown import BUILT_IN_FORMATS, ERRORS, meaningful_format
from gradeapp.reading.formats.survey import Survey

WORKBOOK = "workbook.bin"

# Kinds of record.
_ROW = 0
_FILLED_CELLS = range(2, 12)
_ERROR_CELLS = (3, 11)
_TEXT_FORMULA = 8
_NUMBER_FORMULA = 9
_FORMAT = 44
_STYLE = 47
_DATA_END = 146
_SHEET = 156
_CALCULATION = 157
_CELL_STYLES_BEGIN = 617

# Places inside a record.
_ROW_FLAGS_AT = 11
_CELL_VALUE_AT = 8
_SHEET_LINK_AT = 8
_CALCULATION_FLAGS_AT = 24
_CALCULATE_ON_LOAD_BITS = 0x11  # fFullCalcOnLoad and fSomeUncalced
_HIDDEN_ROW_BIT = 0x10
_STYLE_BITS = 0xFFFFFF


def _number(stream: IO[bytes]) -> int | None:
    """Seven bits to a byte, lowest first; the eighth says that more follow."""
    value = 0
    for shift in range(0, 28, 7):
        byte = stream.read(1)
        if not byte:
            return None
        value |= (byte[0] & 0x7F) << shift
        if byte[0] < 0x80:
            break
    return value


def _records(stream: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """The kind and the data of each."""
    while True:
        kind = _number(stream)
        size = _number(stream)
        if kind is None or size is None:
            return
        yield kind, stream.read(size)


def _text(data: bytes, at: int) -> tuple[str, int]:
    """A counted UTF-16 string, and where it ends."""
    (length,) = unpack_from("<i", data, at)
    end = at + 4 + 2 * max(length, 0)
    return data[at + 4 : end].decode("utf-16-le"), end


def formats_by_style(package: Package) -> dict[int, str]:
    if not package.has("styles.bin"):
        return {}
    codes = dict(BUILT_IN_FORMATS)
    formats: list[str] = []
    with package.open("styles.bin") as stream:
        for kind, data in _records(stream):
            if kind == _FORMAT:
                (format_id,) = unpack_from("<H", data)
                code, _end = _text(data, 2)
                codes[format_id] = code
            elif kind == _CELL_STYLES_BEGIN:
                formats.clear()  # those so far were named styles
            elif kind == _STYLE:
                _parent_style, format_id = unpack_from("<HH", data)
                formats.append(meaningful_format(codes.get(format_id, "")))
    return dict(enumerate(formats))


def sheet_links(package: Package) -> dict[str, str]:
    links = {}
    with package.open(WORKBOOK) as stream:
        for kind, data in _records(stream):
            if kind == _SHEET:
                link, name_at = _text(data, _SHEET_LINK_AT)
                name, _end = _text(data, name_at)
                links[name] = link
    return links


def awaits_calculation(package: Package) -> bool:
    with package.open(WORKBOOK) as stream:
        for kind, data in _records(stream):
            if kind == _CALCULATION and len(data) > _CALCULATION_FLAGS_AT:
                return bool(data[_CALCULATION_FLAGS_AT] & _CALCULATE_ON_LOAD_BITS)
    return False


def _is_zero_or_blank(kind: int, data: bytes) -> bool:
    if kind == _TEXT_FORMULA:
        text, _end = _text(data, _CELL_VALUE_AT)
        return not text
    (number,) = unpack_from("<d", data, _CELL_VALUE_AT)
    return not number


def survey_sheet(stream: IO[bytes], size: int, formats: dict[int, str], progress: Progress) -> Survey:
    survey = Survey()
    row = 0
    for kind, data in _records(stream):
        if kind == _ROW:
            (row,) = unpack_from("<I", data)
            if data[_ROW_FLAGS_AT] & _HIDDEN_ROW_BIT:
                survey.hidden_rows.add(row)
            if row % 2000 == 0:
                progress(stream.tell(), size)
        elif kind in _FILLED_CELLS:
            column, style = unpack_from("<II", data)
            survey.reach(row, column)
            if kind in (_TEXT_FORMULA, _NUMBER_FORMULA):
                survey.formulas.note(row, column, zero_or_blank=_is_zero_or_blank(kind, data))
            if kind in _ERROR_CELLS:
                survey.texts[row, column] = ERRORS.get(data[_CELL_VALUE_AT], "#N/A")
            elif number_format := formats.get(style & _STYLE_BITS):
                survey.formats[row, column] = number_format
        elif kind == _DATA_END:
            break
    return survey
