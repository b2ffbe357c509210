"""One list of what is unsettled in a term, across its subjects."""

from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QWidget

from gradeapp.engine.grades import decisions
from gradeapp.engine.grades.participation import Status
from gradeapp.engine.grades.school import CreditRule
from gradeapp.engine.grades.settling import possible_rules
from gradeapp.engine.grades.unsettled import ImpossibleRank, Matter, MissingMark, UnderFloor, Unlisted, WrongWeights
from gradeapp.i18n import _, ngettext
from gradeapp.models.grades.unsettled_list import UnsettledList
from gradeapp.models.session import Session
from gradeapp.views.cohort.student_dialog import StudentDialog
from gradeapp.views.subject.plan_dialog import PlanDialog
from gradeapp.views.subject.setup_dialog import SubjectDialog
from gradeapp.views.widgets.controls import STRETCH, Action, button, column, label, menu_button, row
from gradeapp.views.widgets.dialogs import Dialog
from gradeapp.views.widgets.table_view import TableView
from gradeapp.wording.unsettled import credit_rule_name


def _missing_marks(matters: list[Matter]) -> list[MissingMark]:
    return [matter for matter in matters if isinstance(matter, MissingMark)]


def _under_floor(matters: list[Matter]) -> list[UnderFloor]:
    return [matter for matter in matters if isinstance(matter, UnderFloor)]


def _remedy_title(matter: Matter | None) -> str:
    if isinstance(matter, WrongWeights):
        return _("Set the weights…")
    if isinstance(matter, ImpossibleRank):
        return _("Set up the subject…")
    return _("This student’s details…")


class UnsettledDialog(Dialog):
    """Each decision takes effect at once, as one step of undo."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, _("What is unsettled"))
        self._session = session
        self._step_before = self._last_step()
        self.table = UnsettledList(session, self)
        self.table_view = TableView(self.windowTitle(), self.table)
        self.table_view.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.table_view.horizontalHeader().setStretchLastSection(True)
        self.table_view.actions_here = self._actions
        self.advice = label(kind="muted", wrap=True)
        self.apply_all = button("", self._apply_proposals, "primary")
        self.decide = menu_button(_("Settle the selected rows"), self._actions)
        self.remedy = button("", self._open_remedy)
        self.undo = button(_("Undo"), self._undo)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(self._undo)
        tools = row(self.decide, self.remedy, STRETCH, self.undo)
        self.set_body(column(self.advice, (self.table_view, 1), tools), "", self.apply_all)
        self.fit(1120, 560)

        self.table.rejected.connect(self.banner.complain)
        self.table.modelReset.connect(self._start)
        self.table_view.selectionModel().selectionChanged.connect(self._show_buttons)
        self.table_view.doubleClicked.connect(self._open_row)
        session.term_changed.connect(self._refresh)
        self._start()
        self._refresh()

    def _last_step(self) -> object:
        steps = self._session.document.gradebook_history.undo
        return steps[-1] if steps else None

    def _undo(self) -> None:
        """Only what was done here: an earlier step may belong to another term."""
        if self.undo.isEnabled():
            self._session.step_gradebook(back=True)

    def _start(self) -> None:
        """At the first row that the proposals will not settle."""
        self.table_view.fit_columns(least=72, most=430)
        undecided = (at for at, line in enumerate(self.table.lines) if line.needs_decision)
        self.table_view.go_to(next(undecided, 0), self.table.mark_column)
        self.table_view.setFocus()

    def _refresh(self) -> None:
        count = sum(line.is_proposal for line in self.table.lines)
        text = ngettext("Apply {count:,} proposal", "Apply {count:,} proposals", count)
        self.apply_all.setText(text.format(count=count))
        self.apply_all.setEnabled(count > 0)
        self.advice.setText(self._advice())
        self.banner.clear()
        self._show_buttons()

    def _advice(self) -> str:
        if not self.table.matters:
            return _("Nothing is unsettled.")
        return _(
            "Proposals follow the school’s policies. A mark typed for an absence is a credited mark; one typed for a"
            " blank is an ordinary mark. Whoever waits for an exam is outside the estimate until then."
        )

    def _show_buttons(self) -> None:
        current = self._current()
        self.decide.setEnabled(bool(self._selected_students()))
        self.remedy.setText(_remedy_title(current))
        self.remedy.setEnabled(current is not None)
        self.undo.setEnabled(self._last_step() is not self._step_before)

    def _current(self) -> Matter | None:
        index = self.table_view.currentIndex()
        return self.table.matters[index.row()] if index.isValid() else None

    def _selected(self) -> list[Matter]:
        return [self.table.matters[at] for at in self.table_view.selected_rows()]

    def _selected_students(self) -> list[MissingMark | UnderFloor | Unlisted]:
        return [matter for matter in self._selected() if isinstance(matter, MissingMark | UnderFloor | Unlisted)]

    def _actions(self) -> list[Action | None]:
        self.table_view.finish_editing()
        matters = self._selected_students()
        actions: list[Action | None] = []
        if _missing_marks(self._selected()):
            for rule in possible_rules(self._session.term.school):
                actions.append((credit_rule_name(rule), partial(self._credit, rule)))
            actions += [(_("Zero"), self._give_zero), None]
        if _under_floor(self._selected()):
            actions.append((_("The result stands: passed after extra teaching"), self._let_stand))
        if matters:
            actions.append((_("Left out of this subject"), partial(self._set_status, Status.LEFT_OUT)))
            actions.append(
                (_("Did not complete it: counts, with no grade"), partial(self._set_status, Status.NOT_COMPLETED))
            )
        if any(matter.student in self._session.term.students for matter in matters):
            actions.append((_("Left the school"), self._record_leaving))
        return actions

    def _apply_proposals(self) -> None:
        self.table_view.finish_editing()
        self._session.edit(decisions.apply_proposals(self._session.term, _missing_marks(self.table.matters)))
        self._start()

    def _credit(self, rule: CreditRule) -> None:
        try:
            self._session.edit(decisions.credit_all(self._session.term, _missing_marks(self._selected()), rule))
        except decisions.NoMarkToWorkFromError as error:
            self.table.refuse(self.table.place_of(self.table.matters.index(error.missing)), error)

    def _give_zero(self) -> None:
        self._session.edit(decisions.give_zero(self._session.term, _missing_marks(self._selected())))

    def _let_stand(self) -> None:
        self._session.edit(decisions.let_stand(self._session.term, _under_floor(self._selected())))

    def _set_status(self, status: Status) -> None:
        self._session.edit(decisions.set_status(self._session.term, self._selected_students(), status))

    def _record_leaving(self) -> None:
        students = [matter.student for matter in self._selected_students()]
        self._session.edit(decisions.record_leaving(self._session.term, students))

    def _open_row(self, index: QModelIndex) -> None:
        if not self.table.editable(index.row(), index.column()):
            self._open_remedy()

    def _open_remedy(self) -> None:
        self.table_view.finish_editing()
        matter = self._current()
        if isinstance(matter, WrongWeights) and self._session.term.subjects[matter.subject].in_rank_table:
            PlanDialog(self, self._session, start_at=matter.subject).open()
        elif isinstance(matter, WrongWeights | ImpossibleRank):
            SubjectDialog(self, self._session, matter.subject).open()
        elif matter is not None:
            StudentDialog(self, self._session, matter.subject, matter.student).open()

    def reject(self) -> None:
        self.table_view.finish_editing()
        super().reject()
