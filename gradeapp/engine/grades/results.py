"""A subject's results, worked out from what was entered."""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from functools import cached_property
from itertools import chain, filterfalse
from typing import assert_never

from gradeapp.engine.grades.absences import BLANK_MARK, Absence
from gradeapp.engine.grades.cohort import Cohort, Key, score_of
from gradeapp.engine.grades.crediting import Crediting
from gradeapp.engine.grades.marks import Cell, CreditedMark
from gradeapp.engine.grades.outcome import NO_GRADE, Outcome, fixed_cuts, is_small_class
from gradeapp.engine.grades.participation import NO_NOTE, Enrolment, Given, Note, Participation, Status, participation
from gradeapp.engine.grades.plain_marks import plain_keys
from gradeapp.engine.grades.projection import so_far
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.grades.statistics import Statistics
from gradeapp.engine.grades.subject import Grading, Part, Source, Subject
from gradeapp.engine.grades.totals import Totals
from gradeapp.engine.numbers import percent, round_half_up

USUAL_FLOOR = Decimal(40)
BELOW_FLOOR = "미도달"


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
        self.left_out: dict[int, Absence] = {}
        self.left_school: set[int] = set()  # of those left out, the ones who went before the end
        self.set_aside: set[int] = set()  # and the ones whom the teacher left out
        self.not_taking: set[int] = set()  # those who have cells here, all of them blank
        self.pending: dict[int, tuple[Part, ...]] = {}  # with the parts that they lack
        self.not_completed: set[int] = set()
        self.given: dict[int, Given] = {}
        self.transferred: set[int] = set()  # those whose given result is from another school
        self.credited: dict[tuple[int, int], Decimal] = {}  # by part and student
        self.passed_after_support = {student for student, note in notes.items() if note.result_stands}
        # The examiners' standard scores and percentiles, of those who are still ranked here by their marks.
        self.examiners_figures = {
            student: note.given for student, note in notes.items() if note.given and note.status is Status.COUNTED
        }
        self._outcomes: dict[Key, Outcome] = {}
        self.so_far = so_far(subject, cells)
        self._sort_out(cells, notes, students)
        counts = Counter(self.keys.values())
        for score, count in subject.frequencies:
            counts[score] += count
        self.unscaled: Mapping[Key, int] = counts
        if subject.ranks_standard_scores and any(counts.values()):
            counts = self._standardise(counts)
        ungraded = Counter(self.keys.get(student) for student in self.not_completed)
        self.cohort = Cohort(
            counts,
            subject.rule,
            subject.scale,
            cuts=fixed_cuts(subject),
            ungraded=ungraded,
            projected=self.so_far.projected,
        )

    def _sort_out(
        self, cells: Mapping[int, Mapping[int, Cell]], notes: Mapping[int, Note], students: Mapping[int, Student]
    ) -> None:
        parts = self.subject.parts
        columns = [cells.get(part.key, {}) for part in parts]
        crediting = Crediting(self.subject, cells)
        lacking_tie_breaks: dict[int, Key] = {}
        self.keys = plain_keys(self.subject, cells, to_come=self.so_far.to_come, noted=notes, students=students)
        plain_count = len(self.keys)
        for student in sorted(self._not_yet_placed([notes, *columns])):
            entered = [column.get(student) for column in columns]
            marks = [self._mark(crediting, part, cell, student) for part, cell in zip(parts, entered, strict=True)]
            enrolment = Enrolment(
                parts=parts,
                cells=entered,
                marks=marks,
                note=notes.get(student, NO_NOTE),
                left_school=student in students and students[student].left,
                to_come=self.so_far.to_come,
            )
            self._place(student, enrolment)
            if student in self.pending and all(part.weight == 0 for part in self.pending[student]):
                lacking_tie_breaks[student] = self._key_of(enrolment)
        self._admit_untied(lacking_tie_breaks)
        if len(self.keys) > plain_count:  # lists keep tied students in the order of entry
            self.keys = dict(sorted(self.keys.items()))

    def _not_yet_placed(self, columns: list[Mapping[int, object]]) -> set[int]:
        others: set[int] = set()
        for column in columns:
            others.update(filterfalse(self.keys.__contains__, column))
        return others

    def _place(self, student: int, enrolment: Enrolment) -> None:
        match taking_part := participation(enrolment):
            case Participation.COUNTED:
                self.keys[student] = self._key_of(enrolment)
            case Participation.NOT_COMPLETED:
                self.not_completed.add(student)
                if enrolment.has_started and not enrolment.missing_parts:
                    self.keys[student] = self._key_of(enrolment)
            case Participation.UNSETTLED:
                self.pending[student] = enrolment.missing_parts
            case Participation.NOT_TAKING if self.subject.source is Source.LIST:  # each row is someone who takes it
                self.left_out[student] = BLANK_MARK
            case Participation.NOT_TAKING:
                self.not_taking.add(student)
            case Participation.LEFT_OUT:
                self.left_out[student] = enrolment.why_left_out
                if enrolment.note.status is Status.LEFT_OUT:
                    self.set_aside.add(student)
                elif enrolment.has_left:
                    self.left_school.add(student)
            case Participation.GIVEN:
                self.given[student] = enrolment.note.given or Given()
            case Participation.TRANSFERRED:
                self.transferred.add(student)
                self.given[student] = enrolment.note.given or Given()
            case _:
                assert_never(taking_part)

    @cached_property
    def _totals(self) -> Totals:
        return Totals(self.subject)

    def _key_of(self, enrolment: Enrolment) -> Key:
        """Only a part that is to come, or that only breaks ties, may be missing here."""
        return self._totals.key([mark or Decimal(0) for mark in enrolment.marks])

    def _admit_untied(self, keys: Mapping[int, Key]) -> None:
        """A mark that only breaks ties is not needed from someone who ties with nobody."""
        if not keys:
            return
        sharing = Counter(map(score_of, [*self.keys.values(), *keys.values()]))
        tie_breaks = set(chain(*self.subject.tie_breaks)) if self.subject.grading is Grading.RANK else set()
        for student, key in keys.items():
            # Different scores can have one standard score, so nobody is sure to be untied there.
            may_tie = sharing[score_of(key)] > 1 or self.subject.ranks_standard_scores
            lacks_one = any(part.key in tie_breaks for part in self.pending[student])
            if not (may_tie and lacks_one):
                self.keys[student] = key
                del self.pending[student]

    def _mark(self, crediting: Crediting, part: Part, cell: Cell | None, student: int) -> Decimal | None:
        if isinstance(cell, CreditedMark):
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
    def kept(self) -> dict[int, Given]:
        """The given results that are this school's own."""
        return {student: given for student, given in self.given.items() if student not in self.transferred}

    @property
    def is_given(self) -> bool:
        """Whether the subject consists of finished results, with nobody to rank."""
        return bool(self.kept) and not self.cohort.size

    @cached_property
    def head_count(self) -> int:
        """Of finished results, the largest that they state."""
        if not self.is_given:
            return self.cohort.size
        stated = max(given.cohort_size or 0 for given in self.kept.values())
        return stated or len(self.kept)

    @cached_property
    def given_by_grade(self) -> dict[str, int]:
        """How many of the kept results have each grade."""
        counts = dict.fromkeys(self.cohort.labels, 0)
        for student in self.kept:
            label = self._given_outcome(student).label
            if label:
                counts[label] = counts.get(label, 0) + 1
        return counts

    @cached_property
    def members(self) -> list[int]:
        """Everyone who takes the subject, counted or not, in the order of entry."""
        others = {*self.left_out, *self.pending, *self.given, *(self.not_completed - self.keys.keys())}
        members = [*self.keys, *others]
        members.sort()
        return members

    def score(self, student: int) -> Decimal | None:
        """The student's own score or total, even where standard scores are what is ranked."""
        if student not in self.keys:
            return None
        if self.subject.ranks_standard_scores:
            return self._own_scores[student]
        return score_of(self.keys[student])

    @property
    def is_estimate(self) -> bool:
        """Part-way through a term, ranks and grades go by what has been earned, and levels by the projection."""
        return self.so_far.is_part_way and not self.is_given

    def projected(self, student: int) -> Decimal | None:
        """Once the whole term has been held, it is the total."""
        score = self.score(student)
        return None if score is None else self.so_far.projected(score)

    def raw_score(self, student: int) -> Decimal | None:
        projected = self.projected(student)
        return None if projected is None else round_half_up(projected)

    @cached_property
    def _is_small_class(self) -> bool:
        return is_small_class(self.subject, self.cohort.size)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """What each grade is shown as."""
        if self._is_small_class:
            return (NO_GRADE,) * len(self.cohort.labels)
        return self.cohort.labels

    def label_of(self, key: Key) -> str:
        return self.labels[self.cohort.places[key].grade]

    def outcome_of_key(self, key: Key) -> Outcome:
        outcome = self._outcomes.get(key)
        if outcome is None:
            outcome = self._outcomes[key] = self._work_out(key)
        return outcome

    def _work_out(self, key: Key) -> Outcome:
        place = self.cohort.places[key]
        standing = Standing(rank=place.rank, size=self.cohort.size, tied=place.tied)
        if self._is_small_class:
            return Outcome(standing=standing, label=NO_GRADE, score=score_of(key))
        by_neis = self.cohort.neis_grade(place)
        return Outcome(
            standing=standing,
            label=self.labels[place.grade],
            grade=place.grade,
            neis_label=None if by_neis == place.grade else self.labels[by_neis],
            score=score_of(key),
        )

    def outcome(self, student: int) -> Outcome | None:
        """None for a student who has no result here."""
        if student in self.not_completed:
            return Outcome(label=NO_GRADE, score=self.score(student))
        if student in self.keys:
            return self.outcome_of_key(self.keys[student])
        if student in self.given:
            return self._given_outcome(student)
        return None

    def _given_outcome(self, student: int) -> Outcome:
        given = self.given[student]
        labels = self.cohort.labels
        label = given.grade
        if not label and given.achievement in labels:
            label = given.achievement
        grade = labels.index(label) if label in labels else None
        if student in self.transferred:
            return Outcome(label=label, grade=grade)
        return Outcome(standing=given.place, label=label, grade=grade, score=given.score)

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
            raw[round_half_up(self.so_far.projected(score))] += count
        return raw

    @cached_property
    def raw_figures(self) -> tuple[str, str]:
        """The mean and deviation of the raw scores, as a report card prints them."""
        if not self._raw_scores:
            return "", ""
        statistics = Statistics(self._raw_scores)
        return str(statistics.mean()), str(statistics.deviation())

    @cached_property
    def has_achievement(self) -> bool:
        """Achievement levels are cuts on a score out of 100, and mean nothing for other scores."""
        subject = self.subject
        if subject.grading is Grading.ACHIEVEMENT:
            return True
        if subject.grading is not Grading.RANK or subject.source is Source.FREQUENCIES:
            return False
        if subject.weighted:
            return True
        return subject.parts[0].maximum in (None, 100) and max(self._scores, default=0) <= 100

    def achievement(self, student: int) -> str:
        if student in self.given:
            return self.given[student].achievement
        projected = self.projected(student)
        if projected is None or not self.has_achievement or student in self.not_completed:
            return ""
        return self.level_of(projected)

    def level_of(self, projected: Decimal) -> str:
        if self.subject.floor is not None and round_half_up(projected) < self.subject.floor:
            return BELOW_FLOOR
        return self.subject.levels.label(projected)

    @cached_property
    def achievement_shares(self) -> list[tuple[str, Decimal]]:
        """Those under the floor, and those who did not complete the subject, are inside the last level's share."""
        levels = self.subject.levels
        counts: Counter[str] = Counter()
        for raw, count in self._raw_scores.items():
            counts[levels.label(raw)] += count
        for student in self.not_completed:
            raw_score = self.raw_score(student)
            if raw_score is not None:
                counts[levels.label(raw_score)] -= 1
            counts[levels.labels[-1]] += 1
        return [(label, percent(counts[label], counts.total())) for label in levels.labels]

    @property
    def floor(self) -> Decimal:
        return USUAL_FLOOR if self.subject.floor is None else self.subject.floor

    def under(self, cut: Decimal) -> list[int]:
        """Those whose raw score is under a cut, without any who did not complete the subject."""
        found = []
        for student in self.keys:
            raw_score = self.raw_score(student)
            if raw_score is not None and raw_score < cut and student not in self.not_completed:
                found.append(student)
        return found

    @cached_property
    def under_minimum(self) -> list[int]:
        """In a common subject whose term is over, those whom the teacher must settle."""
        if not self.subject.common or self.is_estimate:
            return []
        return [student for student in self.under(self.floor) if student not in self.passed_after_support]
