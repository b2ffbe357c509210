"""Edits that take more than one value to express."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.marks import Cell, CreditedMark
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import NINE
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.engine.naming import unused_name
from gradeapp.errors import InputError
from gradeapp.i18n import _


def check_subject_name(term: Term, name: str, own: Collection[int]) -> None:
    if not name:
        raise InputError(_("A subject needs a name."))
    if any(subject.name == name for other, subject in term.subjects.items() if other not in own):
        raise InputError(_("There is already a subject named “{name}”.").format(name=name))


def subject_defaults(term: Term, source: Source) -> Subject:
    """A new subject, still without a name or parts, under the school's rule and scale once it has chosen them."""
    usual_rule = Rule.PERCENT if source is Source.RANKS else Rule.SUNEUNG
    return Subject("", source=source, rule=term.school.rule or usual_rule, scale=term.school.scale or NINE)


def _pattern_for_ranks(term: Term) -> Subject:
    """The subject that a new one of typed ranks takes after."""
    usual = subject_defaults(term, Source.RANKS)
    for subject in reversed(term.subjects.values()):
        if subject.source is Source.RANKS:
            return replace(usual, head_count=subject.head_count) if term.school.has_chosen else subject
    return usual


def new_rank_subjects(term: Term, names: Sequence[str], **settings: Any) -> dict[int, Subject]:
    """Subjects for typed ranks, set up like the last one. An empty name becomes Subject 1, Subject 2…"""
    pattern = _pattern_for_ranks(term)
    settings = {"rule": pattern.rule, "scale": pattern.scale, "head_count": pattern.head_count, **settings}
    taken = {subject.name for subject in term.subjects.values()}
    subjects = {}
    for key, wanted in enumerate(names, term.free_column_key()):
        numbered = _("Subject {number}").format(number=len(taken) + 1)
        name = unused_name(wanted or numbered, taken)
        taken.add(name)
        subjects[key] = Subject(name, source=Source.RANKS, parts=(Part(key),), **settings)
    return subjects


def start_rank_table(term: Term, names: Sequence[str], head_count: int | None) -> TermEdit:
    """There is always at least one subject and one student to type into."""
    subjects = new_rank_subjects(term, names or [""], head_count=head_count)
    students = {}
    if not term.students:
        students[term.free_student_key()] = Student()
    return TermEdit(_("Add subjects"), students=students, subjects=subjects)


def change_subjects(term: Term, keys: Iterable[int], label: str, **changes: Any) -> TermEdit:
    return TermEdit(label, subjects={key: replace(term.subjects[key], **changes) for key in keys})


def switch_to_neis(term: Term, key: int) -> TermEdit:
    """For every subject that shares this one's rule: a school does not mix them by accident."""
    rule = term.subjects[key].rule
    sharing = [other for other, subject in term.subjects.items() if subject.rule == rule]
    return change_subjects(term, sharing, _("Change the rule"), rule=Rule.NEIS)


def _part_keys(subjects: Iterable[Subject | None]) -> set[int]:
    keys: set[int] = set()
    for subject in subjects:
        if subject is not None:
            keys.update(part.key for part in subject.parts)
    return keys


def _unsettled_credits(cells: Mapping[int, Cell], gone_parts: Collection[int]) -> dict[int, Absence]:
    """A credit whose reference exam goes is an absence again, or a later part with that key would be taken for it."""
    absences = {}
    for student, cell in cells.items():
        if isinstance(cell, CreditedMark) and cell.reference in gone_parts:
            absences[student] = Absence(cell.reason)
    return absences


def replace_subjects(term: Term, subjects: Mapping[int, Subject | None], label: str) -> TermEdit:
    """Also removes the cells of parts that go, the credits that rest on them, and the notes of subjects that go."""
    kept_parts = _part_keys(subjects.values())
    gone_parts = _part_keys(map(term.subjects.get, subjects)) - kept_parts
    cells: dict[int, Mapping[int, Cell | None]] = {}
    for part in gone_parts:
        cells[part] = dict.fromkeys(term.cells.get(part, {}))
    if gone_parts:
        for part in kept_parts:
            absences = _unsettled_credits(term.cells.get(part, {}), gone_parts)
            if absences:
                cells[part] = absences
    gone_subjects = [key for key, subject in subjects.items() if subject is None]
    notes = {key: dict.fromkeys(term.notes.get(key, {})) for key in gone_subjects}
    return TermEdit(label, subjects=subjects, cells=cells, notes=notes)


def remove_subject(term: Term, key: int) -> TermEdit:
    return replace_subjects(term, {key: None}, _("Remove the subject"))


def _removals(columns: Mapping[int, Mapping[int, object]], students: Collection[int]) -> dict[int, dict[int, None]]:
    removals = {}
    for column, rows in columns.items():
        present = [student for student in students if student in rows]
        if present:
            removals[column] = dict.fromkeys(present)
    return removals


def remove_students(term: Term, keys: Collection[int]) -> TermEdit:
    # The next student to be added may get one of these keys, and must not get their note with it.
    details = replace(term.details, paperwork=term.details.paperwork.without_notes_for(keys))
    return TermEdit(
        _("Remove students"),
        students=dict.fromkeys(key for key in keys if key in term.students),
        cells=_removals(term.cells, keys),
        notes=_removals(term.notes, keys),
        details=details if details != term.details else None,
        printed=dict.fromkeys(key for key in keys if key in term.printed),
    )


def drop_from_subject(term: Term, key: int, students: Collection[int]) -> TermEdit:
    cells = {part.key: dict.fromkeys(students) for part in term.subjects[key].parts}
    return TermEdit(_("Remove from this subject"), cells=cells, notes={key: dict.fromkeys(students)})
