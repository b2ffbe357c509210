"""Ranks and grades: whole numbers that fall as a score rises, overall or within each class."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import log

from gradeapp.reading.evidence.orders import (
    Pair,
    is_full_ranking,
    leaves_room_for_ties,
    misfits,
    paired,
    steps_against,
    surprise,
)
from gradeapp.reading.evidence.sample import ENOUGH_ROWS, Sample, SampledColumn, nearest
from gradeapp.reading.labels import Label
from gradeapp.reading.roles import Role

_LIKELY = log(2_000)
_SURE = log(20_000)
_MOST_GRADES = 15
_USUAL_MAXIMUM = 100
_MOST_DIVISIONS = 4
_SCORES = (Role.SCORE, Role.PART, Role.TOTAL, Role.RAW_SCORE)


@dataclass(frozen=True)
class _Division:
    """The sample's rows, all together or class by class."""

    groups: Sequence[Sequence[int]]
    column: SampledColumn | None = None


@dataclass(frozen=True)
class _Fit:
    score: SampledColumn
    division: _Division
    groups: list[list[Pair]]
    surprise: float

    @property
    def places(self) -> list[list[float]]:
        return [[pair.value for pair in pairs] for pairs in self.groups]

    @property
    def scores(self) -> list[list[float]]:
        return [[pair.score for pair in pairs] for pairs in self.groups]


def _divisions(sample: Sample) -> list[_Division]:
    by_class = []
    for column in sample.having(Role.CLASS, Role.SUBJECT) + sample.having(Role.IGNORE, Role.SCORE):
        if (column.named and column.role is Role.SCORE) or not 1 < len(set(column.cells)) <= len(column.cells) / 3:
            continue
        rows = defaultdict(list)
        for row, text in enumerate(column.texts):
            rows[text].append(row)
        by_class.append(_Division(groups=list(rows.values()), column=column))
        if len(by_class) == _MOST_DIVISIONS:
            break
    return [_Division(groups=[range(len(sample.columns[0].texts))]), *by_class]


def _fit(column: SampledColumn, score: SampledColumn, division: _Division) -> _Fit | None:
    """A few rows may be out of order: a mark was mistyped, or corrected after the ranking."""
    allowed = len(column.values) // 12
    if division.column in (column, score):
        return None
    against = 0
    for rows in division.groups:
        against += steps_against(score, column, rows, direction=-1)
        if against > min(2 * allowed, 4):
            return None
    groups = [paired(score, column, rows) for rows in division.groups]
    compared = sum(map(len, groups))
    if compared < max(ENOUGH_ROWS, 0.7 * len(column.values)) or sum(map(misfits, groups)) > allowed:
        return None
    odds = sum(map(surprise, groups))
    # Among so many ways to divide the rows, one may fit by chance.
    if odds < (_SURE if division.column else _LIKELY):
        return None
    return _Fit(score=score, division=division, groups=groups, surprise=odds)


def _fits(column: SampledColumn, scores: Sequence[SampledColumn], divisions: Sequence[_Division]) -> list[_Fit]:
    """Over all the rows if any score fits so, or else within classes."""
    for division in divisions:
        found = [_fit(column, score, division) for score in scores]
        if any(found):
            return list(filter(None, found))
    return []


def _is_grade(column: SampledColumn, fit: _Fit) -> bool:
    return column.highest <= _MOST_GRADES and len(set(column.values)) < len(set(fit.score.values))


def _is_unbroken(groups: list[list[float]]) -> bool:
    """As 1, 2, 2, 4 or as 1, 2, 2, 3."""
    return all(is_full_ranking(places) or len(set(places)) == max(places) for places in groups if places)


def _likeness(column: SampledColumn, groups: list[list[float]], sample: Sample) -> tuple[bool, ...]:
    """How much it is like ranks, the most telling sign first."""
    return (
        column.holds_places and not column.named and not column.stated,
        all(map(is_full_ranking, groups)),
        _is_unbroken(groups),
        column.highest <= _MOST_GRADES,
        all(map(leaves_room_for_ties, groups)),
        sample.is_before_names(column),
        column.highest > _USUAL_MAXIMUM,
    )


def _role(column: SampledColumn, fit: _Fit) -> Role:
    is_full = all(map(is_full_ranking, fit.places))
    if fit.division.column:
        return Role.CLASS_RANK
    if is_full:
        return Role.RANK
    if _is_grade(column, fit):
        return Role.GRADE
    return Role.WIDER_RANK


def _settle(column: SampledColumn, fit: _Fit, sample: Sample) -> None:
    """Each of the two falls as the other rises, so it remains to tell which is the score."""
    own = _likeness(column, fit.places, sample)
    other = _likeness(fit.score, fit.scores, sample)
    if own < other or (own == other and column.index < fit.score.index):
        return
    column.role = _role(column, fit)
    column.follows = fit.score
    if fit.division.column and fit.division.column.is_open:
        fit.division.column.role = Role.IGNORE
    is_repeated = sum(each.label.name == column.label.name for each in sample.columns) > 1
    only_by_size = own[:-1] == other[:-1] and fit.score.highest > _USUAL_MAXIMUM
    if fit.surprise < _SURE or ((own == other or only_by_size) and not is_repeated):
        sample.doubt(column)
        if fit.surprise >= _SURE:
            sample.doubt(fit.score, Role.IGNORE)


def _best_first(fits: list[_Fit]) -> list[_Fit]:
    return sorted(fits, key=lambda fit: sum(map(misfits, fit.groups)))


def find_places(sample: Sample) -> None:
    divisions = _divisions(sample)
    for column in sample.open_columns():
        if not column.holds_places:
            continue
        for fit in _best_first(_fits(column, nearest(column, sample.having(*_SCORES)), divisions)):
            _settle(column, fit, sample)
            if column.follows:
                break


def find_what_places_follow(sample: Sample) -> None:
    """For the columns whose headings say that they are ranks or grades, but not of what."""
    divisions = _divisions(sample)
    scores = sample.having(*_SCORES)
    for column in sample.having(Role.RANK, Role.CLASS_RANK, Role.WIDER_RANK, Role.GRADE):
        if column.holds_places and not column.follows:
            fits = _best_first(_fits(column, nearest(column, scores), divisions))
            column.follows = next((fit.score for fit in fits), None)


def _sum_of(columns: Sequence[SampledColumn]) -> SampledColumn:
    rows = zip(*(column.numbers for column in columns), strict=True)
    texts = [f"{sum(filter(None, row)):.2f}" for row in rows]
    return SampledColumn(index=-1, label=Label("", ""), texts=texts, cells=texts)


def find_stray_places(sample: Sample) -> None:
    """Ranks or grades by a total that the table does not show."""
    divisions = _divisions(sample)
    for column in sample.open_columns():
        others = [other for other in sample.having(Role.SCORE, Role.PART) if other is not column]
        if not column.holds_places or len(column.values) < ENOUGH_ROWS or not 0 < len(others) <= 30:
            continue
        is_ranking = sample.is_whole and is_full_ranking(column.values) and len(set(column.values)) > 5
        fits = _fits(column, [_sum_of(others)], divisions) if len(others) > 1 else []
        if fits and (is_ranking or fits[0].surprise >= _SURE):
            column.role = Role.IGNORE
        elif is_ranking or fits:
            column.role = Role.IGNORE
            sample.doubt(column)
