"""Sorts a table's columns into the subjects that they go to."""

from collections.abc import Sequence
from dataclasses import dataclass

from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.i18n import _
from gradeapp.reading.destination import Destination
from gradeapp.reading.exams import exam_key, place_in_term
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn

GRADED_ROLES = (Role.SCORE, Role.RANK, Role.PART)


@dataclass(frozen=True)
class SubjectName:
    """Ranks and scores under one name are two subjects."""

    name: str
    source: Source


def source_of(column: MarkColumn) -> Source:
    if column.frequencies is not None:
        return Source.FREQUENCIES
    if column.role is Role.RANK:
        return Source.RANKS
    if column.nameless:
        return Source.LIST
    return Source.SCORES


def part_named(subject: Subject, name: str) -> Part | None:
    exact = [part for part in subject.parts if part.name == name]
    alike = [part for part in subject.parts if exam_key(part.name) == exam_key(name)]
    return next(iter(exact or alike), None)


def stated_destination(column: MarkColumn) -> Destination:
    """By the column's own names alone. A subject of ranks has no parts, so its name is all that must match."""
    if column.role in (Role.PART, Role.TIE_BREAK):
        subject = column.subject
        if column.role is Role.PART:
            subject = subject or _("Total")
        return Destination(subject=subject, part=column.name, maximum=column.maximum, replaces=bool(column.subject))
    replaces = bool(column.exam) or column.role is Role.RANK
    return Destination(subject=column.name, part=column.exam, maximum=column.maximum, replaces=replaces)


def destination_of(column: MarkColumn) -> Destination:
    return column.destination or stated_destination(column)


def _breaks_ties_in(column: MarkColumn, subject: SubjectName, marks: Sequence[MarkColumn]) -> bool:
    if subject.source not in (Source.SCORES, Source.LIST):
        return False
    if destination_of(column).subject in ("", subject.name):
        return True
    return any(column.subject == stated_destination(other).subject for other in marks)


def _is_correction(column: MarkColumn) -> bool:
    destination = destination_of(column)
    return destination.firm and destination.replaces


def columns_by_subject(columns: Sequence[MarkColumn]) -> dict[SubjectName, list[MarkColumn]]:
    """Exams are in the order of the term, then come corrections, and tie-breaks last."""
    subjects: dict[SubjectName, list[MarkColumn]] = {}
    for column in columns:
        if column.role in GRADED_ROLES:
            name = SubjectName(destination_of(column).subject, source=source_of(column))
            subjects.setdefault(name, []).append(column)
    tie_breaks = [column for column in columns if column.role is Role.TIE_BREAK]
    for subject, marks in subjects.items():
        if any(column.role is Role.SCORE for column in marks):
            marks.sort(key=lambda column: place_in_term(destination_of(column).part))
        marks.sort(key=_is_correction)
        marks += [column for column in tie_breaks if _breaks_ties_in(column, subject, marks)]
    return subjects
