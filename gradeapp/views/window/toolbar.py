"""The toolbar: the views, a passing notice, and the few actions that matter."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QWidget, QWidgetAction

from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.i18n import _
from gradeapp.views.widgets.controls import Choice, ElidedLabel, holder, row
from gradeapp.wording.terms import term_label

_NOTICE_MILLISECONDS = 6000


class Notice(ElidedLabel):
    """Words for a few seconds. A banner that came and went would move things under the pointer."""

    def __init__(self) -> None:
        super().__init__(kind="notice")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._timer = QTimer(self, singleShot=True, interval=_NOTICE_MILLISECONDS)
        self._timer.timeout.connect(self._end)

    def tell(self, text: str) -> None:
        self.setText(text)
        self._timer.start()

    def _end(self) -> None:
        self.setText("")


class TermChooser(QWidgetAction):
    """Whoever has one term never meets it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.choice: Choice[int] = Choice(_("Term"))
        self.choice.setMaximumWidth(240)
        self.setDefaultWidget(holder(row(self.choice, margin=2)))

    def show_terms(self, gradebook: Gradebook, shown: int, *, wanted: bool) -> None:
        self.choice.set_options((term_label(gradebook, key), key) for key in gradebook.terms)
        self.choice.set_value(shown)
        self.setVisible(wanted and len(gradebook.terms) > 1)


def make_toolbar(
    *,
    views: Iterable[QAction],
    terms: TermChooser,
    notice: Notice,
    icons_only: Iterable[QAction],
    labelled: list[QAction],
) -> QToolBar:
    bar = QToolBar(_("Toolbar"), movable=False, iconSize=QSize(18, 18))
    bar.setObjectName("toolbar")
    bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    bar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
    for overflow in bar.findChildren(QToolButton):  # Qt's own, which shows on a narrow screen
        overflow.setAccessibleName(_("More"))
    for action in views:
        bar.addAction(action)
        bar.widgetForAction(action).setProperty("kind", "view")
    terms.setParent(bar)
    bar.addAction(terms)
    space = holder(row((notice, 1), margin=4))
    space.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    bar.addWidget(space)
    for action in icons_only:
        bar.addAction(action)
        button = bar.widgetForAction(action)
        assert isinstance(button, QToolButton)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
    bar.addSeparator()
    bar.addActions(labelled)
    return bar
