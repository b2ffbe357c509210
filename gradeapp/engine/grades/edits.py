"""Edits that take more than one value to express."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.marks import Cell, CreditedMark
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.errors import InputError
from gradeapp.i18n import _


def check_subject_name(term: Term, name: str, own: Collection[int]) -> None:
    if not name:
        raise InputError(_("A subject needs a name."))
    if any(subject.name == name for other, subject in term.subjects.items() if other not in own):
        raise InputError(_("There is already a subject named “{name}”.").format(name=name))


def unused_name(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name} ({number})" for number in range(2, len(taken) + 3))
    return name if name not in taken else next(other for other in numbered if other not in taken)


def unused_name_in_any_case(name: str, taken: Collection[str]) -> str:
    """For files and sheets, whose names ignore case. `taken` is casefolded."""
    return name + unused_name(name.casefold(), taken).removeprefix(name.casefold())


def new_rank_subjects(term: Term, names: Sequence[str], **settings: Any) -> dict[int, Subject]:
    """Subjects for typed ranks, set up like the last one. An empty name becomes Subject 1, Subject 2…"""
    typed = [subject for subject in term.subjects.values() if subject.source is Source.RANKS]
    like = typed[-1] if typed else Subject("", Source.RANKS, rule=Rule.PERCENT)
    settings = {"rule": like.rule, "scale": like.scale, "head_count": like.head_count, **settings}
    taken = {subject.name for subject in term.subjects.values()}
    subjects = {}
    for key, wanted in enumerate(names, term.free_column_key()):
        name = unused_name(wanted or _("Subject {number}").format(number=len(taken) + 1), taken)
        taken.add(name)
        subjects[key] = Subject(name, Source.RANKS, (Part(key),), **settings)
    return subjects


def change_subjects(term: Term, keys: Iterable[int], label: str, **changes: Any) -> TermEdit:
    return TermEdit(label, subjects={key: replace(term.subjects[key], **changes) for key in keys})


def replace_subjects(term: Term, subjects: Mapping[int, Subject | None], label: str) -> TermEdit:
    """Also removes the cells of parts that go, the credits that rest on them, and the notes of subjects that go."""
    kept = {part.key for subject in subjects.values() if subject for part in subject.parts}
    before = (part.key for key in subjects if key in term.subjects for part in term.subjects[key].parts)
    cells: dict[int, Mapping[int, Cell | None]] = {
        part: dict.fromkeys(term.cells.get(part, ())) for part in before if part not in kept
    }
    gone = set(cells)
    for part in kept if gone else ():  # or a later part, given the same key, would be taken for the reference
        held = term.cells.get(part, {}).items()
        if orphans := {
            s: Absence(cell.reason) for s, cell in held if isinstance(cell, CreditedMark) and cell.reference in gone
        }:
            cells[part] = orphans
    notes = {key: dict.fromkeys(term.notes.get(key, ())) for key, subject in subjects.items() if subject is None}
    return TermEdit(label, subjects=subjects, cells=cells, notes=notes)


def remove_subject(term: Term, key: int) -> TermEdit:
    return replace_subjects(term, {key: None}, _("Remove the subject"))


def remove_students(term: Term, keys: Collection[int]) -> TermEdit:
    def removals(columns: Mapping[int, Mapping[int, object]]) -> dict[int, dict[int, None]]:
        found = {column: dict.fromkeys(key for key in keys if key in rows) for column, rows in columns.items()}
        return {column: rows for column, rows in found.items() if rows}

    students = dict.fromkeys(key for key in keys if key in term.students)
    return TermEdit(_("Remove students"), students, cells=removals(term.cells), notes=removals(term.notes))


def drop_from_subject(term: Term, key: int, students: Collection[int]) -> TermEdit:
    cells = {part.key: dict.fromkeys(students) for part in term.subjects[key].parts}
    return TermEdit(_("Remove from this subject"), cells=cells, notes={key: dict.fromkeys(students)})
