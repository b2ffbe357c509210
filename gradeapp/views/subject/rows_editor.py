"""A short list of records, each a row of fields that can be added and removed."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtWidgets import QGridLayout, QScrollArea, QWidget

from gradeapp.i18n import _
from gradeapp.views.widgets.controls import STRETCH, button, column, holder, label

T = TypeVar("T")


class RowsEditor(QScrollArea, Generic[T]):
    """`widgets_of` gives the fields that a record shows."""

    def __init__(
        self,
        name: str,
        titles: Sequence[str],
        widgets_of: Callable[[T], Sequence[QWidget]],
        changed: Callable[[], object] | None = None,
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setWidgetResizable(True)
        self.records: list[T] = []
        self._widgets_of = widgets_of
        self._changed = changed
        self._used_rows = 0
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(5)
        self.titles = [label(title, "muted") for title in titles]
        for at, title in enumerate(self.titles):
            self._grid.addWidget(title, 0, at)
        self.setWidget(holder(column(self._grid, STRETCH)))
        self._widgets: dict[int, list[QWidget]] = {}  # by the identity of their record

    def add(self, record: T) -> None:
        remover = button("×", lambda: self.remove(record))
        remover.setAccessibleName(_("Remove"))
        remover.setFixedWidth(34)
        self.records.append(record)
        widgets = [*self._widgets_of(record), remover]
        self._widgets[id(record)] = widgets
        self._used_rows += 1
        for position, widget in enumerate(widgets):
            self._grid.addWidget(widget, self._used_rows, position)
        if self._changed:
            self._changed()

    def remove(self, record: T) -> None:
        self.records = [other for other in self.records if other is not record]
        for widget in self._widgets.pop(id(record)):
            self._grid.removeWidget(widget)
            widget.hide()
            widget.deleteLater()
        if self._changed:
            self._changed()

    def clear(self) -> None:
        for record in self.records.copy():
            self.remove(record)
