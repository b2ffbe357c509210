"""The manual's window: its contents or what a search found at the side, and a page."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from gradeapp.i18n import _, language
from gradeapp.views.manual.page_view import PageView
from gradeapp.views.manual.pages import Place, contents, search, sections_of, words_of
from gradeapp.views.widgets.controls import button, column, field, holder, label, row
from gradeapp.views.widgets.theme import scaled_font

_SIDE_WIDTH = 270
_INDENT = "\N{EM SPACE}"


class _Visit(NamedTuple):
    place: Place
    position: int  # how far it had been read


class ManualWindow(QWidget):
    def __init__(self) -> None:
        # It has no parent, so a dialog that blocks the main window does not block it.
        super().__init__()
        self.setWindowTitle(_("GradeApp manual"))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.place: Place | None = None
        self._visits: list[_Visit] = []
        self._listed: list[Place] = []
        self.back = button(_("Go back"), self._go_back)
        self.search = field(_("Search the manual"), hint=_("Search the manual"))
        self.nothing_found = label(_("No section has all of these words."), "muted", wrap=True)
        self.side = QListWidget()
        self.side.setWordWrap(True)
        self.side.setAccessibleName(_("Contents"))
        self.side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view = PageView()
        side = holder(column(self.search, self.nothing_found, (self.side, 1), self.back))
        side.setFixedWidth(_SIDE_WIDTH)
        self.setLayout(row(side, (self.view, 1), spacing=12, margin=12))
        self.setMinimumSize(680, 400)
        self.search.textChanged.connect(self._follow_search)
        self.search.returnPressed.connect(self._open_first_found)
        self.side.itemClicked.connect(self._open_item)
        self.side.itemActivated.connect(self._open_item)
        self.view.link_followed.connect(self.go_to)
        QShortcut(QKeySequence.StandardKey.Find, self, self._start_search)
        QShortcut(QKeySequence.StandardKey.Back, self, self.back.click)
        QShortcut(QKeySequence.StandardKey.Close, self, self.close)
        QShortcut(QKeySequence.StandardKey.Cancel, self, self.close)

    def open_at(self, place: Place) -> None:
        self.search.clear()
        self.go_to(place)
        self.view.setFocus()

    def go_to(self, place: Place) -> None:
        if self.place is not None and self.place != place:
            self._visits.append(_Visit(self.place, self.view.position))
        self._show(place)
        self.view.scroll_to(self.view.start_of(place))

    def _go_back(self) -> None:
        visit = self._visits.pop()
        self._show(visit.place)
        self.view.scroll_to(visit.position)

    def _show(self, place: Place) -> None:
        if place.page != self.view.page:
            self.view.show_page(place.page)
        self.place = place
        self.back.setEnabled(bool(self._visits))
        self._follow_search()

    def _follow_search(self) -> None:
        words = words_of(self.search.text())
        self.view.highlight(words)
        self._fill_side(self._found() if words else self._contents())
        self.nothing_found.setVisible(not self._listed)

    def _contents(self) -> dict[Place, QListWidgetItem]:
        """Every page, and the sections of the one that is open."""
        items = {}
        for page, title in contents(language()).items():
            item = QListWidgetItem(title)
            item.setFont(scaled_font(self.font(), 1, bold=True))
            items[Place(page)] = item
            if page == self.view.page:
                for section in sections_of(page, language())[1:]:
                    items[section.place] = QListWidgetItem(_INDENT + section.title)
        return items

    def _found(self) -> dict[Place, QListWidgetItem]:
        items = {}
        for section in search(self.search.text(), language()):
            text = contents(language())[section.place.page]
            if section.place.section:
                text = f"{section.title} — {text}"
            items[section.place] = QListWidgetItem(text)
        return items

    def _fill_side(self, items: dict[Place, QListWidgetItem]) -> None:
        if list(items) != self._listed:
            self._listed = list(items)
            self.side.clear()
            for item in items.values():
                self.side.addItem(item)
        self.side.setCurrentRow(self._listed.index(self.place) if self.place in items else -1)

    def _open_item(self, item: QListWidgetItem) -> None:
        self.go_to(self._listed[self.side.row(item)])

    def _open_first_found(self) -> None:
        if self._listed:
            self.go_to(self._listed[0])

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()
