"""The menus and the toolbar."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton

from gradeapp.i18n import LANGUAGES, _, language
from gradeapp.views.widgets.controls import Action, ElidedLabel, fill_menu, holder, literal, row
from gradeapp.views.widgets.preferences import preference
from gradeapp.views.widgets.theme import icon
from gradeapp.views.window.workspace import ViewName
from gradeapp.wording.people import names_hidden

if TYPE_CHECKING:
    from gradeapp.views.window.main_window import MainWindow

_Standard = QKeySequence.StandardKey


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.notice = ElidedLabel(kind="notice")
        self._menus: list[QMenu] = []
        self._add_file_menu(self._menu(_("&File")))
        self._add_edit_menu(self._menu(_("&Edit")))
        self._add_grades_menu(self._menu(_("&Grades")))
        self._add_view_menu(self._menu(_("&View")))
        helping = self._menu(_("&Help"))
        self._add(helping, _("Guide"), window.show_help, _Standard.HelpContents)
        self._add(helping, _("About GradeApp"), window.show_about).setMenuRole(QAction.MenuRole.AboutRole)
        self.toolbar = self._toolbar()
        window.addToolBar(self.toolbar)

    def remove(self) -> None:
        self._window.menuBar().clear()
        self._window.removeToolBar(self.toolbar)
        for part in (*self._menus, self.toolbar):
            part.deleteLater()

    def _menu(self, title: str) -> QMenu:
        self._menus.append(self._window.menuBar().addMenu(title))
        return self._menus[-1]

    def _add(
        self,
        menu: QMenu,
        text: str,
        act: Callable[[], object],
        keys: QKeySequence.StandardKey | str = "",
        picture: str = "",
    ) -> QAction:
        action = menu.addAction(text)
        action.setMenuRole(QAction.MenuRole.NoRole)  # or macOS would take “Set up…” for the app's preferences
        action.triggered.connect(lambda: self._window.perform(act))
        if isinstance(keys, str):
            action.setShortcut(QKeySequence(keys))
        else:
            action.setShortcuts(keys)
        if picture:
            action.setIcon(icon(picture))
            action.setIconVisibleInMenu(False)
        return action

    def _add_listing(self, menu: QMenu, title: str, actions: Callable[[], Iterable[Action | None]]) -> None:
        listing = menu.addMenu(title)

        def refill() -> None:
            listing.clear()
            if fill_menu(listing, actions()).isEmpty():
                listing.addAction(_("None")).setEnabled(False)

        listing.aboutToShow.connect(refill)

    def _add_file_menu(self, menu: QMenu) -> None:
        window, documents = self._window, self._window.documents
        self._add(menu, _("New"), documents.new, _Standard.New)
        self.new_term = self._add(menu, _("New with the same subjects"), documents.new_term)
        self._add(menu, _("Open…"), documents.open, _Standard.Open)
        self._add_listing(menu, _("Open recent"), documents.recent_actions)
        menu.addSeparator()
        self._add(menu, _("Save"), documents.save, _Standard.Save)
        self._add(menu, _("Save As…"), documents.save_as, "Ctrl+Shift+S")
        self._add_listing(menu, _("Revert to"), documents.revert_actions)
        menu.addSeparator()
        self.importing = self._add(menu, _("Import…"), lambda: window.transfers.import_files(), "Ctrl+I", "import")
        self._add(menu, _("Import pasted cells…"), lambda: window.transfers.import_clipboard(), "Ctrl+Shift+V")
        self.export = self._add(menu, _("Export…"), window.export, "Ctrl+E", "export")
        self.export_chart = self._add(menu, _("Export the chart…"), lambda: window.transfers.export_chart())
        self.export_history = self._add(
            menu, _("Export the cutoff’s history…"), lambda: window.transfers.export_contest(history=True)
        )
        self.printing = self._add(menu, _("Report cards and printing…"), window.print_reports, _Standard.Print, "print")
        self.printing.setIconText(_("Report cards"))
        menu.addSeparator()
        self._add(menu, _("Quit"), window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _add_edit_menu(self, menu: QMenu) -> None:
        window = self._window
        self.undo = self._add(menu, _("Undo"), partial(window.step, back=True), _Standard.Undo, "undo")
        self.redo = self._add(menu, _("Redo"), partial(window.step, back=False), _Standard.Redo, "redo")
        self.undo.setIconText(_("Undo"))
        self.redo.setShortcuts(list(dict.fromkeys([*self.redo.shortcuts(), QKeySequence("Ctrl+Y")])))
        self.redo.setIconText(_("Redo"))
        menu.addSeparator()
        for text, verb, keys in (
            (_("Cut"), "cut", _Standard.Cut),
            (_("Copy"), "copy", _Standard.Copy),
            (_("Paste"), "paste", _Standard.Paste),
        ):
            action = menu.addAction(text, partial(window.use_clipboard, verb))  # these work inside a cell being edited
            action.setShortcuts(keys)
        menu.addSeparator()
        self._add(menu, _("Find"), lambda: window.workspace.view.start_search(), _Standard.Find)

    def _add_grades_menu(self, menu: QMenu) -> None:
        window = self._window
        self.set_up = self._add(menu, _("Set up the subject…"), window.set_up_subject, "Ctrl+U")
        self.review = self._add(menu, _("Review the subject…"), window.review_subject, "Ctrl+R")
        menu.addSeparator()
        self._add(menu, _("Check a finished sheet…"), lambda: window.transfers.check_sheet())

    def _add_choices(self, menu: QMenu, options: dict[str, str], current: str, choose: Callable[[str], object]) -> None:
        group = QActionGroup(menu)
        for value, text in options.items():
            action = group.addAction(self._add(menu, text, partial(choose, value)))
            action.setCheckable(True)
            action.setChecked(value == current)

    def _add_view_menu(self, menu: QMenu) -> None:
        window, group = self._window, QActionGroup(menu)
        self.pages: dict[ViewName, QAction] = {}
        for page, text in {
            ViewName.RANKS: _("Rank table"),
            ViewName.COHORT: _("Cohort"),
            ViewName.LIVE: _("Live"),
        }.items():
            self.pages[page] = self._add(
                menu, text, partial(window.show_page, page), f"Ctrl+{page + 1}", page.name.lower()
            )
            group.addAction(self.pages[page]).setCheckable(True)
        menu.addSeparator()
        self._add(menu, _("Next pane"), window.focus_next_pane, "F6")
        self.hide_names = self._add(menu, _("Hide names"), window.toggle_names, "Ctrl+Shift+H", "hide")
        self.hide_names.setCheckable(True)
        looks = {"": _("As the system"), "light": _("Light"), "dark": _("Dark")}
        self._add_choices(menu.addMenu(_("Appearance")), looks, preference("appearance"), window.set_appearance)
        # Named in every language, for someone who cannot read the current one.
        self.languages = menu.addMenu("Language · 언어 · 语言")
        self._add_choices(self.languages, LANGUAGES, language(), window.set_language)
        self.languages.addAction(_("Close the audience window first")).setEnabled(False)
        self.languages.aboutToShow.connect(self._offer_languages)

    def _offer_languages(self) -> None:
        """A new language builds every window again, which an audience must not see."""
        *choices, advice = self.languages.actions()
        advice.setVisible(self._window.has_audience)
        for choice in choices:
            choice.setEnabled(not self._window.has_audience)

    def _toolbar(self) -> QToolBar:
        bar = QToolBar(_("Toolbar"), movable=False, iconSize=QSize(18, 18))
        bar.setObjectName("toolbar")
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        for action in self.pages.values():
            bar.addAction(action)
            bar.widgetForAction(action).setProperty("kind", "view")
        self.notice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        space = holder(row((self.notice, 1), margin=4))
        space.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(space)
        for action in (self.undo, self.redo):
            bar.addAction(action)
            if isinstance(button := bar.widgetForAction(action), QToolButton):
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        bar.addSeparator()
        bar.addActions([self.hide_names, self.importing, self.export, self.printing])
        return bar

    def show_state(self) -> None:
        session, page = self._window.session, self._window.workspace.page
        live, term = page is ViewName.LIVE, session.term
        history = session.document.contest_history if live else session.document.gradebook_history
        for action, stack, plain, text in (
            (self.undo, history.undo, _("Undo"), _("Undo: {action}")),
            (self.redo, history.redo, _("Redo"), _("Redo: {action}")),
        ):
            action.setEnabled(bool(stack))
            action.setText(literal(text.format(action=stack[-1].label)) if stack else plain)
        self.pages[page].setChecked(True)
        self.hide_names.setChecked(names_hidden(term))
        self.export.setEnabled(bool(session.contest.entrants if live else term.subjects))
        self.export_history.setEnabled(bool(session.contest.order))
        for action in (self.new_term, self.export_chart, self.set_up, self.review):
            action.setEnabled(bool(term.subjects) and not live)
        self.hide_names.setEnabled(not live)
        self.printing.setEnabled(not live and any(term.students or not s.in_rank_table for s in term.subjects.values()))
