"""What xlrd does not tell about the records of an xls workbook. The numbers are those of Microsoft's [MS-XLS]."""

from collections.abc import Iterator
from struct import pack_into, unpack_from
from typing import NamedTuple

from gradeapp.reading.formats.formulas import Formulas

# Kinds of record.
_FORMULA = 0x06
_END = 0x0A
_WRITER = 0x5C
_UNCALCULATED = 0x5E
_SHEET = 0x85
_STRINGS = 0xFC
_STRING_CELL = 0xFD
_CALCULATED_BY = 0x1C1
_BEGIN = 0x809

# Places inside a record.
_STRING_COUNT_AT = 4
_CELL_VALUE_AT = 6
_SHEET_KIND_AT = 5
_BUILD_AT = 4

_HEAD_SIZE = 4
_WORKSHEET = 0
_ZERO = bytes(8)
_BLANK_KIND = b"\x03"
_NOT_A_NUMBER = b"\xff\xff"


class _Record(NamedTuple):
    kind: int
    start: int  # of its data, in the stream
    data: bytes


def _records(stream: bytes, at: int) -> Iterator[_Record]:
    """Those of the workbook's own part, or of the sheet, that begins there. A chart is a part inside a sheet."""
    depth = 0
    while at + _HEAD_SIZE <= len(stream):
        kind, size = unpack_from("<HH", stream, at)
        start = at + _HEAD_SIZE
        at = start + size
        yield _Record(kind=kind, start=start, data=stream[start:at])
        if kind == _BEGIN:
            depth += 1
        elif kind == _END:
            depth -= 1
        if depth <= 0:
            return


def _worksheet_starts(stream: bytes) -> list[int]:
    starts = []
    for record in _records(stream, 0):
        if record.kind == _SHEET and record.data[_SHEET_KIND_AT] == _WORKSHEET:
            (start,) = unpack_from("<I", record.data)
            starts.append(start)
    return starts


def with_true_string_count(stream: bytes) -> bytes:
    """Some programs miscount their table of strings. Excel does not mind, but xlrd does."""
    count = 0
    for start in _worksheet_starts(stream):
        for record in _records(stream, start):
            if record.kind == _STRING_CELL:
                (index,) = unpack_from("<I", record.data, _CELL_VALUE_AT)
                count = max(count, index + 1)
    mended = bytearray(stream)
    for record in _records(stream, 0):
        if record.kind == _STRINGS:
            pack_into("<I", mended, record.start + _STRING_COUNT_AT, count)
    return bytes(mended)


def _was_calculated(stream: bytes) -> bool:
    """Excel notes the build that calculated, and LibreOffice signs as Calc. Libraries do neither."""
    for record in _records(stream, 0):
        if record.kind == _CALCULATED_BY and any(record.data[_BUILD_AT:]):
            return True
        if record.kind == _WRITER and record.data[3:].strip() == b"Calc":
            return True
    return False


def _is_zero_or_blank(result: bytes) -> bool:
    return result == _ZERO or (result.startswith(_BLANK_KIND) and result.endswith(_NOT_A_NUMBER))


def uncalculated_formulas(stream: bytes) -> Iterator[dict[tuple[int, int], str]]:
    """For each worksheet in turn."""
    workbook_calculated = _was_calculated(stream)
    for start in _worksheet_starts(stream):
        calculated = workbook_calculated
        formulas = Formulas()
        for record in _records(stream, start):
            if record.kind == _UNCALCULATED:
                calculated = False
            elif record.kind == _FORMULA and not calculated:
                row, column, _style, result = unpack_from("<HHH8s", record.data)
                formulas.note(row, column, zero_or_blank=_is_zero_or_blank(result))
        yield formulas.uncalculated()
