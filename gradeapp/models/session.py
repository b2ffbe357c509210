"""The bridge between an open document and Qt: edits go in, signals come out."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from PySide6.QtCore import QObject, Signal

from gradeapp.document.document import Document, GradebookChange, Runner
from gradeapp.document.snapshots import Occasion
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.grades.closing import ClosedTermError, Concern
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.stages import CardDigest, Stage
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.errors import GradeAppError, HeldError, LimitError, StorageError
from gradeapp.i18n import _
from gradeapp.models.grading import Regrading, grade_term, ungraded_marks
from gradeapp.models.reasons import Reasons
from gradeapp.models.tasks import Work
from gradeapp.progress import Cancelled, Progress, unwatched

T = TypeVar("T")

_QUICK_ROWS = 5000
_MARKS_PER_ROW = 4  # grading so many takes about as long as storing one row
_ROWS_PER_CARD_LINE = 5


class RunLong(Protocol):
    """Runs work as a task and waits for it, showing the text meanwhile."""

    def __call__(self, text: str, work: Work[T]) -> T: ...


class TermChange(NamedTuple):
    edit: TermEdit  # empty where only the school's settings or another term changed
    subjects: set[int]  # those whose results may differ
    is_in_vain: bool = False  # it was refused, cancelled or not saved, so all is as it was


def is_long(rows: int) -> bool:
    """Whether work on so many is a task."""
    return rows > _QUICK_ROWS


def _gradebook_size(edit: GradebookEdit) -> int:
    size = sum(map(len, edit.rekeyed.values()))
    for term_edit in edit.terms.values():
        if term_edit is not None:
            size += len(term_edit.students)
            size += sum(len(cells) for cells in term_edit.cells.values())
    return size


def _contest_size(edit: ContestEdit) -> int:
    return len(edit.entrants) + len(edit.before_rehearsal) + len(edit.events) + edit.drop


class Session(QObject):
    term_changed = Signal(object)  # TermChange
    other_term_shown = Signal()  # whatever shows a term must be built again
    counselling_changed = Signal(object)  # the people whose notes or target changed
    contest_changed = Signal(object)  # ContestEdit
    grades_moved = Signal(object)  # list[Moves], after every edit of the gradebook
    table_pasted = Signal(object)  # a PastedTable, which is for the preview
    unsettled_wanted = Signal(object)  # the widget over which that list is to open
    removed = Signal(str)  # what went, after an edit that removed a term, a subject or students
    failed = Signal(str)
    over_limit = Signal(str)
    refused = Signal(object)  # ClosedTermError

    def __init__(self, document: Document, run_long: RunLong | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = document
        self.term = document.term  # the one that is shown
        self.busy = False
        self.closed = False
        self._run_long = run_long
        self._regrading: Regrading | None = None  # of an edit that is stored, and about to be applied
        self.confirm: Callable[[str], bool] = lambda _doubts: False  # asks about what the contest's gate holds
        self.reasons = Reasons()
        document.reason_for = self.reasons.reason_for
        document.on_gradebook_change.append(self._tell_gradebook)
        document.on_contest_change.append(self._tell_contest)

    def close(self) -> None:
        self.closed = True
        self.document.on_gradebook_change.remove(self._tell_gradebook)
        self.document.on_contest_change.remove(self._tell_contest)

    def grade(self, term: Term) -> bool:
        """As a task, if its marks are many. False if that was cancelled."""
        self.compute(ungraded_marks(term) // _MARKS_PER_ROW, partial(grade_term, term))
        return not term.ungraded()

    def show_term(self, key: int) -> None:
        term = self.document.gradebook.terms[key]
        self.grade(term)
        self._turn_to(term)

    def _turn_to(self, term: Term) -> None:
        if term is not self.term:
            self.term = term
            self.other_term_shown.emit()

    def _term_to_show(self, change: GradebookChange) -> int:
        """A change is never out of sight, an undo least of all."""
        terms = self.document.gradebook.terms
        if change.touched and self.term.key not in change.touched:
            return [key for key in terms if key in change.touched][-1]
        return self.term.key if self.term.key in terms else self.document.term.key

    @property
    def contest(self) -> Contest:
        return self.document.contest

    def _tell_gradebook(self, change: GradebookChange) -> None:
        """Notes are saved while they are typed, so they alone make no view work its results out again."""
        if self._regrading:
            self._regrading.hand_over()
            self._regrading = None
        edit = change.edit
        if edit.terms or edit.school or not edit.counselling:
            self._tell_term(change)
        if edit.counselling:
            self.counselling_changed.emit(set(edit.counselling))

    def _tell_term(self, change: GradebookChange) -> None:
        before = self.term
        self._turn_to(self.document.gradebook.terms[self._term_to_show(change)])
        if self.term is not before:
            return
        edit = change.edit.terms.get(self.term.key) or TermEdit()
        subjects = change.touched.get(self.term.key, set())
        self.term_changed.emit(TermChange(edit=edit, subjects=subjects))

    def _tell_contest(self, edit: ContestEdit) -> None:
        self.contest_changed.emit(edit)

    def run_long(self, text: str, work: Work[T]) -> T:
        """A task that uses the document. Until it ends the session is busy, and feeds and timers leave it alone."""
        if self._run_long is None:
            return work(unwatched)
        self.busy = True
        try:
            return self._run_long(text, work)
        finally:
            self.busy = False

    def keep_copy_before_import(self, source: str) -> bool:
        """For Revert to. False if none could be kept, and the user would rather not go on without one."""
        try:
            self.run_long(_("Saving…"), lambda _progress: self.document.snapshot(Occasion.IMPORT, source))
        except StorageError as error:
            if self.document.is_lost:
                return True  # the import is refused in its turn, with the real cause
            return self._confirms(f"{error}\n" + _("Undo can take this back only until the document is closed."))
        return True

    def _run(self, rows: int, work: Work[T]) -> T:
        if not is_long(rows):
            return work(unwatched)
        return self.run_long(_("Working…"), work)

    def compute(self, rows: int, work: Work[T]) -> T | None:
        """Work that only reads the document, as a task if the rows are many. None if it was cancelled."""
        if self.busy or self.closed:
            return None
        try:
            return self._run(rows, work)
        except Cancelled:
            return None

    def _attempt(self, rows: int, change: Callable[[Runner], None]) -> bool:
        """A change that is stored by a task if the rows are many. False if it was cancelled or failed."""
        if self.busy or self.closed:
            return False
        try:
            change(partial(self._run, rows))
        except Cancelled:
            return False
        except ClosedTermError as refusal:
            self.refused.emit(refusal)
            return False
        except LimitError as error:
            self.over_limit.emit(str(error))
            return False
        except StorageError as error:
            self.failed.emit(str(error))
            return False
        return True

    def _restate_term(self) -> None:
        """A control that asked for a change in vain goes back to showing what holds."""
        self.term_changed.emit(TermChange(edit=TermEdit(), subjects=set(self.term.subjects), is_in_vain=True))

    def _change_gradebook(self, edit: GradebookEdit, change: Callable[[Runner], None]) -> bool:
        term = self.term
        regrading = Regrading(self.document.gradebook, term, edit)

        def grade_and_commit(commit: Work[None], progress: Progress) -> None:
            regrading.work_out(progress)
            commit(progress)
            self._regrading = regrading

        def graded_change(run: Runner) -> None:
            try:
                change(lambda commit: run(partial(grade_and_commit, commit)))
            except (Cancelled, GradeAppError):
                self._restate_term()
                raise

        rows = _gradebook_size(edit) + regrading.marks() // _MARKS_PER_ROW
        if not self._attempt(rows, graded_change):
            return False
        if self.term is term:
            self.grades_moved.emit(regrading.moves)
        return True

    def edit_gradebook(self, edit: GradebookEdit) -> bool:
        """False if it was cancelled, refused or could not be saved; the document is then as it was."""
        from gradeapp.wording.removals import removal_text  # the window starts without it

        removal = removal_text(self.document.gradebook, edit)
        if not self._change_gradebook(edit, lambda run: self.document.edit_gradebook(edit, run)):
            return False
        if removal:
            self.removed.emit(removal)
        return True

    def edit(self, edit: TermEdit) -> bool:
        """Of the term that is shown."""
        return self.edit_gradebook(GradebookEdit.of_term(self.term.key, edit))

    def step_gradebook(self, *, back: bool) -> None:
        if edit := self.document.gradebook_history.next(back=back):
            self._change_gradebook(edit, lambda run: self.document.step_gradebook(back=back, run=run))

    def allows_typing(self) -> bool:
        """Asked before a cell's editor opens, so that a closed term refuses before anything has been typed."""
        if self.term.stage is Stage.CLOSED:
            self.refused.emit(ClosedTermError(self.term))
            return False
        return True

    def set_stage(self, term: int, stage: Stage) -> bool:
        self.reasons.end_correction()
        return self._attempt(0, lambda _run: self.document.set_stage(term, stage))

    def reason_for_reverting(self) -> str:
        """May raise Cancelled."""
        terms = self.document.gradebook.terms.values()
        return self.reasons.reason_for({Concern(term=term.key) for term in terms if term.stage is Stage.REOPENED})

    def rows_of_cards(self, count: int) -> int:
        """The work of going through so many report cards of the term that is shown."""
        return count * len(self.term.subjects) * _ROWS_PER_CARD_LINE

    def note_printed(self, students: Sequence[int]) -> None:
        """These students' report cards have just been printed or saved."""
        from gradeapp.reports.pages.printed_cards import card_digest  # the window starts without hashlib

        def digests(_progress: Progress) -> dict[int, CardDigest]:
            """It cannot be cancelled, since the paper is out there."""
            return {student: card_digest(self.term, student) for student in students}

        def note(run: Runner) -> None:
            cards = self._run(self.rows_of_cards(len(students)), digests)
            self.document.note_printed(self.term.key, cards, run)

        self._attempt(len(students), note)

    def _confirms(self, question: str) -> bool:
        """The session is busy meanwhile, so that no feed or timer changes what the question is about."""
        self.busy = True
        try:
            return self.confirm(question)
        finally:
            self.busy = False

    def _through_gate(self, rows: int, change: Callable[..., None], *, confirmed: bool) -> bool:
        try:
            return self._attempt(rows, lambda run: change(run=run, confirmed=confirmed))
        except HeldError as held:
            return self._confirms(str(held)) and self._through_gate(rows, change, confirmed=True)

    def edit_contest(self, edit: ContestEdit, *, undoable: bool = True, confirmed: bool = False) -> bool:
        """The operator is asked about whatever the gate holds, unless they have confirmed it already."""
        change = partial(self.document.edit_contest, edit, undoable=undoable)
        return self._through_gate(_contest_size(edit), change, confirmed=confirmed)

    def step_contest(self, *, back: bool) -> None:
        if undo := self.document.contest_history.next(back=back):
            change = partial(self.document.step_contest, back=back)
            self._through_gate(_contest_size(undo.exact), change, confirmed=False)

    def switch_rehearsal(self, edit: ContestEdit) -> bool:
        return self._attempt(_contest_size(edit), partial(self.document.switch_rehearsal, edit))

    def set_show(self, **fields: object) -> bool:
        """Switches of the broadcast, which undo leaves alone."""
        return self.edit_contest(ContestEdit(show=fields), undoable=False)

    def toggle_holding(self) -> None:
        from gradeapp.broadcast.airing import holding_toggled  # slow to load, and the window starts without it

        self.edit_contest(holding_toggled(self.contest), undoable=False)
