"""A list of findings that can be copied or saved."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from gradeapp.i18n import _
from gradeapp.models.tables import CellLook, FixedTable
from gradeapp.reports.columns import Value
from gradeapp.reports.listing import Listing, figure_or_text
from gradeapp.views.widgets.controls import Banner, LayoutItem, button, column, label, row
from gradeapp.views.widgets.dialogs import pick_target, shown_in, table_kinds
from gradeapp.views.widgets.table_view import TableView


class FindingsPanel(QWidget):
    def __init__(self, name: str, *controls: LayoutItem) -> None:
        super().__init__()
        self._name = name
        self.table = FixedTable()
        self.words = label(kind="muted", wrap=True)
        self.banner = Banner()
        self.table_view = TableView(name, self.table)
        self.table_view.horizontalHeader().setStretchLastSection(True)
        top = row(*controls, (self.words, 1), button(_("Save…"), self.save))
        self.setLayout(column(top, self.banner, (self.table_view, 1)))
        self.setContentsMargins(0, 8, 0, 0)

    def show_rows(
        self, words: str, titles: Sequence[str], rows: Sequence[Sequence[CellLook | str]], right: Sequence[int] = ()
    ) -> None:
        self.words.setText(words)
        if len(titles) - 1 in right:
            titles = [*titles, ""]  # a blank column takes the stretch, so that figures stay near their row
        self.table.show(titles, [[*cells, ""] for cells in rows], right)
        self.table_view.fit_columns(most=320)

    def _value(self, at: int, column: int) -> Value:
        text = self.table.copy_text(at, column)
        return figure_or_text(text) if self.table.right_aligned(column) else text

    def save(self) -> None:
        from gradeapp.reports.gradebook_files import export_listing

        titles = [title for title in self.table.titles if title]
        rows = [[self._value(at, column) for column in range(len(titles))] for at in range(self.table.row_total())]
        with shown_in(self.banner):
            if path := pick_target(self, self._name, self._name, table_kinds()):
                listing = Listing.of(titles, [*rows, [], [self.words.text()]])
                export_listing(path, self._name, listing)
