"""Who counts in a subject's head-count."""

from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from gradeapp.engine.grades.absences import BLANK_MARK, Absence
from gradeapp.engine.grades.marks import Cell, CreditedMark
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.grades.subject import Part
from gradeapp.engine.grades.typed_ranks import parse_standing, split_rank_beside
from gradeapp.engine.numbers import parse_number
from gradeapp.errors import InputError


class Status(StrEnum):
    """What the teacher has decided."""

    COUNTED = "counted"
    LEFT_OUT = "left-out"
    NOT_COMPLETED = "not-completed"
    TRANSFERRED = "transferred"
    GIVEN = "given"  # a finished result, worked out in a cohort of which the term has only a part


class Given(NamedTuple):
    """A finished result from a file or from another school, printed as it was written."""

    raw_score: str = ""
    mean: str = ""
    deviation: str = ""
    achievement: str = ""
    standing: str = ""  # such as 4(15)/532
    grade: str = ""
    total: str = ""
    head_count: str = ""  # needed only where the standing does not hold it
    shares: str = ""  # of the cohort at each achievement level
    standard_score: str = ""
    percentile: str = ""

    @property
    def score(self) -> Decimal | None:
        """The total, or else the raw score."""
        try:
            return parse_number(self.total or self.raw_score)
        except InputError:
            return None

    @property
    def cohort_size(self) -> int | None:
        pieces = split_rank_beside(self.standing, tied="", head_count=self.head_count)
        return pieces.size

    @property
    def place(self) -> Standing | None:
        """None without a rank that fits a head-count."""
        try:
            return parse_standing(self.standing, self.cohort_size)
        except InputError:
            return None


@dataclass(frozen=True)
class Note:
    """A student's special standing in one subject."""

    status: Status = Status.COUNTED
    remark: str = ""
    given: Given | None = None
    result_stands: bool = False  # under the floor, but passed after 보충지도


NO_NOTE = Note()


class Participation(Enum):
    COUNTED = auto()
    NOT_COMPLETED = auto()  # counts, but gets no grade
    UNSETTLED = auto()  # has some parts and lacks others
    NOT_TAKING = auto()
    LEFT_OUT = auto()
    TRANSFERRED = auto()
    GIVEN = auto()


@dataclass(frozen=True)
class Enrolment:
    """One student in one subject. `cells` and `marks` have an item for each part; credited marks are worked out."""

    parts: tuple[Part, ...]
    cells: list[Cell | None]
    marks: list[Decimal | None]
    note: Note
    left_school: bool
    to_come: tuple[Part, ...] = ()

    @property
    def absences(self) -> list[Absence]:
        """Those with a reason."""
        return [cell for cell in self.cells if isinstance(cell, Absence) and cell.reason]

    @property
    def missing_parts(self) -> tuple[Part, ...]:
        """Of those that have been held."""
        return tuple(part for part in self._parts_without_a_mark if part not in self.to_come)

    @property
    def _parts_without_a_mark(self) -> list[Part]:
        return [part for part, mark in zip(self.parts, self.marks, strict=True) if mark is None]

    @property
    def has_every_weighted_mark(self) -> bool:
        return all(part.weight == 0 for part in self._parts_without_a_mark)

    @property
    def has_only_blanks(self) -> bool:
        return all(cell is None or cell == BLANK_MARK for cell in self.cells)

    @property
    def has_started(self) -> bool:
        """A mark that only breaks ties is no start."""
        for part, cell in zip(self.parts, self.cells, strict=True):
            if part.weight != 0 and isinstance(cell, Decimal | CreditedMark):
                return True
        return False

    @property
    def has_left(self) -> bool:
        return self.left_school or any(absence.is_leaving for absence in self.absences)

    @property
    def did_not_complete(self) -> bool:
        return self.note.status is Status.NOT_COMPLETED or any(absence.is_not_completed for absence in self.absences)

    @property
    def why_left_out(self) -> Absence:
        absences = self.absences
        if self.note.status is Status.LEFT_OUT:
            foremost = [Absence(self.note.remark)] if self.note.remark else []
        else:
            foremost = [absence for absence in absences if absence.is_leaving]
        return next(iter(foremost + absences), BLANK_MARK)


def participation(enrolment: Enrolment) -> Participation:
    if enrolment.note.status is Status.TRANSFERRED:
        return Participation.TRANSFERRED
    if enrolment.note.status is Status.GIVEN:
        return Participation.GIVEN
    if enrolment.note.status is Status.LEFT_OUT:
        return Participation.LEFT_OUT
    if enrolment.did_not_complete:
        return Participation.NOT_COMPLETED
    if enrolment.has_only_blanks:
        return Participation.NOT_TAKING
    if not enrolment.has_started:
        return Participation.LEFT_OUT
    if enrolment.has_left:
        return Participation.COUNTED if enrolment.has_every_weighted_mark else Participation.LEFT_OUT
    if enrolment.missing_parts:
        return Participation.UNSETTLED
    return Participation.COUNTED
