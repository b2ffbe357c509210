"""The views of one document. Each is built when it is first shown."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QStackedWidget

from gradeapp.models.contest.show_control import ShowControl
from gradeapp.models.session import Session
from gradeapp.views.widgets.composing import finish_composing
from gradeapp.views.widgets.view import TypingArea, View
from gradeapp.views.window.view_kinds import VIEW_KINDS, ViewKind


class Workspace(QStackedWidget):
    view_changed = Signal()
    import_wanted = Signal()
    paste_wanted = Signal()
    sample_wanted = Signal()
    print_wanted = Signal()
    export_wanted = Signal()

    def __init__(self, session: Session, control: ShowControl) -> None:
        super().__init__()
        self._session = session
        self._control = control
        self._views: dict[ViewKind, View] = {}
        self.kind = VIEW_KINDS[0]

    @property
    def view(self) -> View:
        return self._views[self.kind]

    @property
    def has_audience(self) -> bool:
        return any(view.has_audience for view in self._views.values())

    @property
    def is_private(self) -> bool:
        return any(view.is_private for view in self._views.values())

    def add_view(self, kind: ViewKind, view: View) -> None:
        view.import_wanted.connect(self.import_wanted)
        view.paste_wanted.connect(self.paste_wanted)
        view.sample_wanted.connect(self.sample_wanted)
        view.print_wanted.connect(self.print_wanted)
        view.export_wanted.connect(self.export_wanted)
        view.privacy_changed.connect(self.view_changed)
        self._views[kind] = view
        self.addWidget(view)

    def show_view(self, kind: ViewKind) -> None:
        if kind not in self._views:
            self.add_view(kind, kind.build(self._session, self._control))
        self.kind = kind
        self.setCurrentWidget(self.view)
        self.view.take_focus()
        self.view_changed.emit()

    def drop_views_of_the_term(self) -> None:
        """The others stay, and with them any show or counselling. Follow this with `show_view`."""
        for kind in [kind for kind in self._views if kind.is_of_one_term]:
            view = self._views.pop(kind)
            # Until it is deleted it would hear of changes to a term that it does not know.
            for part in (view, *view.findChildren(QObject)):
                self._session.disconnect(part)
            self.removeWidget(view)
            view.deleteLater()

    def finish_editing(self) -> None:
        """Enters what is being typed into a cell or a note."""
        from gradeapp.views.widgets.table_view import TableView  # an empty window starts without it

        finish_composing()
        for table_view in self.findChildren(TableView):
            table_view.finish_editing()
        for area in self.findChildren(TypingArea):
            area.finish_editing()

    def shut_down(self) -> None:
        self.finish_editing()
        for view in self._views.values():
            view.shut_down()
