"""A subject's results, worked out from what was entered."""

from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cached_property
from itertools import chain
from typing import NamedTuple, cast

from gradeapp.engine.absences import LEAVERS, NOT_COMPLETED, folded
from gradeapp.engine.cohort import Cohort, Key, score_of
from gradeapp.engine.numbers import percent, round_half_up
from gradeapp.engine.records import Cell, Credit, Given, Grading, Note, Part, Source, Status, Student, Subject
from gradeapp.engine.rules import Rule, Standing, ladder
from gradeapp.engine.scales import ENGLISH, FIVE, NINE, PASS_FAIL, Cuts
from gradeapp.engine.statistics import Statistics
from gradeapp.engine.term import Crediting, Totals
from gradeapp.engine.typed_ranks import parse_standing
from gradeapp.errors import InputError

NO_GRADE = "·"
COMMON_SUBJECT_MINIMUM = 40
_SMALL_CLASS = {NINE: 13, FIVE: 5}


class Outcome(NamedTuple):
    """One student's result in one subject. `grade` is the grade's place in the subject's labels."""

    standing: Standing | None = None
    label: str = ""
    grade: int | None = None
    neis_label: str | None = None  # only where the neis rule would give another grade
    score: Decimal | None = None
    problem: str = ""  # why a typed rank is impossible


def fixed_cuts(subject: Subject) -> Cuts | None:
    """The cuts that stand in for a rank rule, if any do."""
    if subject.grading is Grading.RANK:
        return None
    if subject.grading is Grading.ACHIEVEMENT:
        return subject.levels
    return subject.cuts or (PASS_FAIL if subject.grading is Grading.PASS_FAIL else ENGLISH)


def is_small_class(subject: Subject, size: int) -> bool:
    return subject.small_class_dot and subject.grading is Grading.RANK and size <= _SMALL_CLASS.get(subject.scale, 0)


def ranked_outcome(subject: Subject, standing: Standing, score: Decimal | None = None) -> Outcome:
    rank, size, tied = standing
    if is_small_class(subject, size):
        return Outcome(standing, NO_GRADE, score=score)
    index = ladder(subject.rule, subject.scale, size).index(rank, tied)
    by_neis = ladder(Rule.NEIS, subject.scale, size).index(rank, tied)
    labels = subject.scale.labels
    return Outcome(standing, labels[index], index, labels[by_neis] if by_neis != index else None, score)


def typed_outcome(subject: Subject, text: str) -> Outcome:
    try:
        return ranked_outcome(subject, parse_standing(text, subject.head_count))
    except InputError as error:
        return Outcome(problem=str(error))


