"""Surveys the records of an xlsb workbook. The numbers are those of Microsoft's [MS-XLSB]."""

from collections.abc import Iterator
from struct import unpack_from
from typing import IO
from zipfile import ZipFile

from gradeapp.progress import Progress
from gradeapp.reading.formats.shown import BUILT_IN_FORMATS, ERRORS, meaningful_format
from gradeapp.reading.formats.survey import Survey

_ROW, _FORMAT, _STYLE, _SHEET, _CELL_STYLES_BEGIN, _DATA_END = 0, 44, 47, 156, 617, 146
_FILLED_CELLS, _ERROR_CELLS = range(2, 12), (3, 11)
_HIDDEN_ROW_BIT = 0x10


def _records(stream: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    def number() -> int | None:
        value = 0
        for shift in range(0, 28, 7):
            if not (byte := stream.read(1)):
                return None
            value |= (byte[0] & 0x7F) << shift
            if byte[0] < 0x80:
                break
        return value

    while (kind := number()) is not None and (size := number()) is not None:
        yield kind, stream.read(size)


def _text(data: bytes, at: int) -> tuple[str, int]:
    """A counted UTF-16 string, and where it ends."""
    (length,) = unpack_from("<i", data, at)
    end = at + 4 + 2 * max(length, 0)
    return data[at + 4 : end].decode("utf-16-le"), end


def sheet_formats(archive: ZipFile) -> list[str]:
    if "xl/styles.bin" not in archive.namelist():
        return []
    codes, formats = dict(BUILT_IN_FORMATS), list[str]()
    with archive.open("xl/styles.bin") as stream:
        for kind, data in _records(stream):
            if kind == _FORMAT:
                codes[unpack_from("<H", data)[0]] = _text(data, 2)[0]
            elif kind == _CELL_STYLES_BEGIN:
                formats.clear()  # those so far were named styles
            elif kind == _STYLE:
                formats.append(meaningful_format(codes.get(unpack_from("<H", data, 2)[0], "")))
    return formats


def sheet_links(archive: ZipFile) -> dict[str, str]:
    links = {}
    with archive.open("xl/workbook.bin") as stream:
        for kind, data in _records(stream):
            if kind == _SHEET:
                link, end = _text(data, 8)
                links[_text(data, end)[0]] = link
    return links


def survey_sheet(stream: IO[bytes], size: int, formats: list[str], progress: Progress) -> Survey:
    survey, row = Survey(), 0
    for kind, data in _records(stream):
        if kind == _ROW:
            (row,) = unpack_from("<I", data)
            if data[11] & _HIDDEN_ROW_BIT:
                survey.hidden_rows.add(row)
            if not row % 2000:
                progress(stream.tell(), size)
        elif kind in _FILLED_CELLS:
            column, style = unpack_from("<II", data)
            survey.reach(row, column)
            style &= 0xFFFFFF
            if kind in _ERROR_CELLS:
                survey.texts[row, column] = ERRORS.get(data[8], "#N/A")
            elif style < len(formats) and formats[style]:
                survey.formats[row, column] = formats[style]
        elif kind == _DATA_END:
            break
    return survey
