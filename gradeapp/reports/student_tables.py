"""What a student's page says, on the screen and on paper: their averages, each subject, and the trend."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.nearness import Nearness, nearness
from gradeapp.engine.grades.record import MIXES, Pooled, Record, distinct_mixes, higher_is_better
from gradeapp.engine.grades.subject import Grading, Source
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.trend import PointKind, average_in_trend, kind_of_point
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _, ngettext
from gradeapp.reports.columns import Column, Row, needed
from gradeapp.wording.entries import Entry, entry, marked_name
from gradeapp.wording.estimates import as_estimate
from gradeapp.wording.subject_groups import group_title
from gradeapp.wording.terms import term_label, year_label

LABEL = "label"
ALL_SUBJECTS = "all"
_CORE_GROUPS = MIXES["국수영사과"]


@dataclass(frozen=True)
class AverageRow:
    """A term, a year, or all of them."""

    label: str
    averages: Mapping[str, Pooled | None]  # by the key of the column
    is_total: bool = False  # a year's, or the overall row

    def pooled(self, column_key: str) -> Pooled | None:
        return self.averages.get(column_key)


@dataclass(frozen=True)
class AverageTable:
    columns: Sequence[Column[AverageRow]]
    rows: Sequence[AverageRow]


def average_table(gradebook: Gradebook, record: Record) -> AverageTable:
    """Terms and years down; all subjects, each subject group and each mix across."""
    terms = [term for term in record.terms if not term.details.is_mock_exam]
    rows = []
    for term in terms:
        rows += _term_rows(gradebook, record, term)
        of_year = [other for other in terms if other.details.year == term.details.year]
        if term.details.year and term is of_year[-1] and 1 < len(of_year) < len(terms):
            rows.append(_pooled_row(record, year_label(term.details.year), of_year, is_total=True))
    if len(terms) > 1:
        rows.append(_pooled_row(record, _("All terms"), terms, is_total=True))
    rows = [row for row in rows if row.pooled(ALL_SUBJECTS)]
    return AverageTable(columns=_average_columns(gradebook, record, rows), rows=rows)


def _term_rows(gradebook: Gradebook, record: Record, term: Term) -> list[AverageRow]:
    label = term_label(gradebook, term.key)
    rows = [_pooled_row(record, label, [term])]
    if estimate := record.estimate_of_term(term.key):
        rows.append(_row_within(as_estimate(label), estimate, record))
    return rows


def _pooled_row(record: Record, label: str, terms: Sequence[Term], *, is_total: bool = False) -> AverageRow:
    whole = record.overall and record.overall.where(lambda row: row.term in terms)
    return _row_within(label, whole, record, is_total=is_total)


def _row_within(label: str, whole: Pooled | None, record: Record, *, is_total: bool = False) -> AverageRow:
    averages = {ALL_SUBJECTS: whole}
    for name, groups in _groups_and_mixes(record).items():
        averages[_column_key(name)] = _of_groups(whole, groups)
    return AverageRow(label=label, averages=averages, is_total=is_total)


def _of_groups(whole: Pooled | None, groups: Sequence[str]) -> Pooled | None:
    return whole and whole.where(lambda row: row.group in groups)


def _groups_and_mixes(record: Record) -> dict[str, tuple[str, ...]]:
    """The five main groups come first."""
    core = [group for group in _CORE_GROUPS if group in record.groups]
    found: dict[str, tuple[str, ...]] = {group: (group,) for group in (*core, *record.groups)}
    return found | distinct_mixes(core)


def _column_key(name: str) -> str:
    return f"group:{name}"


def is_mix(column: Column[AverageRow]) -> bool:
    return any(column.key == _column_key(name) for name in MIXES)


def _average_in(column_key: str, row: AverageRow) -> Decimal | None:
    pooled = row.pooled(column_key)
    return None if pooled is None else pooled.value


def _average_column(key: str, title: str, *, strong: bool = False) -> Column[AverageRow]:
    value = partial(_average_in, key)
    return Column(key, title, value, strong=strong, shown_as=lambda row: str(value(row) or ""))


def _average_columns(gradebook: Gradebook, record: Record, rows: Sequence[AverageRow]) -> list[Column[AverageRow]]:
    figures = [_average_column(ALL_SUBJECTS, _("All subjects"), strong=True)]
    figures += [_average_column(_column_key(name), group_title(name)) for name in _groups_and_mixes(record)]
    label: Column[AverageRow] = Column(
        LABEL, _("Term"), lambda row: row.label, needed=len(gradebook.terms) > 1, words=True
    )
    return needed([label, *_filled(figures, rows)])


@dataclass(frozen=True)
class SubjectRow:
    """One subject that the student took in one term."""

    term: Term
    term_name: str
    name: str  # with a word if the result is an estimate or provisional
    entry: Entry
    mean: str
    nearness: Nearness | None

    @property
    def is_ranked_within_school(self) -> bool:
        """A mock exam's grade is taken for a national one, unless it says otherwise."""
        found = self.entry
        if not self.term.details.is_mock_exam or not found.grade or found.given is not None:
            return False
        return found.subject.source is Source.SCORES and found.subject.grading is Grading.RANK

    @property
    def grade_text(self) -> str:
        if self.is_ranked_within_school:
            return _("{grade} in school").format(grade=self.entry.grade)
        return self.entry.grade


