"""The open document. Every change is committed to disk, then applied in memory, then reported."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gradeapp.document import contest_tables, gradebook_tables, identity
from gradeapp.document.contents import Contents, write_contents
from gradeapp.document.history import History
from gradeapp.document.snapshots import Occasion, Snapshot, Snapshots
from gradeapp.document.store import Store, read_document, write_document
from gradeapp.document.untitled import is_untitled, new_untitled_path
from gradeapp.engine.contest.admission import check_contest_limits
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.feed_edits import sparing_the_feed
from gradeapp.engine.contest.gate import doubts_about
from gradeapp.engine.grades.admission import check_gradebook_limits
from gradeapp.engine.grades.closing import Concern, check_not_closed, concerns, replacing_columns, turning_into
from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.linking import linked_as_in
from gradeapp.engine.grades.mark_log import LoggedChange, logged_changes
from gradeapp.engine.grades.school import School
from gradeapp.engine.grades.stages import CardDigest, Stage
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.errors import HeldError, StorageError
from gradeapp.i18n import _
from gradeapp.progress import Progress, unwatched

# Runs the slow part of a change. The window passes one that uses a worker thread and shows progress.
Runner = Callable[[Callable[[Progress], None]], None]


def _directly(work: Callable[[Progress], None]) -> None:
    work(unwatched)


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


class GradebookChange(NamedTuple):
    edit: GradebookEdit
    touched: dict[int, set[int]]  # by term, the subjects whose results may differ


class ContestUndo(NamedTuple):
    exact: ContestEdit
    compensating: ContestEdit
    outside_changes: int

    @property
    def label(self) -> str:
        return self.exact.label


class Document:
    """The gradebook and the contest undo separately, so that undoing a mark never pulls a score off the air."""

    def __init__(self, path: Path, progress: Progress = unwatched) -> None:
        self._store = Store(path.absolute())
        try:
            contents = self._store.read(progress, keep_old_format=self._keep_old_format)
        except BaseException:
            self._store.close()
            raise
        self._adopt(contents)
        self.on_gradebook_change: list[Callable[[GradebookChange], None]] = []
        self.on_contest_change: list[Callable[[ContestEdit], None]] = []
        # Asked before a reopened term is changed. It may raise Cancelled.
        self.reason_for: Callable[[set[Concern]], str] = lambda _concerns: ""
        self._outside_changes = 0
        self._snapshots = Snapshots(self._store)
        self._snapshots.gather()
        self._as_opened: Snapshot | None = None  # until the first change gives it a name
        with suppress(StorageError):  # a full data folder must not stop anyone from working
            self._as_opened = self.snapshot(Occasion.OPENED)

    def _keep_old_format(self) -> None:
        Snapshots(self._store).take(Occasion.UPGRADE)

    def _adopt(self, contents: Contents) -> None:
        self.gradebook = contents.gradebook
        self.contest = contents.contest
        self.log = contents.log
        self.gradebook_history: History[GradebookEdit] = History()
        self.contest_history: History[ContestUndo] = History()

    @staticmethod
    def create(path: Path | None = None, school: School | None = None) -> "Document":
        path = path or new_untitled_path()
        gradebook = Gradebook()
        gradebook.apply(GradebookEdit(school=school))
        write_document(path, Contents(gradebook=gradebook, contest=Contest(), log=[]))
        return Document(path)

    @property
    def path(self) -> Path:
        return self._store.path

    @property
    def untitled(self) -> bool:
        return is_untitled(self.path)

    @property
    def term(self) -> Term:
        """The latest."""
        return self.gradebook.latest

    @property
    def is_empty(self) -> bool:
        return self.gradebook.is_empty and self.contest.is_empty and not self.contest.is_set_up

    @property
    def is_lost(self) -> bool:
        """Its file has been moved, deleted, replaced or unplugged, so what is in memory may be the only copy."""
        return self._store.is_lost

    def is_at(self, path: Path) -> bool:
        return self._store.is_at(path)

    def edit(self, edit: TermEdit) -> None:
        """Of the latest term."""
        self.edit_gradebook(GradebookEdit.of_term(self.term.key, edit))

    def edit_gradebook(self, edit: GradebookEdit, run: Runner = _directly) -> None:
        check_gradebook_limits(self.gradebook, edit)
        edit = self.gradebook.without_orphaned_counselling(edit)
        inverse = self.gradebook.inverse(edit)
        if inverse != edit:
            self._change_gradebook(edit, run, remember=partial(self.gradebook_history.record, inverse))

    def step_gradebook(self, *, back: bool, run: Runner = _directly) -> None:
        """Undo or redo."""
        edit = self.gradebook_history.next(back=back)
        if edit is not None:
            inverse = self.gradebook.inverse(edit)
            self._change_gradebook(edit, run, remember=partial(self.gradebook_history.step, inverse, back=back))

    def set_stage(self, term: int, stage: Stage) -> None:
        """Undo leaves it alone, so that a stray key never reopens a term."""
        self._change_gradebook(GradebookEdit.of_term(term, TermEdit(stage=stage)), _directly, remember=lambda: None)

    def note_printed(self, term: int, cards: Mapping[int, CardDigest], run: Runner = _directly) -> None:
        """Undo leaves it alone, since the paper is out there."""
        self._change_gradebook(GradebookEdit.of_term(term, TermEdit(printed=cards)), run, remember=lambda: None)

    def _admit(self, edit: GradebookEdit) -> str:
        """Refuses an edit of a closed term, and gives the reason for an edit of a reopened one."""
        check_not_closed(self.gradebook, edit)
        return self.reason_for(concerns(self.gradebook, edit))

    def _change_gradebook(self, edit: GradebookEdit, run: Runner, remember: Callable[[], None]) -> None:
        reason = self._admit(edit)
        spelled_out = self.gradebook.spelled_out(edit)
        changes: list[LoggedChange] = []

        def commit(progress: Progress) -> None:
            changes.extend(logged_changes(self.gradebook, edit, _now(), reason))
            with self._store.transaction() as db:
                gradebook_tables.write_edit(db, spelled_out, progress)
                gradebook_tables.write_log(db, changes, progress)

        run(commit)
        self._name_opening_snapshot(edit.label)
        touched = self.gradebook.apply(spelled_out)
        self.log += changes
        remember()
        for listener in self.on_gradebook_change:
            listener(GradebookChange(edit=spelled_out, touched=touched))

    def _pass_gate(self, edit: ContestEdit, undo: ContestUndo | None = None) -> None:
        """`undo` is the step of the history that the edit comes from, if it does."""
        doubts = doubts_about(self.contest, edit, is_undo_or_redo=undo is not None)
        if not doubts:
            return
        from gradeapp.wording.doubts import changed_awards, doubt_sentences  # slow to load, and seldom needed

        lines = [" ".join(doubt_sentences(self.contest, doubts))]
        if undo:
            lines.append(_("Undoing or redoing: {action}").format(action=undo.label))
            edit = sparing_the_feed(self.contest, undo.compensating)  # the same results, without dropping history
        if (doubts.is_after_final or doubts.is_in_ceremony) and not edit.drop:
            lines += changed_awards(self.contest, edit)
        raise HeldError("\n".join(lines))

    def edit_contest(
        self, edit: ContestEdit, *, undoable: bool = True, confirmed: bool = False, run: Runner = _directly
    ) -> None:
        """Unless the operator has confirmed it, a doubtful edit raises HeldError.

        What a feed does, and switches such as the holding screen, are not undoable.
        """
        check_contest_limits(self.contest, edit)
        if not confirmed:
            self._pass_gate(edit)
        if undoable:
            self._change_contest(edit, run, remember=partial(self.contest_history.record, self._contest_undo(edit)))
            return
        if edit.events or edit.entrants:
            self._outside_changes += 1
        self._change_contest(edit, run, remember=lambda: None)

    def override_show(self, fields: dict[str, object]) -> None:
        """For as long as the document is open. The file keeps its own values."""
        self.contest.apply(ContestEdit(show=fields))

    def switch_rehearsal(self, edit: ContestEdit, run: Runner = _directly) -> None:
        """Starts or ends one. Undo never reaches across, since its edits were made on another copy."""

        def forget() -> None:
            self.contest_history = History()

        self._change_contest(edit, run, remember=forget)

    def step_contest(self, *, back: bool, confirmed: bool = False, run: Runner = _directly) -> None:
        undo = self.contest_history.next(back=back)
        if undo is None:
            return
        edit = undo.exact
        # Once a feed has added events, the operator's are no longer the last and cannot simply be dropped.
        if undo.outside_changes != self._outside_changes:
            edit = sparing_the_feed(self.contest, undo.compensating)
        if not confirmed:
            self._pass_gate(edit, undo)
        inverse = self._contest_undo(edit)
        self._change_contest(edit, run, remember=partial(self.contest_history.step, inverse, back=back))

    def _contest_undo(self, edit: ContestEdit) -> ContestUndo:
        inverse = self.contest.inverse(edit)
        compensating = self.contest.compensation(edit, inverse)
        return ContestUndo(exact=inverse, compensating=compensating, outside_changes=self._outside_changes)

    def _change_contest(self, edit: ContestEdit, run: Runner, remember: Callable[[], None]) -> None:
        def commit(progress: Progress) -> None:
            with self._store.transaction() as db:
                contest_tables.write_edit(db, edit, progress)

        run(commit)
        self._name_opening_snapshot(edit.label)
        self.contest.apply(edit)
        remember()
        for listener in self.on_contest_change:
            listener(edit)

    def snapshots(self) -> list[Snapshot]:
        """Newest first."""
        return self._snapshots.listed()

    def snapshot(self, occasion: Occasion, followed_by: str = "") -> Snapshot | None:
        """An empty document needs none. Raises a StorageError if it cannot be kept."""
        if self.is_empty:
            return None
        taken = self._snapshots.take(occasion, followed_by)
        self._snapshots.make_room_for(taken)
        return taken

    def _name_opening_snapshot(self, change: str) -> None:
        if self._as_opened and change:
            self._as_opened.note_what_followed(change)
            self._as_opened = None

    def save_as(self, path: Path, progress: Progress = unwatched) -> None:
        """Go on in a new file. It is written from memory, so this works when the old file is gone."""
        was_lost = self.is_lost
        if self.is_at(path) and not was_lost:
            return
        if self.is_at(path):  # it has been moved there
            self._store.close()
        write_document(path, Contents(gradebook=self.gradebook, contest=self.contest, log=self.log), progress)
        old_store = self._store
        old_snapshots = self._snapshots
        self._store = Store(path.absolute())
        self._snapshots = Snapshots(self._store)
        self._as_opened = None
        old_store.close()
        if was_lost or is_untitled(old_store.path):
            self._snapshots.take_over(old_snapshots.folder)
        if is_untitled(old_store.path) and not was_lost:
            with suppress(OSError):
                old_store.path.unlink()

    def revert(self, snapshot: Snapshot, progress: Progress = unwatched, reason: str = "") -> Callable[[], None]:
        """Replace the file's contents by a snapshot's, keeping them as a snapshot; the log of marks stays.

        Call what is returned to replace them in memory too, once nothing is showing the old ones.
        """
        earlier = read_document(snapshot.path, progress)
        now = linked_as_in(self.gradebook, earlier.gradebook)
        going_back = _edit_back_to(now, earlier.gradebook)
        check_not_closed(now, going_back)
        _carry_over_closing(now, earlier.gradebook)
        kept = self._keep_before_reverting()
        # Going back must not share the overlay again, or move it.
        show = self.contest.show
        earlier.contest.apply(ContestEdit(show={"serving": show.serving, "port": show.port, "secret": show.secret}))
        # Nor may it air what had been revealed then, before the operator has seen it.
        if show.serving or show.text_folder or show.audience:
            earlier.contest.apply(ContestEdit(show={"holding": True, "held": show.held}))
        changes = logged_changes(now, going_back, _now(), reason)
        contents = earlier._replace(log=self.log + changes)
        with self._store.transaction() as db:
            tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != ?"
            for (table,) in db.execute(tables, (identity.TABLE,)).fetchall():
                db.execute(f'DELETE FROM "{table}"')
            write_contents(db, contents, progress)
        self._as_opened = None
        self._snapshots.make_room_for(kept)  # only now, since it may take the very one that was wanted
        return partial(self._adopt, contents)

    def _keep_before_reverting(self) -> Snapshot:
        try:
            return self._snapshots.take(Occasion.REVERT)
        except StorageError as error:
            raise StorageError(_("Nothing was reverted. {trouble}").format(trouble=error)) from error

    def close(self) -> None:
        self._store.close()
        if self.untitled and self.is_empty and not self.snapshots():
            with suppress(OSError):
                self.path.unlink()


def _edit_back_to(now: Gradebook, earlier: Gradebook) -> GradebookEdit:
    """What reverting does, as far as the log takes note of it."""
    terms = {}
    for key, term in now.terms.items():
        before = earlier.terms.get(key) or Term()
        if term.stage is Stage.OPEN:
            terms[key] = TermEdit(cells=replacing_columns(term.cells, before.cells))
        else:
            terms[key] = turning_into(term, before)
    return GradebookEdit(terms=terms)


def _carry_over_closing(now: Gradebook, earlier: Gradebook) -> None:
    """Going back neither reopens a term nor recalls the cards that were handed out."""
    for key in now.terms.keys() & earlier.terms.keys():
        term = now.terms[key]
        earlier.terms[key].apply(TermEdit(stage=term.stage, printed=term.printed))
