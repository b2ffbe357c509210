"""The menus, and which of their items can be used just now."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gradeapp.engine.grades.stages import Stage
from gradeapp.engine.grades.term import Term
from gradeapp.i18n import LANGUAGES, _, language
from gradeapp.views.widgets.controls import Action, fill_menu, literal
from gradeapp.views.widgets.preferences import preference
from gradeapp.views.widgets.theme import icon
from gradeapp.views.window.desk import Desk
from gradeapp.views.window.documents import Documents
from gradeapp.views.window.help_key import HelpKey
from gradeapp.views.window.operations import Operations
from gradeapp.views.window.toolbar import Notice, TermChooser, make_toolbar
from gradeapp.views.window.view_kinds import VIEW_KINDS, ViewKind
from gradeapp.wording.people import names_hidden

_Standard = QKeySequence.StandardKey


def _has_something_to_print(term: Term) -> bool:
    if term.students:
        return bool(term.subjects)
    return any(not subject.in_rank_table for subject in term.subjects.values())


class Menus:
    """Fills a window's menu bar and toolbar, in the language of the moment."""

    def __init__(
        self,
        frame: QMainWindow,
        desk: Desk,
        documents: Documents,
        operations: Operations,
        help_key: HelpKey,
        set_language: Callable[[str], None],
    ) -> None:
        self._frame = frame
        self._desk = desk
        self._documents = documents
        self._operations = operations
        self._menus: list[QMenu] = []
        self._fill_file_menu(self._add_menu(_("&File")))
        self._fill_edit_menu(self._add_menu(_("&Edit")))
        self._fill_grades_menu(self._add_menu(_("&Grades")))
        self._fill_view_menu(self._add_menu(_("&View")), set_language)
        self._fill_help_menu(self._add_menu(_("&Help")), help_key)
        self.notice = Notice()
        desk.told.connect(self.notice.tell)
        self.terms = TermChooser(frame)
        self.terms.choice.chosen.connect(desk.show_term)
        self.toolbar = make_toolbar(
            views=self.views.values(),
            terms=self.terms,
            notice=self.notice,
            icons_only=[self.undo, self.redo],
            labelled=[self.hide_names, self.importing, self.export, self.printing],
        )
        frame.addToolBar(self.toolbar)

    def remove(self) -> None:
        self._frame.menuBar().clear()
        self._frame.removeToolBar(self.toolbar)
        self.toolbar.deleteLater()
        for menu in self._menus:
            menu.deleteLater()

    def _add_menu(self, title: str) -> QMenu:
        menu = self._frame.menuBar().addMenu(title)
        self._menus.append(menu)
        return menu

    def _add(
        self,
        menu: QMenu,
        text: str,
        operation: Callable[[], object],
        keys: QKeySequence.StandardKey | str = "",
        picture: str = "",
    ) -> QAction:
        action = menu.addAction(text)
        action.setMenuRole(QAction.MenuRole.NoRole)  # or macOS would take “Set up…” for the app's preferences
        action.triggered.connect(lambda: self._operations.perform(operation))
        if isinstance(keys, str):
            action.setShortcut(QKeySequence(keys))
        else:
            action.setShortcuts(keys)
        if picture:
            action.setIcon(icon(picture))
            action.setIconVisibleInMenu(False)
        return action

    def _add_listing(self, menu: QMenu, title: str, actions: Callable[[], Iterable[Action]]) -> None:
        listing = menu.addMenu(title)

        def refill() -> None:
            listing.clear()
            fill_menu(listing, actions())
            if listing.isEmpty():
                listing.addAction(_("None")).setEnabled(False)

        listing.aboutToShow.connect(refill)

    def _add_choices(self, menu: QMenu, options: dict[str, str], current: str, choose: Callable[[str], object]) -> None:
        group = QActionGroup(menu)
        for value, text in options.items():
            action = self._add(menu, text, partial(choose, value))
            action.setCheckable(True)
            action.setChecked(value == current)
            group.addAction(action)

    def _fill_file_menu(self, menu: QMenu) -> None:
        documents = self._documents
        operations = self._operations
        self._add(menu, _("New"), documents.new, _Standard.New)
        self.same_subjects = self._add(menu, _("New with the same subjects"), documents.new_with_same_subjects)
        self._add(menu, _("Open…"), operations.open, _Standard.Open)
        self._add_listing(menu, _("Open recent"), documents.recent_actions)
        menu.addSeparator()
        self._add(menu, _("Save"), documents.save, _Standard.Save)
        self._add(menu, _("Save As…"), documents.save_as, "Ctrl+Shift+S")
        self._add_listing(menu, _("Revert to"), documents.revert_actions)
        menu.addSeparator()
        self.importing = self._add(menu, _("Import…"), operations.import_files, "Ctrl+I", "import")
        self._add(menu, _("Import pasted cells…"), operations.import_clipboard, "Ctrl+Shift+V")
        self.export = self._add(menu, _("Export…"), operations.export, "Ctrl+E", "export")
        self.export_chart = self._add(menu, _("Export the chart…"), operations.export_chart)
        self.export_history = self._add(menu, _("Export the cutoff’s history…"), operations.export_cutoff_history)
        self.printing = self._add(menu, _("Print…"), operations.print_reports, _Standard.Print, "print")
        menu.addSeparator()
        quitting = self._add(menu, _("Quit"), self._frame.close, "Ctrl+Q")
        quitting.setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_edit_menu(self, menu: QMenu) -> None:
        operations = self._operations
        self.undo = self._add(menu, _("Undo"), partial(operations.step, back=True), _Standard.Undo, "undo")
        self.undo.setIconText(_("Undo"))
        self.redo = self._add(menu, _("Redo"), partial(operations.step, back=False), _Standard.Redo, "redo")
        self.redo.setIconText(_("Redo"))
        if QKeySequence("Ctrl+Y") not in self.redo.shortcuts():
            self.redo.setShortcuts([*self.redo.shortcuts(), QKeySequence("Ctrl+Y")])
        menu.addSeparator()
        # These three work inside a cell that is being edited, so they must not finish it first.
        menu.addAction(_("Cut"), operations.cut).setShortcuts(_Standard.Cut)
        menu.addAction(_("Copy"), operations.copy).setShortcuts(_Standard.Copy)
        menu.addAction(_("Paste"), operations.paste).setShortcuts(_Standard.Paste)
        menu.addSeparator()
        self._add(menu, _("Find"), operations.find, _Standard.Find)

    def _fill_grades_menu(self, menu: QMenu) -> None:
        operations = self._operations
        self._add(menu, _("The term’s plan…"), operations.plan_term)
        self.set_up = self._add(menu, _("Set up the subject…"), operations.set_up_subject, "Ctrl+U")
        self.review = self._add(menu, _("Review the subject…"), operations.review_subject, "Ctrl+R")
        self.unsettled = self._add(menu, _("What is unsettled…"), operations.list_unsettled)
        self.links = self._add(menu, _("Link students across terms…"), operations.link_students)
        menu.addSeparator()
        self._add(menu, _("Terms and mock exams…"), operations.manage_terms)
        self._add(menu, _("School settings…"), operations.set_up_school)
        self._add(menu, _("Check a finished sheet…"), operations.check_sheet)
        menu.addSeparator()
        stage_bar = self._desk.stage_bar
        self.close_term = self._add(menu, _("Close the term"), stage_bar.close_term)
        self.reopen_term = self._add(menu, _("Reopen the term"), stage_bar.reopen_term)
        self.changes = self._add(menu, _("Changes and printed cards…"), stage_bar.show_changes)

    def _fill_view_menu(self, menu: QMenu, set_language: Callable[[str], None]) -> None:
        operations = self._operations
        group = QActionGroup(menu)
        self.views: dict[ViewKind, QAction] = {}
        for number, kind in enumerate(VIEW_KINDS, start=1):
            action = self._add(menu, kind.title(), partial(operations.show_view, kind), f"Ctrl+{number}", kind.icon)
            action.setCheckable(True)
            group.addAction(action)
            self.views[kind] = action
        self.results = self._add(menu, _("Contest results…"), operations.show_contest_results, "Ctrl+Shift+R")
        menu.addSeparator()
        self._add(menu, _("Next pane"), operations.focus_next_pane, "F6")
        self.hide_names = self._add(menu, _("Hide names"), operations.toggle_names, "Ctrl+Shift+H", "hide")
        self.hide_names.setCheckable(True)
        options = {"": _("As the system"), "light": _("Light"), "dark": _("Dark")}
        self._add_choices(menu.addMenu(_("Appearance")), options, preference("appearance"), operations.set_appearance)
        # Named in every language, for someone who cannot read the current one.
        self.languages = menu.addMenu("Language · 언어 · 语言")
        self._add_choices(self.languages, LANGUAGES, language(), set_language)
        self.languages.addAction(_("Close the audience window first")).setEnabled(False)
        self.languages.aboutToShow.connect(self._offer_languages)

    def _fill_help_menu(self, menu: QMenu, help_key: HelpKey) -> None:
        self._add(menu, _("Manual"), help_key.open_start_page)
        help_key.action.setText(_("Help for this screen"))
        menu.addAction(help_key.action)
        about = self._add(menu, _("About GradeApp"), self._operations.show_about)
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _offer_languages(self) -> None:
        """A new language builds every window again, which an audience must not see."""
        has_audience = self._desk.workspace.has_audience
        *choices, advice = self.languages.actions()
        advice.setVisible(has_audience)
        for choice in choices:
            choice.setEnabled(not has_audience)

    def show_state(self) -> None:
        session = self._desk.session
        term = session.term
        kind = self._desk.workspace.kind
        shows_gradebook = not kind.shows_contest
        self.views[kind].setChecked(True)
        self.terms.show_terms(session.document.gradebook, term.key, wanted=kind.is_of_one_term)
        self.hide_names.setChecked(names_hidden(term))
        self.hide_names.setEnabled(shows_gradebook)
        self._show_printing()
        self.results.setEnabled(bool(session.contest.entrants))
        self.export_history.setEnabled(any(group.order for group in session.contest.standings.values()))
        for action in (self.same_subjects, self.export_chart, self.set_up, self.review, self.unsettled):
            action.setEnabled(shows_gradebook and bool(term.subjects))
        if kind.spans_terms:
            self.export.setEnabled(kind.has_content(session))
        elif shows_gradebook:
            self.export.setEnabled(bool(term.subjects))
        else:
            self.export.setEnabled(bool(session.contest.entrants))
        is_closed = term.stage is Stage.CLOSED
        self.close_term.setEnabled(shows_gradebook and bool(term.subjects) and not is_closed)
        self.reopen_term.setEnabled(shows_gradebook and is_closed)
        self.changes.setEnabled(shows_gradebook)
        self.links.setVisible(shows_gradebook and len(session.document.gradebook.terms) > 1)
        self._show_undo_and_redo()
        self._show_privacy()

    def _show_printing(self) -> None:
        session = self._desk.session
        kind = self._desk.workspace.kind
        if kind.shows_contest:
            self.printing.setText(_("Print…"))
            self.printing.setIconText(_("Print"))
            self.printing.setEnabled(bool(session.contest.entrants))
            return
        self.printing.setText(_("Report cards and printing…"))
        self.printing.setIconText(_("Report cards"))
        if kind.spans_terms:
            self.printing.setEnabled(kind.has_content(session))
        else:
            self.printing.setEnabled(_has_something_to_print(session.term))

    def _show_privacy(self) -> None:
        """While someone is looking on, no menu, button or shortcut leads to anyone else."""
        is_private = self._desk.workspace.is_private
        self.toolbar.setHidden(is_private)
        for menu in self._menus:
            menu.setEnabled(not is_private)

    def _show_undo_and_redo(self) -> None:
        document = self._desk.document
        history = document.contest_history if self._desk.workspace.kind.shows_contest else document.gradebook_history
        self.undo.setEnabled(bool(history.undo))
        if history.undo:
            self.undo.setText(literal(_("Undo: {action}").format(action=history.undo[-1].label)))
        else:
            self.undo.setText(_("Undo"))
        self.redo.setEnabled(bool(history.redo))
        if history.redo:
            self.redo.setText(literal(_("Redo: {action}").format(action=history.redo[-1].label)))
        else:
            self.redo.setText(_("Redo"))
