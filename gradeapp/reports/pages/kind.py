"""What the print dialog needs to know of a kind of page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.paperwork import Paperwork
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.year_group import YearGroup
from gradeapp.progress import Progress, unwatched
from gradeapp.reports.pages.blocks import Paper

# Each is made only when its turn comes, so a year of cards costs no more memory than one.
Papers = Sequence[Callable[[], Paper]]


class ChosenResult(NamedTuple):
    subject: int
    student: int


class Setting(Enum):
    """What only some kinds of page ask for."""

    SUBJECT = auto()
    MARKS = auto()
    RANKS = auto()
    EXAM = auto()
    DATE = auto()
    MESSAGE = auto()
    NOTE = auto()  # for a kind with one paper for each student
    HOMEROOMS = auto()
    TEACHERS_NOTES = auto()


@dataclass(frozen=True)
class Records:
    """What the pages that span every term print from."""

    gradebook: Gradebook
    year_group: Callable[[], YearGroup]  # asked for only by a page that needs it, since it takes long
    in_seat_order: Callable[[Term], Sequence[int]]
    selected: int | None = None
    is_private: bool = False  # someone is looking on, so only the selected student is offered


@dataclass(frozen=True)
class Material:
    """What there is to print from."""

    term: Term
    students: Sequence[int]  # by class and number
    chosen_result: ChosenResult | None = None
    paperwork: Paperwork = field(default_factory=Paperwork)
    subject: int | None = None  # None is every subject
    part_name: str = ""  # of one exam; empty is all the marks so far
    with_ranks: bool = False
    with_teachers_notes: bool = False
    records: Records | None = None
    progress: Progress = unwatched  # of finding the cards that are out of date


class Selection(NamedTuple):
    """One answer to “for whom?”. The kind of page says what the keys are of."""

    label: str
    keys: Sequence[int]


@dataclass(frozen=True)
class PageKind:
    key: str
    title: Callable[[], str]
    is_offered: Callable[[Material], bool]
    scopes: Callable[[Material], list[Selection]]
    papers: Callable[[Material, Sequence[int]], Papers]  # for the keys of a scope
    settings: tuple[Setting, ...] = ()
