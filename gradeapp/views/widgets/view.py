"""What the main window expects of each of its views."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QWidget

from gradeapp.engine.grades.scales import Cuts, Scale
from gradeapp.models.session import Session
from gradeapp.views.widgets.controls import STRETCH, LayoutItem, column, holder, label, row


@dataclass(frozen=True)
class StudentInView:
    """Whose page is on the screen, and how."""

    person: int | None = None
    scale: Scale | Cuts | None = None
    is_private: bool = False


class View(QWidget):
    import_wanted = Signal()
    paste_wanted = Signal()
    sample_wanted = Signal()
    print_wanted = Signal()
    export_wanted = Signal()
    privacy_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    def take_focus(self) -> None:
        raise NotImplementedError

    def start_search(self) -> None:
        raise NotImplementedError

    def student_in_view(self) -> StudentInView | None:
        """None for a view that shows no student's page."""
        return None

    def current_subject(self) -> int | None:
        return None

    @property
    def has_audience(self) -> bool:
        return False

    @property
    def is_private(self) -> bool:
        """A student or a parent is looking on, so the window must show nothing of anyone else."""
        return False

    def repeat(self, text: str, kind: str) -> None:
        """What the main window has just said, for a view with a window of its own that may cover it."""

    def shut_down(self) -> None:
        """Stop whatever would outlive the view."""


class TypingArea(QWidget):
    """It saves after a pause in the typing, and at once when the window is about to do anything else."""

    def finish_editing(self) -> None:
        raise NotImplementedError


def invitation(title: str, text: str, rows: Sequence[LayoutItem], kind: str = "card") -> QLayout:
    """The middle of an empty view: what it is for, and the ways to start."""
    heading = label(title, size=1.6, wrap=True)
    words = label(text, "muted", wrap=True)
    for centred in (heading, words):
        centred.setAlignment(Qt.AlignmentFlag.AlignCenter)
    card = holder(column(heading, words, *rows, spacing=16, margin=36), kind)
    card.setMaximumWidth(680)
    return column(STRETCH, row(STRETCH, (card, 6), STRETCH), STRETCH)