class Results:
    """Who counts in a subject of scores, and where each stands. Later edits do not change it."""

    def __init__(
        self,
        subject: Subject,
        cells: Mapping[int, Mapping[int, Cell]],
        notes: Mapping[int, Note],
        students: Mapping[int, Student],
    ) -> None:
        self.subject = subject
        self.keys: dict[int, Key] = {}
        self.left_out: dict[int, str] = {}  # with the reason as it was entered
        self.pending: dict[int, tuple[Part, ...]] = {}  # with the parts that they lack
        self.not_completed: set[int] = set()
        self.given: dict[int, Given] = {}
        self.credited: dict[tuple[int, int], Decimal] = {}  # by part and student
        self._outcomes: dict[Key, Outcome] = {}
        self._sort_out(cells, notes, students)
        counts = Counter(self.keys.values())
        for score, count in subject.frequencies:
            counts[score] += count
        self.unscaled: Mapping[Key, int] = counts
        if subject.ranks_standard_scores and any(counts.values()):
            counts = self._standardise(counts)
        ungraded = Counter(self.keys.get(student) for student in self.not_completed)
        self.cohort = Cohort(counts, subject.rule, subject.scale, cuts=fixed_cuts(subject), ungraded=ungraded)

    def _sort_out(
        self, cells: Mapping[int, Mapping[int, Cell]], notes: Mapping[int, Note], students: Mapping[int, Student]
    ) -> None:
        subject = self.subject
        columns = [cells.get(part.key, {}) for part in subject.parts]
        unusual: Iterable[int]
        if len(columns) == 1 and not subject.weighted and not subject.tie_breaks:
            # Nearly every cell of a plain column is its own key, and there may be half a million.
            (column,) = columns
            others = set(map(type, column.values())) - {Decimal}
            unusual = notes.keys() | ([s for s, cell in column.items() if type(cell) in others] if others else ())
            self.keys = cast("dict[int, Key]", dict(column))  # the unusual ones are taken out below
        else:
            unusual = set(notes).union(*columns)
        totals, crediting = Totals(subject), Crediting(subject, cells)
        unless_tied: dict[int, Key] = {}
        for student in sorted(unusual):
            self.keys.pop(student, None)
            entered = [column.get(student) for column in columns]
            marks = [self._mark(crediting, *pair, student) for pair in zip(subject.parts, entered, strict=True)]
            present = [mark for mark in marks if mark is not None]
            reasons = [cell for cell in entered if isinstance(cell, str) and cell]
            note = notes.get(student) or Note()
            if note.status is Status.TRANSFERRED:
                self.given[student] = note.given or Given()
                continue
            if note.status is Status.LEFT_OUT:
                self.left_out[student] = note.remark or next(iter(reasons), "")
                continue
            if note.status is Status.NOT_COMPLETED or not NOT_COMPLETED.isdisjoint(map(folded, reasons)):
                self.not_completed.add(student)
            if len(present) == len(marks):
                self.keys[student] = totals.key(present)
            elif student not in self.not_completed:
                leaving = [reason for reason in reasons if folded(reason) in LEAVERS]
                lacking = tuple(part for part, mark in zip(subject.parts, marks, strict=True) if mark is None)
                started = any(
                    isinstance(cell, Decimal | Credit) and part.weight != 0
                    for part, cell in zip(subject.parts, entered, strict=True)
                )
                if started and not leaving and not (student in students and students[student].left):
                    self.pending[student] = lacking
                    if all(part.weight == 0 for part in lacking):
                        unless_tied[student] = totals.key([mark or Decimal(0) for mark in marks])
                else:
                    self.left_out[student] = next(iter(leaving + reasons), "")
        self._admit_untied(unless_tied)

    def _admit_untied(self, keys: Mapping[int, Key]) -> None:
        """A mark that only breaks ties is not needed from someone who ties with nobody."""
        sharing = Counter(map(score_of, [*self.keys.values(), *keys.values()] if keys else ()))
        subject = self.subject
        breakers = set(chain(*subject.tie_breaks)) if subject.grading is Grading.RANK else set()
        for student, key in keys.items():
            untied = sharing[score_of(key)] == 1 and not subject.ranks_standard_scores  # which tie more often
            if untied or breakers.isdisjoint(part.key for part in self.pending[student]):
                self.keys[student] = key
                del self.pending[student]

    def _mark(self, crediting: Crediting, part: Part, cell: Cell | None, student: int) -> Decimal | None:
        if isinstance(cell, Credit):
            mark = crediting.mark(part, student, cell)
            if mark is not None:
                self.credited[part.key, student] = mark
            return mark
        return cell if isinstance(cell, Decimal) else None

    def _standardise(self, counts: Mapping[Key, int]) -> Counter[Key]:
        self._own_scores = {student: score_of(key) for student, key in self.keys.items()}
        converted: dict[Key, Key] = {}
        standardised: Counter[Key] = Counter()
        for key, count in counts.items():
            standard = self.ranked_score(score_of(key))
            converted[key] = (standard, *key[1:]) if isinstance(key, tuple) else standard
            standardised[converted[key]] += count
        self.keys = {student: converted[key] for student, key in self.keys.items()}
        return standardised

    @property
    def provisional(self) -> bool:
        return bool(self.pending)

    @cached_property
    def members(self) -> list[int]:
        """Everyone who takes the subject, counted or not, in the order of entry."""
        others = {*self.left_out, *self.pending, *self.given, *(self.not_completed - self.keys.keys())}
        return sorted([*self.keys, *others])

    def score(self, student: int) -> Decimal | None:
        """The student's own score or total, even where standard scores are what is ranked."""
        if student not in self.keys:
            return None
        return self._own_scores[student] if self.subject.ranks_standard_scores else score_of(self.keys[student])

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """What each grade is shown as."""
        labels = self.cohort.labels
        return (NO_GRADE,) * len(labels) if is_small_class(self.subject, self.cohort.size) else labels

    def label_of(self, key: Key) -> str:
        return self.labels[self.cohort.places[key].grade]

    def outcome_of_key(self, key: Key) -> Outcome:
        if key not in self._outcomes:
            rank, tied, index = self.cohort.places[key]
            standing = Standing(rank, self.cohort.size, tied)
            if self.cohort.cuts:
                self._outcomes[key] = Outcome(standing, self.cohort.labels[index], index, score=score_of(key))
            else:
                self._outcomes[key] = ranked_outcome(self.subject, standing, score_of(key))
        return self._outcomes[key]

    def outcome(self, student: int) -> Outcome | None:
        """None for a student who has no result here."""
        if student in self.not_completed:
            return Outcome(label=NO_GRADE, score=self.score(student))
        if student in self.keys:
            return self.outcome_of_key(self.keys[student])
        if student in self.given:
            label, labels = self.given[student].grade, self.cohort.labels
            return Outcome(label=label, grade=labels.index(label) if label in labels else None)
        return None

    @cached_property
    def _scores(self) -> Counter[Decimal]:
        scores: Counter[Decimal] = Counter()
        for key, count in self.unscaled.items():
            scores[score_of(key)] += count
        return +scores

    @cached_property
    def _statistics(self) -> Statistics:
        return Statistics(self._scores)

    def standard_score(self, score: Decimal) -> int:
        return self._statistics.standard_score(score, self.subject.standard_centre or 100)

    def ranked_score(self, score: Decimal) -> Decimal:
        """What a score is ranked as."""
        return Decimal(self.standard_score(score)) if self.subject.ranks_standard_scores else score

    @cached_property
    def _raw_scores(self) -> Counter[Decimal]:
        raw: Counter[Decimal] = Counter()
        for score, count in self._scores.items():
            raw[round_half_up(score)] += count
        return raw

    @cached_property
    def raw_figures(self) -> tuple[str, str]:
        """The mean and deviation of the raw scores, as a report card prints them."""
        statistics = Statistics(self._raw_scores) if self._raw_scores else None
        return (str(statistics.mean()), str(statistics.deviation())) if statistics else ("", "")

    @cached_property
    def has_achievement(self) -> bool:
        """Achievement levels are cuts on a score out of 100, and mean nothing for other scores."""
        subject = self.subject
        if subject.grading is Grading.ACHIEVEMENT:
            return True
        if subject.grading is not Grading.RANK or subject.source is Source.FREQUENCIES:
            return False
        return subject.weighted or (subject.parts[0].maximum in (None, 100) and max(self._scores, default=0) <= 100)

    def achievement(self, student: int) -> str:
        score = self.score(student)
        if score is None or not self.has_achievement or student in self.not_completed:
            return self.given[student].achievement if student in self.given else ""
        return self.subject.levels.label(score)

    @cached_property
    def achievement_shares(self) -> list[tuple[str, Decimal]]:
        levels, counts = self.subject.levels, Counter[str]()
        for raw, count in self._raw_scores.items():
            counts[levels.label(raw)] += count
        for student in self.not_completed & self.keys.keys():  # they have no level
            counts[levels.label(round_half_up(self.score(student) or 0))] -= 1
        return [(label, percent(counts[label], counts.total())) for label in levels.labels]

    @cached_property
    def under_minimum(self) -> list[int]:
        """In a common subject, those whom the teacher must settle."""
        if not self.subject.common:
            return []
        scores = ((student, self.score(student)) for student in self.keys if student not in self.not_completed)
        return [student for student, score in scores if round_half_up(score or 0) < COMMON_SUBJECT_MINIMUM]
