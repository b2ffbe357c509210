"""What an edit would alter in a term that has been closed, whether or not it was reopened since."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.stages import Stage
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.errors import InputError
from gradeapp.i18n import _

V = TypeVar("V")


class ClosedTermError(InputError):
    def __init__(self, term: Term) -> None:
        if term.details.name:
            message = _("{term} is closed, so nothing was changed.").format(term=term.details.name)
        else:
            message = _("The term is closed, so nothing was changed.")
        super().__init__(message)
        self.term = term.key


class Concern(NamedTuple):
    """What a change is about: a student, or else a subject's set-up."""

    term: int
    student: int | None = None
    subject: int | None = None


def _differing(held: Mapping[int, V], new: Mapping[int, V | None]) -> dict[int, V | None]:
    return {key: value for key, value in new.items() if held.get(key) != value}


def _differing_columns(
    held: Mapping[int, Mapping[int, V]], new: Mapping[int, Mapping[int, V | None]]
) -> dict[int, dict[int, V | None]]:
    columns = {key: _differing(held.get(key, {}), column) for key, column in new.items()}
    return {key: column for key, column in columns.items() if column}


def _replacing(held: Mapping[int, V], new: Mapping[int, V]) -> dict[int, V | None]:
    return {**dict.fromkeys(held), **new}


def replacing_columns(
    held: Mapping[int, Mapping[int, V]], new: Mapping[int, Mapping[int, V]]
) -> dict[int, dict[int, V | None]]:
    return {key: _replacing(held.get(key, {}), new.get(key, {})) for key in {*held, *new}}


def turning_into(term: Term, other: Term) -> TermEdit:
    """The edit that gives a term another's students, subjects and marks."""
    return TermEdit(
        students=_replacing(term.students, other.students),
        subjects=_replacing(term.subjects, other.subjects),
        cells=replacing_columns(term.cells, other.cells),
        notes=replacing_columns(term.notes, other.notes),
    )


def alterations(term: Term, edit: TermEdit | None) -> TermEdit:
    """As much of an edit as could change a result, or who has one. None removes the term."""
    if edit is None:
        edit = turning_into(term, Term())
    return TermEdit(
        students=_differing(term.students, edit.students),
        subjects=_differing(term.subjects, edit.subjects),
        cells=_differing_columns(term.cells, edit.cells),
        notes=_differing_columns(term.notes, edit.notes),
    )


def _altered_terms(gradebook: Gradebook, edit: GradebookEdit, stage: Stage) -> dict[int, TermEdit]:
    altered = {}
    for key, change in edit.terms.items():
        term = gradebook.terms.get(key)
        if term is None or term.stage is not stage:
            continue
        found = alterations(term, change)
        if found != TermEdit():
            altered[key] = found
    return altered


def check_not_closed(gradebook: Gradebook, edit: GradebookEdit) -> None:
    for key in _altered_terms(gradebook, edit, Stage.CLOSED):
        raise ClosedTermError(gradebook.terms[key])


def concerns(gradebook: Gradebook, edit: GradebookEdit) -> set[Concern]:
    """What an edit alters in reopened terms. It needs a reason if there is anything."""
    found: set[Concern] = set()
    for key, altered in _altered_terms(gradebook, edit, Stage.REOPENED).items():
        students = set(altered.students).union(*altered.cells.values(), *altered.notes.values())
        found.update(Concern(term=key, student=student) for student in students)
        found.update(Concern(term=key, subject=subject) for subject in altered.subjects)
    return found
