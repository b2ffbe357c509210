"""The print dialog for a school's pages."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.engine.grades.year_group import YearGroup
from gradeapp.engine.identity import tidy
from gradeapp.i18n import _
from gradeapp.models.grades.year_groups import most_grades, work_out_figures, year_group_of
from gradeapp.models.session import Session, TermChange
from gradeapp.models.tables import natural
from gradeapp.progress import Cancelled, Progress
from gradeapp.reports.pages import report_card, student_page
from gradeapp.reports.pages.blocks import Paper, Text
from gradeapp.reports.pages.kind import ChosenResult, Material, PageKind, Papers, Records, Selection, Setting
from gradeapp.reports.pages.registry import kinds_for
from gradeapp.reports.pages.school import student_scopes
from gradeapp.views.printing.confirm_rule import ConfirmRuleDialog
from gradeapp.views.printing.paper_dialog import PaperDialog
from gradeapp.views.printing.settings_form import SettingsForm
from gradeapp.views.widgets.controls import Action, Choice, field
from gradeapp.views.widgets.dialogs import shown_in
from gradeapp.views.widgets.preferences import preference, set_preference
from gradeapp.views.widgets.view import StudentInView
from gradeapp.wording.entries import cautions
from gradeapp.wording.omissions import first_few, students_without_marks, subjects_without_marks

_SUBJECTS_IN_THE_WARNING = 3
_NAMES_IN_A_CAUTION = 3
_KIND_PREFERENCE = "print/kind"


def _in_seat_order(term: Term) -> list[int]:
    def seat(key: int) -> tuple[str, str, int]:
        student = term.students[key]
        return natural(student.class_name), natural(student.number), key

    return sorted(term.students, key=seat)


def _unsettled_lines(term: Term) -> list[str]:
    unsettled = {}
    for key, subject in term.subjects.items():
        found = cautions(term, key, _NAMES_IN_A_CAUTION)
        if found:
            unsettled[subject.name] = found[0]
    if not unsettled:
        return []
    summary = _("Not settled yet: {names}").format(names=", ".join(unsettled))
    subjects_with: dict[str, list[str]] = {}
    for name, caution in unsettled.items():
        subjects_with.setdefault(caution, []).append(name)
    details = [f"{', '.join(names)}: {caution}" for caution, names in subjects_with.items()]
    return [summary, *details[:_SUBJECTS_IN_THE_WARNING]]


def _empty_paper() -> Paper:
    return Paper("", [Text(_("There are no marks to print here."))])


def _waiting_paper() -> Paper:
    text = _("They are shown once they have been worked out from the latest marks.")
    return Paper("", [Text(_("Averages and standings")), Text(text)])


def _kind_choice(material: Material, first_key: str | None) -> Choice[PageKind]:
    kinds = kinds_for(material)
    choice = Choice(_("Print"), [(kind.title(), kind) for kind in kinds])
    for kind in kinds:
        if kind.key == first_key:
            choice.set_value(kind)
    return choice


class PrintDialog(PaperDialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        *,
        explained: tuple[int, int] | None = None,
        in_view: StudentInView | None = None,
    ) -> None:
        """`explained` is a subject and a student, whose result is then all that is printed.

        With `in_view`, it starts on that student's page.
        """
        super().__init__(parent, session.term.school.paper)
        self._session = session
        self._term = session.term
        self._scale = in_view.scale if in_view else None
        self._year_group: YearGroup | None = None
        self._has_papers = False
        chosen_result = None
        if explained:
            subject, student = explained
            chosen_result = ChosenResult(subject=subject, student=student)
        material = Material(
            term=self._term,
            students=_in_seat_order(self._term),
            chosen_result=chosen_result,
            paperwork=self._term.details.paperwork,
            records=self._records(in_view or StudentInView()),
        )
        self._is_private = in_view is not None and in_view.is_private
        self._selected = in_view.person if in_view else None

        self.kind = _kind_choice(material, student_page.KIND.key if in_view else preference(_KIND_PREFERENCE))
        self.scope = Choice[Sequence[int]](_("For"))
        self.scope.setSizeAdjustPolicy(self.scope.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.school = field(_("School"), self._term.school.name)
        self.term_name = field(_("Term"), self._term.details.name)
        self.settings = SettingsForm(material, [self.kind, self.scope, self.paper, self.school, self.term_name])
        self._lay_out(self.settings)
        self._show_unsettled()
        session.term_changed.connect(self._follow_settling)

        self.finished.connect(self._let_go_of_records)
        self.kind.chosen.connect(self._keep_kind)
        self.settings.changed.connect(self._refresh)
        self.settings.finished.connect(self._keep_settings)
        self.scope.chosen.connect(self._show_papers)
        self.school.editingFinished.connect(self._keep_settings)
        self.term_name.editingFinished.connect(self._keep_settings)
        self._show_kind()

    def _records(self, in_view: StudentInView) -> Records:
        return Records(
            gradebook=self._session.document.gradebook,
            year_group=self._worked_out_year_group,
            in_seat_order=_in_seat_order,
            selected=in_view.person,
            is_private=in_view.is_private,
        )

    def _worked_out_year_group(self) -> YearGroup:
        """Once, and not for every key that is typed into a setting. May raise Cancelled."""
        if self._year_group is None:
            gradebook = self._session.document.gradebook
            work = partial(year_group_of, gradebook, self._scale)
            self._year_group = self._session.compute(most_grades(gradebook), work)
        if self._year_group is None:
            raise Cancelled
        return self._year_group

    def _let_go_of_records(self) -> None:
        """They are large, and a closed dialog may wait long for the garbage collector."""
        self._year_group = None
        self.papers = [_waiting_paper]

    def _show_unsettled(self) -> None:
        if self._is_private:
            return  # the warning names other students
        to_settle = _unsettled_lines(self._term)
        to_settle += first_few(students_without_marks(self._term), _SUBJECTS_IN_THE_WARNING)
        remedies: list[Action] = []
        if to_settle:
            remedies.append((_("Settle…"), lambda: self._session.unsettled_wanted.emit(self)))
        lines = subjects_without_marks(self._term) + to_settle
        self.cautions.say("\n".join(lines), "warning", remedies)

    def _follow_settling(self, change: TermChange) -> None:
        if change.is_in_vain:
            return
        if change.subjects or change.edit.students:
            self._year_group = None
            self._show_unsettled()
            self._show_kind()

    def _keep_kind(self) -> None:
        if self.kind.count() > 1:
            set_preference(_KIND_PREFERENCE, self.kind.value().key)
        self._show_kind()

    def _show_kind(self) -> None:
        self.settings.show_only(self.kind.value().settings)
        scopes = self._scopes()
        self.scope.set_options([(scope.label, scope.keys) for scope in scopes])
        self._start_on_selected(scopes)
        self._show_papers()

    def _scopes(self) -> list[Selection]:
        """If the search for cards that are out of date is cancelled, only the usual scopes are offered."""
        kind = self.kind.value()
        material = self.settings.material()
        if kind is not report_card.KIND:
            return kind.scopes(material)
        rows = self._session.rows_of_cards(len(self._term.printed))
        scopes = self._session.compute(rows, lambda progress: kind.scopes(replace(material, progress=progress)))
        return scopes or student_scopes(material)

    def _start_on_selected(self, scopes: Sequence[Selection]) -> None:
        """The last scope that is theirs alone: a class of one comes earlier."""
        if self.kind.value() is not student_page.KIND:
            return
        for at, scope in enumerate(scopes):
            if scope.keys == [self._selected]:
                self.scope.setCurrentIndex(at)

    def _make_papers(self) -> Papers:
        self._has_papers = False
        with shown_in(self.banner):
            papers = self.kind.value().papers(self.settings.material(), self.scope.value())
            self._has_papers = True
            return papers or [_empty_paper]
        return [_waiting_paper]

    def _check_papers(self) -> None:
        """What stands in for them after a cancellation never goes out."""
        if not self._has_papers:
            self._show_papers()
        if not self._has_papers:
            raise Cancelled

    def _follow_paper(self, at: int) -> None:
        if Setting.NOTE in self.kind.value().settings:
            self.settings.show_note_of(self.scope.value()[at])

    def _name_of_all(self) -> str:
        return self.kind.currentText()

    def _keep_settings(self) -> None:
        term = self._term
        school = replace(term.school, name=tidy(self.school.text()), paper=self.paper.value())
        details = replace(term.details, name=tidy(self.term_name.text()), paperwork=self.settings.paperwork)
        if school != term.school or details != term.details:
            terms = {term.key: TermEdit(details=details)}
            self._session.edit_gradebook(GradebookEdit(_("Page settings"), terms=terms, school=school))
            self._show_page(paper=self._paper_shown, page=self._page_shown)

    def _note_printed(self) -> None:
        if self.kind.value() is report_card.KIND:
            self._session.note_printed(self.scope.value())


def _is_ready_to_print(session: Session) -> bool:
    """False if the wait for the subjects' figures was cancelled."""
    term = session.term

    def prepare(progress: Progress) -> bool:
        work_out_figures(term, progress)
        return True

    return bool(session.compute(len(term.students) * len(term.subjects), prepare))


def open_printing(parent: QWidget, session: Session, in_view: StudentInView | None = None) -> None:
    term = session.term
    if not _is_ready_to_print(session):
        return
    offers_cards = in_view is None or not in_view.is_private
    has_cards = term.students and any(subject.in_rank_table for subject in term.subjects.values())
    if offers_cards and has_cards and not term.school.rule_confirmed and not term.school.has_chosen:
        confirming = ConfirmRuleDialog(parent, session)
        confirming.accepted.connect(lambda: PrintDialog(parent, session, in_view=in_view).open())
        confirming.open()
    else:
        PrintDialog(parent, session, in_view=in_view).open()
