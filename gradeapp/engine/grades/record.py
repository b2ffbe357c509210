"""A student's record over several terms. The guideline defines none of these figures, so all are unofficial."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import ceil

from gradeapp.engine.grades.averages import Average, CountedGrade, scale_of
from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.rules import Rule, grade
from gradeapp.engine.grades.scales import NINE, Cuts, Scale
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.grades.subject import Grading, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.unfinished import is_unfinished
from gradeapp.engine.numbers import parse_number, round_down
from gradeapp.errors import InputError
from gradeapp.progress import Progress, unwatched

MIXES = {
    "국수영": ("국어", "수학", "영어"),
    "국수영사": ("국어", "수학", "영어", "사회"),
    "국수영과": ("국어", "수학", "영어", "과학"),
    "국수영사과": ("국어", "수학", "영어", "사회", "과학"),
}
BEST_AVERAGE = Decimal(1)

GroupOf = Callable[[Subject], str]


@dataclass(frozen=True, slots=True)
class RecordRow:
    """One subject in one term, with a grade that is a number."""

    term: Term
    subject_key: int
    subject: Subject
    group: str
    points: Decimal
    standing: Standing | None
    is_estimate: bool

    @property
    def is_official(self) -> bool:
        """Only these are pooled."""
        return not self.is_estimate and not self.term.details.is_mock_exam


@dataclass(frozen=True)
class Pooled:
    """An average, with the rows that it came from."""

    rows: tuple[RecordRow, ...]
    average: Average

    @cached_property
    def value(self) -> Decimal:
        return self.average.value

    def where(self, is_wanted: Callable[[RecordRow], bool]) -> "Pooled | None":
        """The average of some of its rows."""
        rows = []
        grades = []
        for row, counted in zip(self.rows, self.average.grades, strict=True):
            if is_wanted(row):
                rows.append(row)
                grades.append(counted)
        if not rows:
            return None
        return Pooled(rows=tuple(rows), average=Average(scale=self.average.scale, grades=tuple(grades)))


def distinct_mixes(groups: Collection[str]) -> dict[str, tuple[str, ...]]:
    """Without any that, among these groups, would only repeat one group or a shorter mix."""
    found = {}
    covered = []
    for name, mix in MIXES.items():
        present = set(mix).intersection(groups)
        if len(present) > 1 and present not in covered:
            found[name] = mix
            covered.append(present)
    return found


def rows_by_person(
    gradebook: Gradebook, group_of: GroupOf, progress: Progress = unwatched
) -> dict[int, list[RecordRow]]:
    """On every scale, earliest first."""
    rows: dict[int, list[RecordRow]] = {person: [] for person in gradebook.people()}
    for term in gradebook.terms.values():
        groups = {key: group_of(subject) for key, subject in term.subjects.items()}
        unfinished = {key for key in term.subjects if is_unfinished(term, key)}
        for done, person in enumerate(term.students):
            progress(done, len(term.students))
            for counted in term.counted_grades(person):
                row = RecordRow(
                    term=term,
                    subject_key=counted.key,
                    subject=counted.subject,
                    group=groups[counted.key],
                    points=counted.points,
                    standing=counted.standing if counted.subject.grading is Grading.RANK else None,
                    is_estimate=counted.key in unfinished,
                )
                rows[person].append(row)
    return rows


def grade_points(scale: Scale | Cuts) -> list[Decimal]:
    """The grades that are numbers, best first."""
    points = []
    for label in scale.labels:
        with suppress(InputError):
            points.append(parse_number(label))
    return points


def higher_is_better(scale: Scale | Cuts) -> bool:
    """As it is with stanines."""
    points = grade_points(scale)
    return len(points) > 1 and points[0] > points[-1]


def _pooled(rows: Iterable[RecordRow], scale: Scale | Cuts, points_of: Callable[[RecordRow], Decimal]) -> Pooled | None:
    rows = tuple(rows)
    if not rows:
        return None
    grades = tuple(CountedGrade(key=row.subject_key, subject=row.subject, points=points_of(row)) for row in rows)
    return Pooled(rows=rows, average=Average(scale=scale, grades=grades))


def _points_on_nine(row: RecordRow) -> Decimal:
    assert row.standing is not None
    return Decimal(grade(row.standing, Rule.NEIS, NINE).label)


class Record:
    """One person's figures on one scale. Each average pools its rows, and is never an average of averages."""

    def __init__(self, terms: Iterable[Term], person: int, scale: Scale | Cuts, rows: list[RecordRow]) -> None:
        self.person = person
        self.scale = scale
        self.terms = [term for term in terms if person in term.students]
        self.rows = rows  # on every scale

    @cached_property
    def home_term(self) -> Term:
        """Their latest term of school, which gives their class; failing that, their latest mock exam."""
        of_school = [term for term in self.terms if not term.details.is_mock_exam]
        return (of_school or self.terms)[-1]

    @property
    def student(self) -> Student:
        return self.home_term.student(self.person)

    def within(self, groups: Collection[str]) -> "Record":
        """The record of one subject group, or of a mix, alone."""
        return Record(self.terms, self.person, self.scale, [row for row in self.rows if row.group in groups])

    def _on_the_scale(self, rows: Iterable[RecordRow]) -> list[RecordRow]:
        return [row for row in rows if scale_of(row.subject) == self.scale]

    def _pool(self, rows: Iterable[RecordRow]) -> Pooled | None:
        return _pooled(self._on_the_scale(rows), self.scale, lambda row: row.points)

    @cached_property
    def official_rows(self) -> list[RecordRow]:
        return [row for row in self.rows if row.is_official]

    @cached_property
    def overall(self) -> Pooled | None:
        return self._pool(self.official_rows)

    def of_term(self, key: int) -> Pooled | None:
        return self._pool(row for row in self.official_rows if row.term.key == key)

    def estimate_of_term(self, key: int) -> Pooled | None:
        """Of a term with results still to come. It is shown beside the averages, and is in none of them."""
        rows = self._on_the_scale(row for row in self.rows if row.term.key == key and not row.term.details.is_mock_exam)
        if not any(row.is_estimate for row in rows):
            return None
        return self._pool(rows)

    def outlook_of_term(self, key: int) -> Pooled | None:
        """The estimate while there is one, and then the average."""
        return self.estimate_of_term(key) or self.of_term(key)

    def of_year(self, year: str) -> Pooled | None:
        return self._pool(row for row in self.official_rows if row.term.details.year == year)

    def of_groups(self, groups: Iterable[str], term: int | None = None) -> Pooled | None:
        """Of one subject group or a mix of them, in one term or in all."""
        wanted = set(groups)
        rows = [row for row in self.official_rows if row.group in wanted]
        return self._pool(row for row in rows if term in (None, row.term.key))

    @cached_property
    def groups(self) -> list[str]:
        """Those that they have a grade in."""
        return [group for group in dict.fromkeys(row.group for row in self.rows) if group]

    @cached_property
    def on_nine(self) -> Pooled | None:
        """Each rank graded again on nine. None if a rank is not known: the conversion tables disagree."""
        if self.overall is None or self.scale == NINE:
            return self.overall
        if any(row.standing is None for row in self.overall.rows):
            return None
        return _pooled(self.overall.rows, NINE, _points_on_nine)

    def average_needed(self, target: Decimal, more_credits: Decimal) -> Decimal | None:
        """Over the credits to come, rounded to the better side. Past the best grade it is out of reach."""
        if self.overall is None or more_credits <= 0:
            return None
        so_far = self.overall.average
        points_allowed = Fraction(target) * Fraction(so_far.credits + more_credits)
        needed = (points_allowed - so_far.points) / Fraction(more_credits)
        if higher_is_better(self.scale):
            return Decimal(ceil(needed * 100)).scaleb(-2)
        return round_down(needed, 2)
