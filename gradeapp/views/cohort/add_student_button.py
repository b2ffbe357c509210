"""The way from those who take a subject to the rest of the roster, and back."""

from PySide6.QtWidgets import QPushButton

from gradeapp.engine.grades.enrolling import enrol_nameless
from gradeapp.engine.grades.subject import Source
from gradeapp.i18n import _
from gradeapp.models.grades.score_list import ScoreList
from gradeapp.views.widgets.table_view import TableView


class AddStudentButton(QPushButton):
    def __init__(self, table: ScoreList, table_view: TableView) -> None:
        super().__init__()
        self._table = table
        self._table_view = table_view
        self.setAutoDefault(False)
        self.clicked.connect(self._act)
        table.modelReset.connect(self._refresh)
        table.session.term_changed.connect(self._refresh)
        self._refresh()

    @property
    def _would_hide(self) -> bool:
        table = self._table
        return table.lists_everyone and 0 < len(table.results.members) < len(table.order)

    def _refresh(self) -> None:
        if self._would_hide:
            self.setText(_("Hide the rest"))
            self.setToolTip(_("List only those who take the subject."))
        else:
            self.setText(_("Add student"))
            self.setToolTip("")

    def _act(self) -> None:
        self._table_view.finish_editing()
        if self._table.results.subject.source is Source.LIST:
            self._add_nameless_row()
        elif self._would_hide:
            self._table.list_everyone(False)
        else:
            self._list_the_rest()
        self._table_view.setFocus()

    def _add_nameless_row(self) -> None:
        table = self._table
        if table.session.edit(enrol_nameless(table.term, table.key)):
            self._table_view.go_to(table.row_total() - 1, 0)

    def _list_the_rest(self) -> None:
        """The cursor goes to the first who could join, or else to the spare row."""
        table = self._table
        table.list_everyone(True)
        for row, student in enumerate(table.keys):
            if not table.takes_it(student):
                self._table_view.go_to(row, len(table.fields))
                return
        self._table_view.go_to(len(table.keys), table.fields.index("name"))
