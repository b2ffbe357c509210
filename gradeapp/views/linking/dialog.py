"""Links and unlinks students across terms."""

from enum import Enum, auto
from functools import partial
from itertools import chain

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QTabBar, QWidget

from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.linking import keep_apart, link, unlink
from gradeapp.engine.grades.links import People, open_links
from gradeapp.i18n import _, ngettext
from gradeapp.models.grades.link_list import LinkList
from gradeapp.models.session import Session
from gradeapp.views.widgets.controls import STRETCH, Action, button, column, label, menu_button, row, search_field
from gradeapp.views.widgets.dialogs import Dialog, shown_in
from gradeapp.views.widgets.table_view import TableView
from gradeapp.wording.terms import term_label


class Listing(Enum):
    PROPOSALS = auto()
    NAMESAKES = auto()
    UNMATCHED = auto()
    EVERYONE = auto()


_TABS = list(Listing)


def _title(listing: Listing) -> str:
    return {
        Listing.PROPOSALS: _("Proposed links"),
        Listing.NAMESAKES: _("Namesakes"),
        Listing.UNMATCHED: _("Missing from a term"),
        Listing.EVERYONE: _("All students"),
    }[listing]


def _advice(listing: Listing) -> str:
    return {
        Listing.PROPOSALS: _("In each term, only one unlinked student has the name. Linking changes no mark."),
        Listing.NAMESAKES: _("Only you can tell these apart. Click the rows that are one person, and link them."),
        Listing.UNMATCHED: _("They may have come, left or changed their name. Click the rows that are one person."),
        Listing.EVERYONE: _("Each row is one person. If a term is someone else’s, click the row and unlink that term."),
    }[listing]


def _link_all_title(count: int) -> str:
    return ngettext("Link {count:,} proposed student", "Link all {count:,} proposed students", count).format(
        count=count
    )


class LinksDialog(Dialog):
    """Each decision takes effect at once, as one step of undo."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, _("Link students across terms"))
        self._session = session
        self._gradebook = session.document.gradebook
        for term in self._gradebook.terms.values():
            session.grade(term)  # the lists show each term's average
        self._step_before = self._last_step()
        self._rows: dict[Listing, list[People]] = {}
        self.tabs = QTabBar(expanding=False, drawBase=False)
        for listing in _TABS:
            self.tabs.addTab(_title(listing))
        self.search = search_field(_("Find"), lambda _query: self._show_rows())
        self.advice = label(kind="muted", wrap=True)
        self.table = LinkList(self._gradebook, self)
        self.table_view = TableView(self.windowTitle(), self.table)
        self.table_view.setSelectionMode(QAbstractItemView.SelectionMode.MultiSelection)
        self.table_view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.table_view.horizontalHeader().setStretchLastSection(True)
        self.link_all = button("", self._link_all, "primary")
        self.link = button(_("Link the selected rows"), self._link_selected)
        self.keep_apart = button(_("Different people"), self._keep_apart)
        self.unlink = menu_button(_("Unlink a term"), self._unlinkings)
        self.undo = button(_("Undo"), self._undo)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(self._undo)
        top = row(self.tabs, STRETCH, self.search)
        tools = row(self.link, self.keep_apart, self.unlink, STRETCH, self.undo)
        self.set_body(column(top, self.advice, (self.table_view, 1), tools), "", self.link_all)
        self.fit(1120, 600)

        self.tabs.currentChanged.connect(self._show_rows)
        self.table_view.selectionModel().selectionChanged.connect(self._show_buttons)
        self._refresh()
        self._show_what_is_left()

    @property
    def listing(self) -> Listing:
        return _TABS[self.tabs.currentIndex()]

    def show_listing(self, listing: Listing) -> None:
        self.tabs.setCurrentIndex(_TABS.index(listing))

    def _show_what_is_left(self) -> None:
        self.show_listing(next(filter(self._rows.get, _TABS), Listing.EVERYONE))

    def _refresh(self) -> None:
        found = open_links(self._gradebook)
        people = self._gradebook.people()
        by_name = sorted(people, key=lambda person: people[person].name)
        self._rows = {
            Listing.PROPOSALS: found.proposals,
            Listing.NAMESAKES: [(person,) for person in chain.from_iterable(found.namesakes)],
            Listing.UNMATCHED: [(person,) for person in found.unmatched],
            Listing.EVERYONE: [(person,) for person in by_name],
        }
        for at, listing in enumerate(_TABS):
            self.tabs.setTabText(at, f"{_title(listing)} ({len(self._rows[listing]):,})")
        self.link_all.setText(_link_all_title(len(found.proposals)))
        self.link_all.setVisible(bool(found.proposals))
        self._show_rows()

    def _show_rows(self) -> None:
        self.table.show(self._rows[self.listing], self.search.text())
        self.table_view.fit_columns(least=120, most=320)
        self.advice.setText(_advice(self.listing))
        self._show_buttons()

    def _show_buttons(self) -> None:
        self.banner.clear()
        self.link.setEnabled(bool(self._selected_groups()))
        self.keep_apart.setEnabled(bool(self._selected_groups()))
        self.unlink.setEnabled(bool(self._unlinkings()))
        self.undo.setEnabled(self._last_step() is not self._step_before)

    def _selected(self) -> list[People]:
        return [self.table.rows[at] for at in self.table_view.selected_rows()]

    def _selected_groups(self) -> list[People]:
        """A proposal is a group by itself; other rows make one together."""
        selected = self._selected()
        if self.listing is Listing.PROPOSALS:
            return selected
        if len(selected) < 2:
            return []
        return [tuple(chain.from_iterable(selected))]

    def _unlinkings(self) -> list[Action]:
        people = list(chain.from_iterable(self._selected()))
        if len(people) != 1:
            return []
        (person,) = people
        terms = [key for key, term in self._gradebook.terms.items() if person in term.students]
        if len(terms) == 1:
            return []
        return [(term_label(self._gradebook, key), partial(self._unlink, person, key)) for key in terms]

    def _make(self, edit: GradebookEdit) -> None:
        scrolled = self.table_view.verticalScrollBar().value()
        self._session.edit_gradebook(edit)
        self._refresh()
        self.table_view.verticalScrollBar().setValue(scrolled)

    def _link_all(self) -> None:
        self._make(link(self._gradebook, self._rows[Listing.PROPOSALS]))
        self._show_what_is_left()

    def _link_selected(self) -> None:
        with shown_in(self.banner):
            self._make(link(self._gradebook, self._selected_groups()))

    def _keep_apart(self) -> None:
        self._make(keep_apart(self._gradebook, self._selected_groups()))

    def _unlink(self, person: int, term: int) -> None:
        self._make(unlink(self._gradebook, person, term))

    def _last_step(self) -> object:
        steps = self._session.document.gradebook_history.undo
        return steps[-1] if steps else None

    def _undo(self) -> None:
        """Only what was done here."""
        if self.undo.isEnabled():
            self._session.step_gradebook(back=True)
            self._refresh()
