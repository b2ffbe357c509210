"""The middle of the window: the document that is open, its views, and the banner above them."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEventLoop, QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from gradeapp.document.document import Document
from gradeapp.i18n import _
from gradeapp.models.contest.show_control import ShowControl
from gradeapp.models.garbage import collect_all_garbage
from gradeapp.models.grading import marks_in
from gradeapp.models.session import Session, is_long
from gradeapp.views.closing.stage_bar import StageBar
from gradeapp.views.widgets.controls import Banner, column
from gradeapp.views.widgets.dialogs import ask, banner_in_front, run_long
from gradeapp.views.widgets.removal_notice import RemovalNotice
from gradeapp.views.widgets.view import View
from gradeapp.views.window.view_kinds import ViewKind, likely_view, view_for_term
from gradeapp.views.window.workspace import Workspace

_PAINTED_MILLISECONDS = 400  # by then a new document is on the screen


class TypingTrouble(NamedTuple):
    text: str
    is_over_limit: bool  # so no other file would take it either


class Desk(QWidget):
    """Its session and workspace are replaced with the document. Its signals last, so connect to those."""

    changed = Signal()  # the document, what it holds, or the view that is shown
    document_replaced = Signal()
    told = Signal(str)
    save_failed = Signal(str)
    import_wanted = Signal()
    paste_wanted = Signal()
    table_pasted = Signal(object)
    sample_wanted = Signal()
    print_wanted = Signal()
    export_wanted = Signal()
    unsettled_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.banner = Banner()
        self.stage_bar = StageBar()
        self.changed.connect(self._show_stage)
        self._column = column(self.banner, self.stage_bar, spacing=0)
        self.setLayout(self._column)

    @property
    def document(self) -> Document:
        return self.session.document

    @property
    def is_on_air(self) -> bool:
        return bool(self.control.viewers) or self.workspace.has_audience

    def tell(self, text: str) -> None:
        """A passing remark. Trouble goes to the banner."""
        self.told.emit(text)

    def enter_typing(self) -> TypingTrouble | None:
        """Says why what is being typed could not be saved, if it could not. The banner says so too."""
        troubles: list[TypingTrouble] = []
        listening = [
            self.session.failed.connect(lambda text: troubles.append(TypingTrouble(text, is_over_limit=False))),
            self.session.over_limit.connect(lambda text: troubles.append(TypingTrouble(text, is_over_limit=True))),
        ]
        try:
            self.workspace.finish_editing()
        finally:
            for connection in listening:
                QObject.disconnect(connection)
        return next(iter(troubles), None)

    def lay_out(self, document: Document, preferred: ViewKind) -> None:
        """Puts a document on an empty desk."""
        self.session = Session(document, lambda text, work: run_long(self, text, work), self)
        self.session.confirm = lambda doubts: ask(QApplication.activeWindow() or self, doubts, _("Go ahead anyway"))
        self.control = ShowControl(self.session)
        self.stage_bar.follow(self.session)
        RemovalNotice(self.session, self.session, self.banner)
        self.session.failed.connect(self.save_failed)
        self.session.over_limit.connect(lambda text: banner_in_front(self.banner).complain(text))
        self.session.table_pasted.connect(self.table_pasted)
        self.session.unsettled_wanted.connect(self.unsettled_wanted)
        self.session.term_changed.connect(self.changed)
        self.session.other_term_shown.connect(self._show_other_term)
        self.session.counselling_changed.connect(self.changed)
        self.session.contest_changed.connect(self.changed)
        self.document_replaced.emit()
        self.session.grade(self.session.term)
        self._build_views(likely_view(self.session, preferred))

    def clear(self) -> None:
        """Leaves the document open, with nothing looking at it."""
        self._remove_views()
        self.control.close()
        self.session.close()
        self.session.deleteLater()

    def set_document(self, document: Document, between: Callable[[], object] | None = None) -> None:
        """`between` runs while no view is looking at the document."""
        self.clear()
        if self.document is not document:
            self.document.close()
        if between:
            between()
        self.banner.clear()
        self.tell("")
        self.lay_out(document, self.workspace.kind)
        QTimer.singleShot(_PAINTED_MILLISECONDS, self, collect_all_garbage)

    def rebuild_views(self, between: Callable[[], object]) -> None:
        """`between` runs while there are no views."""
        self._remove_views()
        between()
        self._build_views(self.workspace.kind)

    def show_term(self, key: int) -> None:
        self.workspace.finish_editing()
        if self.session.grade(self.document.gradebook.terms[key]):
            self.session.show_term(key)
        else:
            self.changed.emit()  # takes back the choice

    def _show_stage(self) -> None:
        if self.workspace.kind.shows_contest or self.workspace.is_private:
            self.stage_bar.clear()
        else:
            self.stage_bar.show_stage()

    def _show_banner(self) -> None:
        """What it says waits while someone is looking on."""
        self.banner.setVisible(bool(self.banner.text()) and not self.workspace.is_private)

    def _show_other_term(self) -> None:
        self.workspace.drop_views_of_the_term()
        self.workspace.show_view(view_for_term(self.session, self.workspace.kind))

    def _give_the_window_a_turn(self) -> None:
        """As while a task runs, keys and clicks wait, and the document is left alone."""
        self.session.busy = True
        try:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        finally:
            self.session.busy = False

    def _build_view(self, kind: ViewKind) -> View:
        """For a large term, building it is a pause of its own, apart from clearing the desk and from painting."""
        term = self.session.term
        marks = sum(marks_in(term, key) for key in term.subjects)
        takes_turns = self.isVisible() and kind.is_of_one_term and is_long(marks)
        if takes_turns:
            self._give_the_window_a_turn()
        view = kind.build(self.session, self.control)
        if takes_turns:
            self._give_the_window_a_turn()
        return view

    def _build_views(self, shown: ViewKind) -> None:
        view = self._build_view(shown)
        self.workspace = Workspace(self.session, self.control)
        self._column.addWidget(self.workspace, 1)
        self.workspace.view_changed.connect(self.changed)
        self.workspace.view_changed.connect(self._show_banner)
        self.workspace.import_wanted.connect(self.import_wanted)
        self.workspace.paste_wanted.connect(self.paste_wanted)
        self.workspace.sample_wanted.connect(self.sample_wanted)
        self.workspace.print_wanted.connect(self.print_wanted)
        self.workspace.export_wanted.connect(self.export_wanted)
        self.workspace.add_view(shown, view)
        self.workspace.show_view(shown)

    def _remove_views(self) -> None:
        self.workspace.shut_down()
        self._column.removeWidget(self.workspace)
        self.workspace.hide()
        self.workspace.deleteLater()
