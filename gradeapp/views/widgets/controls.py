"""Small widgets and layout helpers. A label made here never reads its text as markup."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from gradeapp.i18n import _
from gradeapp.models.tables import as_tool_tip
from gradeapp.views.widgets.composing import ComposingBox, finish_typing
from gradeapp.views.widgets.theme import scaled_font

T = TypeVar("T")
B = TypeVar("B", bound=QBoxLayout)
Action = tuple[str, Callable[[], object]]

_SIGNS = {"info": "i", "warning": "!", "error": "×"}

STRETCH = None
LayoutItem = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def _filled(layout: B, items: Iterable[LayoutItem], spacing: int, margin: int) -> B:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        child, stretch = item if isinstance(item, tuple) else (item, 0)
        if child is STRETCH:
            layout.addStretch(1)
        elif isinstance(child, QWidget):
            layout.addWidget(child, stretch)
        elif child is not None:
            layout.addLayout(child, stretch)
    return layout


def row(*items: LayoutItem, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: LayoutItem, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin)


def holder(layout: QLayout, kind: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("kind", kind)
    frame.setLayout(layout)
    return frame


def label(text: str = "", kind: str = "", *, wrap: bool = False, size: float = 1) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("kind", kind)
    made.setWordWrap(wrap)
    if size != 1:
        made.setFont(scaled_font(made.font(), size, bold=True))
    return made


def set_kind(widget: QWidget, kind: str) -> None:
    if widget.property("kind") != kind:
        widget.setProperty("kind", kind)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def set_shown(widget: QWidget, shown: bool) -> None:
    """For a widget that may have no parent yet, which setVisible would open as a window that takes the focus."""
    if shown and widget.parentWidget() is None:
        widget.setAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide, False)  # it appears with its parent
    else:
        widget.setVisible(shown)


def literal(text: str) -> str:
    """For a button, menu or tab, where & would mark a shortcut."""
    return text.replace("&", "&&")


def _press(act: Callable[[], object]) -> None:
    finish_typing()  # a clicked button does not take the focus on macOS, nor on the console
    act()


def button(text: str, act: Callable[[], object] | None = None, kind: str = "") -> QPushButton:
    made = QPushButton(literal(text))
    made.setProperty("kind", kind)
    made.setAutoDefault(False)
    if act:
        made.clicked.connect(lambda: _press(act))
    return made


def check_box(text: str, checked: bool) -> QCheckBox:
    made = QCheckBox(text)
    made.setChecked(checked)
    return made


def fill_menu(menu: QMenu, actions: Iterable[Action | None]) -> QMenu:
    for action in actions:
        if action is None:
            menu.addSeparator()
        else:
            title, act = action
            menu.addAction(literal(title)).triggered.connect(lambda _checked=False, act=act: _press(act))
    return menu


def menu_button(text: str, actions: Callable[[], Iterable[Action | None]]) -> QPushButton:
    made = button(text, kind="menu")
    menu = QMenu(made)

    def refill() -> None:
        menu.clear()
        fill_menu(menu, actions())

    menu.aboutToShow.connect(refill)
    made.setMenu(menu)
    return made


def pop_up(parent: QWidget, at: QPoint, actions: Iterable[Action | None]) -> None:
    menu = fill_menu(QMenu(parent), actions)
    menu.aboutToHide.connect(menu.deleteLater)
    menu.popup(at)


def field(name: str, text: str = "", *, hint: str = "", width: int = 0) -> QLineEdit:
    made = QLineEdit(text)
    made.setAccessibleName(name)
    made.setPlaceholderText(hint)
    if width:
        made.setFixedWidth(width)
    return made


def search_field(name: str, search: Callable[[str], object]) -> QLineEdit:
    made = ComposingBox()
    made.setAccessibleName(name)
    made.setPlaceholderText(name)
    made.setMaximumWidth(200)
    made.setMinimumWidth(120)
    made.so_far_changed.connect(search)
    return made


class _Form(QFormLayout):
    def __init__(self) -> None:
        super().__init__()
        self._ever_hidden: set[int | QWidget | QLayout] = set()

    def setRowVisible(self, row: int | QWidget | QLayout, visible: bool) -> None:
        """Showing a row that was never hidden would open its widgets as windows, while the form has no parent."""
        if not visible:
            self._ever_hidden.add(row)
        if row in self._ever_hidden:
            super().setRowVisible(row, visible)


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    layout = _Form()
    layout.setSpacing(8)
    layout.setHorizontalSpacing(14)
    for title, control in rows:
        layout.addRow(label(title), control)
    return layout


class ElidedLabel(QLabel):
    """One line that gives way to its neighbours, for text of any length."""

    def __init__(self, size: float = 1, kind: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("kind", kind)
        if size != 1:
            self.setFont(scaled_font(self.font(), size, bold=True))

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text)
            self.setToolTip(as_tool_tip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
            painter.drawText(self.rect(), self.alignment(), text)


class Choice(QComboBox, Generic[T]):
    """A combo box of Python values. `chosen` is for the user's choices only."""

    chosen = Signal(object)

    def __init__(self, name: str, options: Iterable[tuple[str, T]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaxVisibleItems(26)
        self._values: list[T] = []
        self.set_options(options)
        self.activated.connect(self._tell)

    def _tell(self, at: int) -> None:
        self.chosen.emit(self._values[at])

    def set_options(self, options: Iterable[tuple[str, T]]) -> None:
        pairs = list(options)
        if pairs != [(self.itemText(at), value) for at, value in enumerate(self._values)]:
            self.clear()
            self._values = [value for _text, value in pairs]
            self.addItems([text for text, _value in pairs])

    def value(self) -> T:
        return self._values[self.currentIndex()]

    def set_value(self, value: object) -> None:
        matches = (at for at, own in enumerate(self._values) if own == value)
        self.setCurrentIndex(next(matches, -1))

    def choose(self, value: T) -> None:
        """As the user would."""
        self.set_value(value)
        self.activated.emit(self.currentIndex())


class Banner(QFrame):
    """A message in place, beside its cause, with what can be done about it. Hidden while it has none."""

    def __init__(self) -> None:
        super().__init__()
        self._sign = label(size=1.05)
        self._text = label(wrap=True)
        self._buttons = row(spacing=6)
        self._said: object = None
        self._acts: list[Callable[[], object]] = []
        self.setLayout(row(self._sign, (self._text, 1), self._buttons))
        self._buttons.setContentsMargins(0, 0, 0, 0)
        self.setContentsMargins(10, 4, 6, 4)
        self._text.setMinimumHeight(24)
        self._text.setMinimumWidth(50)  # or its longest word, which may be a long name, would widen the window
        self.hide()

    def text(self) -> str:
        return self._text.text()

    def _press(self, at: int) -> None:
        self._acts[at]()

    def _show_buttons(self, titles: Sequence[str]) -> None:
        while (item := self._buttons.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()
        for at, title in enumerate(titles):
            self._buttons.addWidget(button(title, partial(self._press, at)))

    def say(self, text: str, kind: str = "info", actions: Sequence[Action] = (), *, closable: bool = False) -> None:
        if not text:
            actions = ()
        elif closable:
            actions = [*actions, (_("Dismiss"), self.clear)]
        # The same words keep their buttons, which then do the newest acts.
        self._acts = [act for _title, act in actions]
        titles = [title for title, _act in actions]
        said = (text, kind, titles)
        if said == self._said:
            return
        self._said = said
        self._show_buttons(titles)
        self._sign.setText(_SIGNS[kind])
        self._text.setText(text)
        self.setAccessibleName(text)
        set_kind(self, kind)
        set_shown(self, bool(text))

    def complain(self, text: str) -> None:
        self.say(text, "error", closable=True)

    def clear(self) -> None:
        self.say("")
