"""The list of views. The menu, the toolbar, the shortcuts and the workspace are all made from it.

Each view is imported only when it is built, which keeps the start quick.
"""

from collections.abc import Callable
from typing import NamedTuple

from gradeapp.engine.grades.subject import Source
from gradeapp.i18n import _
from gradeapp.models.contest.show_control import ShowControl
from gradeapp.models.session import Session
from gradeapp.views.widgets.view import View


class ViewKind(NamedTuple):
    name: str  # as kept in the preferences
    title: Callable[[], str]
    icon: str
    build: Callable[[Session, ShowControl], View]
    has_content: Callable[[Session], bool]
    sample: str  # a file in resources/samples
    shows_contest: bool = False  # and so undo, import and export mean the contest's
    is_fullest: bool = False  # where it has content, it shows more of it than the others do
    spans_terms: bool = False  # it is the same whichever term is shown

    @property
    def is_of_one_term(self) -> bool:
        return not self.shows_contest and not self.spans_terms


def _build_ranks(session: Session, _control: ShowControl) -> View:
    from gradeapp.views.ranks.view import RanksView

    return RanksView(session)


def _build_cohort(session: Session, _control: ShowControl) -> View:
    from gradeapp.views.cohort.view import CohortView

    return CohortView(session)


def _build_students(session: Session, _control: ShowControl) -> View:
    from gradeapp.views.students.view import StudentsView

    return StudentsView(session)


def _build_live(session: Session, control: ShowControl) -> View:
    from gradeapp.views.live.view import LiveView

    return LiveView(session, control)


def _has_ranks(session: Session) -> bool:
    return any(subject.in_rank_table for subject in session.term.subjects.values())


def _has_scores(session: Session) -> bool:
    return any(subject.source is not Source.RANKS for subject in session.term.subjects.values())


def _has_records(session: Session) -> bool:
    for term in session.document.gradebook.terms.values():
        if term.students and any(subject.in_rank_table for subject in term.subjects.values()):
            return True
    return False


def _has_contest(session: Session) -> bool:
    return not session.contest.is_empty


RANKS = ViewKind(
    name="ranks",
    title=lambda: _("Rank table"),
    icon="ranks",
    build=_build_ranks,
    has_content=_has_ranks,
    sample="ranks.csv",
)
COHORT = ViewKind(
    name="cohort",
    title=lambda: _("Cohort"),
    icon="cohort",
    build=_build_cohort,
    has_content=_has_scores,
    sample="cohort.csv",
    is_fullest=True,
)
STUDENTS = ViewKind(
    name="students",
    title=lambda: _("Student records"),
    icon="students",
    build=_build_students,
    has_content=_has_records,
    sample="students.json",
    spans_terms=True,
)
LIVE = ViewKind(
    name="live",
    title=lambda: _("Live"),
    icon="live",
    build=_build_live,
    has_content=_has_contest,
    sample="contest.csv",
    shows_contest=True,
)

VIEW_KINDS = (RANKS, COHORT, STUDENTS, LIVE)


def view_named(name: str) -> ViewKind:
    """The first view, if none has that name."""
    for kind in VIEW_KINDS:
        if kind.name == name.lower():
            return kind
    return VIEW_KINDS[0]


def view_for_term(session: Session, shown: ViewKind) -> ViewKind:
    """On going to another term, the view stays unless it is empty there and another of the term's is not."""
    likely = likely_view(session, shown)
    if shown.is_of_one_term and likely.is_of_one_term:
        return likely
    return shown


def likely_view(session: Session, preferred: ViewKind) -> ViewKind:
    """The preferred view, unless it is empty and another is not."""
    if session.contest.show.audience:  # a show was cut short, and its console brings the audience window back
        return LIVE
    filled = [kind for kind in VIEW_KINDS if kind.has_content(session)]
    if preferred in filled or not filled:
        return preferred
    return max(filled, key=lambda kind: kind.is_fullest)
