"""Grades a term before it is shown, so that no view has to while it paints."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gradeapp.document.document import Document
from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.reviews import Move, moved
from gradeapp.engine.grades.subject import Source
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.progress import Progress


class Moves(NamedTuple):
    subject: int
    moves: list[Move]


def marks_in(term: Term, key: int) -> int:
    return sum(len(term.cells.get(part.key, ())) for part in term.subjects[key].parts)


def ungraded_marks(term: Term) -> int:
    return sum(marks_in(term, key) for key in term.ungraded())


def grade_term(term: Term, progress: Progress) -> None:
    keys = term.ungraded()
    for done, key in enumerate(keys):
        progress(done, len(keys))
        term.results(key)


def open_graded(path: Path, progress: Progress) -> Document:
    """Its other terms wait until they are asked for."""
    document = Document(path, progress)
    try:
        grade_term(document.term, progress)
    except BaseException:
        document.close()
        raise
    return document


def _may_move_grades(before: Term, after: Term, key: int) -> bool:
    """A new set-up is meant to move them, so that is not worth telling."""
    old = before.subjects.get(key)
    new = after.subjects[key]
    if old is None or old.source not in (Source.SCORES, Source.LIST):
        return False
    return replace(new, tie_breaks=old.tie_breaks) == old


class Regrading:
    """The results that an edit will lead to, worked out on copies before it is made.

    Meanwhile the document is as it was, so what is on screen is still true, and stopping undoes nothing.
    """

    def __init__(self, gradebook: Gradebook, shown: Term, edit: GradebookEdit) -> None:
        self._gradebook = gradebook
        self._shown = shown
        self.moves: list[Moves] = []  # in the term that is shown
        changes = gradebook.spelled_out(edit).terms
        self._edits = {key: change for key, change in changes.items() if change is not None}
        if shown.key in changes and changes[shown.key] is None:  # any other term may take its place
            others = {key: TermEdit() for key in gradebook.terms if key not in changes}
            self._edits.update(others)
        self._copies: dict[int, Term] = {}

    def _term(self, key: int) -> Term:
        return self._gradebook.terms.get(key) or Term(key)

    def marks(self) -> int:
        """How many it goes through. One subject is not counted, so that typing a mark is never interrupted."""
        sizes = []
        for key, edit in self._edits.items():
            term = self._term(key)
            subjects = {*term.ungraded(), *term.touched(edit)} & term.subjects.keys()
            sizes += [marks_in(term, subject) for subject in subjects]
        return sum(sizes) - max(sizes, default=0)

    def work_out(self, progress: Progress) -> None:
        self._copies = {key: self._term(key).after(edit) for key, edit in self._edits.items()}
        waiting = [(copy, key) for copy in self._copies.values() for key in copy.ungraded()]
        for done, (copy, key) in enumerate(waiting):
            progress(done, len(waiting))
            copy.results(key)
            if copy.key == self._shown.key:
                self._note_moves(copy, key)
        for copy in self._copies.values():
            copy.cells = {}  # only the results are wanted, and making the edit needs this room

    def _note_moves(self, after: Term, key: int) -> None:
        if not _may_move_grades(self._shown, after, key):
            return
        before = self._shown.results(key)
        if before.keys and (moves := moved(before, after.results(key))):
            self.moves.append(Moves(subject=key, moves=moves))

    def hand_over(self) -> None:
        """Once the edit has been made."""
        for key, copy in self._copies.items():
            self._gradebook.terms[key].take_results_of(copy)
