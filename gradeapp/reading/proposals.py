"""Proposes a destination for each column of a table, from its headings, title and file name, and from the term."""

from dataclasses import replace

from gradeapp.engine.grades.part_names import COURSEWORK
from gradeapp.engine.grades.subject import Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.reading.by_subject import part_named, source_of, stated_destination
from gradeapp.reading.corrections import heads_new_marks, heads_old_marks
from gradeapp.reading.destination import Destination
from gradeapp.reading.exams import exam_named_in, full_exam_name
from gradeapp.reading.roles import Role
from gradeapp.reading.subject_names import KnownSubjects, is_usual_subject, names_nothing, subject_named_in
from gradeapp.reading.table import MarkColumn, Table
from gradeapp.reading.two_names import place_named_by


def _holds_scores(column: MarkColumn) -> bool:
    return column.role in (Role.SCORE, Role.PART) and source_of(column) is Source.SCORES


def subjects_of_scores(term: Term) -> list[Subject]:
    return [subject for subject in term.subjects.values() if subject.source is Source.SCORES]


class Proposer:
    def __init__(self, term: Term, table: Table, file_stem: str, known: KnownSubjects) -> None:
        self._subjects = subjects_of_scores(term)
        self._known = known
        self._scores = list(filter(_holds_scores, table.columns))
        headings = [column.name for column in self._scores]
        self._corrects = any(map(heads_old_marks, headings)) and any(map(heads_new_marks, headings))
        self._exam = full_exam_name(table.title) or full_exam_name(file_stem)
        coursework = COURSEWORK.search(table.title) or COURSEWORK.search(file_stem)
        self._coursework = coursework[0] if coursework else ""
        self._subject = ""  # of the whole table
        if not any(map(self._is_headed_by_subject, self._scores)):
            self._subject = subject_named_in(table.title, known) or subject_named_in(file_stem, known)

    def _is_headed_by_subject(self, column: MarkColumn) -> bool:
        if column.role is not Role.SCORE or names_nothing(column.name):
            return False
        if column.subject == column.name or "credits" in column.settings:
            return True
        return column.name in self._known or is_usual_subject(column.name)

    def destination(self, column: MarkColumn) -> Destination:
        if column.role is Role.TIE_BREAK:
            return Destination(
                subject=self._known.spelt(column.subject or self._subject), part=column.name, replaces=True
            )
        if not _holds_scores(column):
            return stated_destination(column)
        found = replace(self._by_names(column), maximum=column.maximum)
        if self._corrects and heads_old_marks(column.name):
            return replace(found, left_out=True)
        if self._corrects and found.replaces:
            return replace(found, firm=True, maximum=None)  # the part keeps its own
        return found

    def _by_names(self, column: MarkColumn) -> Destination:
        """Marks are replaced only where the file names both the subject and the part."""
        if named := self._named_in_full(column):
            return named
        subject = self._subject
        if column.role is Role.PART:
            subject = self._known.spelt(column.subject) or subject
        if subject:
            part = self._part_under(subject, column)
            return Destination(subject=subject, part=part, replaces=bool(part))
        if owner := self._only_owner(column):
            return Destination(subject=owner.name, part=column.name)
        if column.role is Role.PART:
            return Destination(subject=_("Total"), part=column.name)
        part = column.exam or self._exam or self._coursework
        both_named = bool(part) and not names_nothing(column.name)
        return Destination(subject=self._known.spelt(column.name), part=part, replaces=both_named)

    def _named_in_full(self, column: MarkColumn) -> Destination | None:
        """Unless the file puts the column under another subject, or a part has the whole heading as its name."""
        named = place_named_by(column.name, self._known, self._subjects)
        if named is None or any(part_named(subject, column.name) for subject in self._subjects):
            return None
        is_under_another = column.subject in self._known and self._known.spelt(column.subject) != named.subject
        return None if is_under_another else named

    def _part_under(self, subject: str, column: MarkColumn) -> str:
        exam = column.exam or self._exam
        if names_nothing(column.name) or heads_old_marks(column.name) or heads_new_marks(column.name):
            return exam or self._coursework
        is_planned = any(part_named(known, column.name) for known in self._subjects if known.name == subject)
        if is_planned or not exam or column.weight or exam_named_in(column.name):
            return column.name
        if len(self._scores) == 1 and not self._coursework:
            return exam
        return f"{exam} {column.name}"  # the next exam will have the same headings

    def _only_owner(self, column: MarkColumn) -> Subject | None:
        """The one subject that has a part named like the column, which is named like no subject."""
        if column.role is Role.SCORE and column.name in self._known:
            return None
        owners = [subject for subject in self._subjects if subject.weighted and part_named(subject, column.name)]
        return owners[0] if len(owners) == 1 else None
