"""Sorts a table's columns into the subjects that they belong to."""

from dataclasses import dataclass, replace

from gradeapp.engine.grades.subject import Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.reading.exams import place_in_term
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Table


@dataclass(frozen=True)
class SubjectName:
    """Ranks and scores under one name are two subjects."""

    name: str
    source: Source


def _source(column: MarkColumn) -> Source:
    if column.frequencies is not None:
        return Source.FREQUENCIES
    if column.role is Role.RANK:
        return Source.RANKS
    if column.nameless:
        return Source.LIST
    return Source.SCORES


def _has_part_for(subject: Subject, column: MarkColumn) -> bool:
    if not subject.weighted or column.subject not in ("", subject.name):
        return False
    return any(part.name == column.name for part in subject.parts)


def _as_known_part(term: Term, column: MarkColumn) -> MarkColumn:
    """A column that is named like one subject's part, and like no subject, is that part."""
    if column.role not in (Role.SCORE, Role.PART) or _source(column) is not Source.SCORES:
        return column
    scored = [subject for subject in term.subjects.values() if subject.source is Source.SCORES]
    if column.role is Role.SCORE and any(subject.name == column.name for subject in scored):
        return column
    owners = [subject for subject in scored if _has_part_for(subject, column)]
    if len(owners) != 1:
        return column
    return replace(column, role=Role.PART, subject=owners[0].name)


def _subject_of(column: MarkColumn) -> SubjectName:
    if column.role is Role.PART:
        return SubjectName(column.subject or _("Total"), source=_source(column))
    return SubjectName(column.name, source=_source(column))


def _breaks_ties_in(column: MarkColumn, subject: SubjectName) -> bool:
    has_scores = subject.source in (Source.SCORES, Source.LIST)
    return column.role is Role.TIE_BREAK and has_scores and column.subject in ("", subject.name)


def columns_by_subject(term: Term, table: Table) -> dict[SubjectName, list[MarkColumn]]:
    """Exams are in the order of the term, and tie-breaks come last."""
    subjects: dict[SubjectName, list[MarkColumn]] = {}
    for found in table.columns:
        column = _as_known_part(term, found)
        if column.role in (Role.SCORE, Role.RANK, Role.PART):
            subjects.setdefault(_subject_of(column), []).append(column)
    for subject, columns in subjects.items():
        if all(column.role is Role.SCORE for column in columns):
            columns.sort(key=lambda column: place_in_term(column.exam))
        columns.extend(column for column in table.columns if _breaks_ties_in(column, subject))
    return subjects