@dataclass(frozen=True)
class SubjectTable:
    columns: Sequence[Column[SubjectRow]]
    rows: Sequence[SubjectRow]


def subject_table(gradebook: Gradebook, record: Record) -> SubjectTable:
    """By term, mock exams included. A column that would be empty is left off."""
    rows = []
    for term in record.terms:
        rows += _subject_rows(term, term_label(gradebook, term.key), record.person)
    columns: list[Column[SubjectRow]] = [
        Column("term", _("Term"), lambda row: row.term_name, needed=len(gradebook.terms) > 1, words=True),
        Column("subject", _("Subject"), lambda row: row.name, words=True),
        Column("credits", _("Credits"), _credits),
        Column("raw_score", _("Raw score / mean"), _score_beside_mean),
        Column("standard_score", _("Standard score"), lambda row: row.entry.standard_score),
        Column("percentile", _("Percentile"), lambda row: row.entry.percentile),
        Column("achievement", _("Achievement"), _achievement),
        Column("standing", _("Rank (tied) / students"), lambda row: row.entry.standing_text),
        Column("grade", _("Grade"), lambda row: row.grade_text, strong=True),
        Column("nearness", _("To the next grade"), lambda row: nearness_text(row.nearness)),
    ]
    return SubjectTable(columns=_filled(needed(columns), rows), rows=rows)


def _filled(columns: Sequence[Column[Row]], rows: Sequence[Row]) -> list[Column[Row]]:
    return [column for column in columns if any(map(column.text, rows))]


def _subject_rows(term: Term, term_name: str, student: int) -> list[SubjectRow]:
    rows = []
    for key, subject in term.subjects.items():
        found = entry(term, key, student) if subject.in_rank_table else None
        if found is None:
            continue
        row = SubjectRow(
            term=term,
            term_name=term_name,
            name=marked_name(term, key),
            entry=found,
            mean=_mean(term, found),
            nearness=nearness(term, key, student),
        )
        rows.append(row)
    return rows


def _mean(term: Term, found: Entry) -> str:
    if found.given is not None:
        return found.given.mean
    if found.subject.source is Source.RANKS or found.raw_score is None:
        return ""
    mean, _deviation = term.results(found.subject_key).raw_figures
    return mean


def _credits(row: SubjectRow) -> Decimal | None:
    return None if row.term.details.is_mock_exam else row.entry.subject.credits


def _achievement(row: SubjectRow) -> str:
    return "" if row.term.details.is_mock_exam else row.entry.achievement


def _score_beside_mean(row: SubjectRow) -> str:
    raw_score = row.entry.raw_score_text
    return f"{raw_score} / {row.mean}" if raw_score and row.mean else raw_score


def nearness_text(near: Nearness | None) -> str:
    if near is None:
        return ""
    lacking = []
    if near.ranks is not None:
        lacking.append(ngettext("{count:,} place", "{count:,} places", near.ranks).format(count=near.ranks))
    if near.marks:
        lacking.append(_("{marks} pts").format(marks=number_text(near.marks)))
    return " · ".join(lacking)


@dataclass(frozen=True)
class TrendPoint:
    label: str
    kind: PointKind
    pooled: Pooled

    @property
    def value(self) -> Decimal:
        return self.pooled.value


@dataclass(frozen=True)
class Trend:
    points: Sequence[TrendPoint] = ()  # earliest first
    grades: int = 9  # on the school's scale; the mock exams are always on nine
    higher_is_better: bool = False  # as stanines are

    @property
    def of_school(self) -> list[TrendPoint]:
        return [point for point in self.points if point.kind is not PointKind.MOCK_EXAM]

    @property
    def mock_exams(self) -> list[TrendPoint]:
        return [point for point in self.points if point.kind is PointKind.MOCK_EXAM]


def trend_of(gradebook: Gradebook, record: Record) -> Trend:
    points = []
    for term in record.terms:
        pooled = average_in_trend(record, term)
        if pooled is None:
            continue
        label = term_label(gradebook, term.key) if len(gradebook.terms) > 1 else term.details.name
        points.append(TrendPoint(label=label, kind=kind_of_point(record, term), pooled=pooled))
    return Trend(points=points, grades=len(record.scale.labels), higher_is_better=higher_is_better(record.scale))
