"""The three views of one document. Each is built when it is first shown, which keeps the start quick."""

from enum import IntEnum

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from gradeapp.engine.grades.subject import Source
from gradeapp.models.contest.show_control import ShowControl
from gradeapp.models.session import Session
from gradeapp.views.widgets.view import View


class ViewName(IntEnum):
    RANKS = 0
    COHORT = 1
    LIVE = 2


def likely_page(session: Session, preferred: ViewName) -> ViewName:
    """The preferred page, unless it is empty and another is not."""
    subjects = session.term.subjects.values()
    filled = {
        ViewName.COHORT: any(subject.source is not Source.RANKS for subject in subjects),
        ViewName.RANKS: any(subject.in_rank_table for subject in subjects),
        ViewName.LIVE: not session.contest.is_empty,
    }
    return preferred if filled[preferred] else next((page for page, has in filled.items() if has), preferred)


class Workspace(QStackedWidget):
    page_changed = Signal()
    import_wanted = Signal()
    paste_wanted = Signal()
    sample_wanted = Signal()

    def __init__(self, session: Session, control: ShowControl) -> None:
        super().__init__()
        self._session, self._control = session, control
        self.views: dict[ViewName, View] = {}
        self.page = ViewName.RANKS

    @property
    def view(self) -> View:
        return self.views[self.page]

    def _build(self, page: ViewName) -> View:
        if page is ViewName.RANKS:
            from gradeapp.views.ranks.view import RanksView

            return RanksView(self._session)
        if page is ViewName.COHORT:
            from gradeapp.views.cohort.view import CohortView

            return CohortView(self._session)
        from gradeapp.views.live.view import LiveView

        return LiveView(self._session, self._control)

    def show_page(self, page: ViewName) -> None:
        if page not in self.views:
            view = self.views[page] = self._build(page)
            view.import_wanted.connect(self.import_wanted)
            view.paste_wanted.connect(self.paste_wanted)
            view.sample_wanted.connect(self.sample_wanted)
            self.addWidget(view)
        self.page = page
        self.setCurrentWidget(self.view)
        self.view.take_focus()
        self.page_changed.emit()
