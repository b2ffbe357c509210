"""What the pages of the Awards dialog share: a fault is shown on its page, and marks its cause."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gradeapp.errors import InputError
from gradeapp.views.widgets.controls import Banner, LayoutItem, column, set_kind

T = TypeVar("T")


class FieldError(InputError):
    def __init__(self, message: str, control: QWidget) -> None:
        super().__init__(message)
        self.control = control


@contextmanager
def blamed_on(control: QWidget, place: str = "") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        message = f"{place}: {error}" if place else str(error)
        raise FieldError(message, control) from None


class RulesPage(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.problem = Banner()
        self._cause: QWidget | None = None

    def lay_out(self, *items: LayoutItem) -> None:
        layout = column(*items, self.problem)
        layout.setContentsMargins(0, 10, 0, 0)
        self.setLayout(layout)

    def tell_change(self) -> None:
        self.changed.emit()

    def checked(self, read: Callable[[], T]) -> T | None:
        """What `read` gives, or None while the page shows why it gives nothing."""
        try:
            value = read()
        except InputError as error:
            self.problem.say(str(error), "error")
            self._mark(error.control if isinstance(error, FieldError) else None)
            return None
        self.problem.clear()
        self._mark(None)
        return value

    def _mark(self, cause: QWidget | None) -> None:
        if self._cause is not None and self._cause is not cause:
            set_kind(self._cause, "")
        self._cause = cause
        if cause is not None:
            set_kind(cause, "error")

    def go_to_problem(self) -> None:
        if self._cause is not None:
            self._cause.setFocus()
