"""What the print dialog needs to know of a kind of page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gradeapp.engine.grades.term import Term
from gradeapp.reports.pages.blocks import Paper

# Each is made only when its turn comes, so a year of cards costs no more memory than one.
Papers = Sequence[Callable[[], Paper]]


class ChosenResult(NamedTuple):
    subject: int
    student: int


@dataclass(frozen=True)
class Material:
    """What there is to print from."""

    term: Term
    students: Sequence[int]  # by class and number
    chosen_result: ChosenResult | None = None


class Selection(NamedTuple):
    """One answer to “for whom?”. The kind of page says what the keys are of."""

    label: str
    keys: Sequence[int]


@dataclass(frozen=True)
class PageKind:
    title: Callable[[], str]
    is_offered: Callable[[Material], bool]
    scopes: Callable[[Material], list[Selection]]
    papers: Callable[[Material, Sequence[int]], Papers]  # for the keys of a scope
