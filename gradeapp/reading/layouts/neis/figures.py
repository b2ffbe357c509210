"""Reads the cells of a finished result, such as 92.57(93), 91/70.2(12.0), A(210) and 4(15)."""

import re
import unicodedata
from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from gradeapp.engine.grades.absences import Absence, is_absence
from gradeapp.engine.grades.outcome import NO_GRADE
from gradeapp.engine.grades.participation import Given
from gradeapp.engine.numbers import shortened
from gradeapp.i18n import _
from gradeapp.reading.layouts.values import ColumnReader
from gradeapp.reading.table import MarkColumn
from gradeapp.reading.vocabulary import bare, spaced

_NUMBER = r"\d{1,4}(?:\.\d{1,15})?"
_MEAN = rf"(?P<mean>{_NUMBER})(?:\((?P<deviation>{_NUMBER})\))?"
_DOTS = frozenset("·ㆍ・•∙.\u119e")


class NeisFigure(Enum):
    """What such a cell may hold. The groups are named after the fields of Given."""

    TOTAL = rf"(?P<total>{_NUMBER})(?:\((?P<raw_score>\d{{1,4}})\))?"
    RAW_SCORE = rf"(?P<raw_score>{_NUMBER})(?:/{_MEAN})?"
    MEAN = _MEAN
    DEVIATION = rf"(?P<deviation>{_NUMBER})"
    ACHIEVEMENT = r"(?P<achievement>[A-FIP]|[가-힣]{1,4})?·?(?:\((?P<head_count>\d{1,6})\))?"
    SHARES = r"(?P<shares>(?:[A-E]\([\d.]+%?\),?)+)"
    GRADE = r"(?P<grade>[1-9P]|이수)(?:등급)?"
    RANK = r"(?P<standing>[1-9]\d{0,5}(?:\([1-9]\d{0,5}\))?)(?:/(?P<head_count>\d{1,6}))?"
    HEAD_COUNT = r"(?P<head_count>\d{1,6})명?"


# By how a heading starts. The longer of two that start alike comes first.
_HEADINGS = {
    "합계": NeisFigure.TOTAL,
    "원점수": NeisFigure.RAW_SCORE,
    "과목평균": NeisFigure.MEAN,
    "표준편차": NeisFigure.DEVIATION,
    "성취도별": NeisFigure.SHARES,
    "분포": NeisFigure.SHARES,
    "성취도": NeisFigure.ACHIEVEMENT,
    "이수여부": NeisFigure.ACHIEVEMENT,
    "석차등급": NeisFigure.GRADE,
    "등급": NeisFigure.GRADE,
    "석차": NeisFigure.RANK,
    "수강자": NeisFigure.HEAD_COUNT,
}


class Written(NamedTuple):
    """A cell, and where it is."""

    text: str
    row: int
    column: int


def figure_headed(heading: str) -> NeisFigure | None:
    word = bare(heading)
    return next((figure for start, figure in _HEADINGS.items() if word.startswith(start)), None)


def fields_in(figure: NeisFigure, text: str) -> dict[str, str] | None:
    """None where the text is not such a figure."""
    plain = "".join(unicodedata.normalize("NFKC", text).split())
    if plain in _DOTS and figure is NeisFigure.GRADE:
        return {"grade": NO_GRADE}
    if plain in _DOTS or is_absence(plain):
        return {}
    found = re.fullmatch(figure.value, plain)
    if found is None:
        return None
    if figure is NeisFigure.SHARES:
        return {"shares": spaced(text)}
    return {name: value for name, value in found.groupdict().items() if value}


def _reason_among(cells: Mapping[NeisFigure, Written]) -> Absence | None:
    """A word such as 전출, where a result would be."""
    for cell in cells.values():
        if bare(cell.text) and cell.text not in _DOTS and is_absence(cell.text):
            return Absence(spaced(cell.text))
    return None


def read_result(column: MarkColumn, place: int, cells: Mapping[NeisFigure, Written], values: ColumnReader) -> None:
    """Keep one student's result in the column, or the reason why they have none."""
    fields: dict[str, str] = {}
    reason = _reason_among(cells)
    for figure, cell in cells.items():
        found = fields_in(figure, cell.text)
        if found is None:
            cause = _("“{text}” is not what NEIS writes here").format(text=shortened(cell.text))
            reason = values.refuse(cell.row, cell.column, column.label, cell.text, cause) or reason
        else:
            fields |= found
    given = Given(**fields)
    if given.standing and given.head_count:
        given = given._replace(standing=f"{given.standing}/{given.head_count}", head_count="")
    has_result = given.score is not None or given.standing or given.achievement or given.grade not in ("", NO_GRADE)
    if reason and (reason.unreadable or not has_result):
        column.cells.setdefault(place, reason)
    elif has_result or given.grade:
        column.given[place] = given
