"""Groups of columns in which each student's own subject is named. A subject is one cohort, whichever slot it is in."""

from dataclasses import dataclass, replace

from gradeapp.engine.grades.absences import is_absence
from gradeapp.engine.naming import unused_name
from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.labels import Label
from gradeapp.reading.layouts.sections import Section
from gradeapp.reading.layouts.subject_rows import SubjectNames, some_rows
from gradeapp.reading.layouts.values import ColumnReader, as_text
from gradeapp.reading.layouts.wide import read_columns
from gradeapp.reading.roles import IDENTITY, MARKS, Role
from gradeapp.reading.table import MarkColumn, renumbered
from gradeapp.reading.vocabulary import bare

_NO_SUBJECT = frozenset({"미응시", "미선택", "선택안함", "없음", "未选", "none", "0"})


@dataclass(frozen=True)
class _Slot:
    subject_column: int
    score_column: int
    roles: dict[int, Role]  # of all the group's columns


def _slots(section: Section, roles: dict[int, Role]) -> list[_Slot]:
    labels = section.header.labels
    slots = []
    for subject_column, role in roles.items():
        group = labels[subject_column].group
        if role is Role.SUBJECT and group:
            own = {at: roles[at] for at in roles if _is_in_group(labels[at], group)}
            scores = [at for at in own if own[at] is Role.SCORE]
            if scores:
                slots.append(_Slot(subject_column=subject_column, score_column=scores[0], roles=own))
    return slots


def _is_in_group(label: Label, group: str) -> bool:
    return bare(label.group or label.name) == bare(group)


def has_row_per_subject(section: Section, roles: dict[int, Role]) -> bool:
    """Whether a subject column speaks for its whole row, and not for one group of columns alone."""
    labels = section.header.labels
    subject_columns = [at for at, role in roles.items() if role is Role.SUBJECT]
    if not all(labels[at].group for at in subject_columns):
        return True
    if len(subject_columns) != 1:
        return False
    group = labels[subject_columns[0]].group
    if not all(_is_in_group(labels[at], group) for at, role in roles.items() if role in MARKS):
        return False
    people = [section.column(at) for at, role in roles.items() if role in IDENTITY]
    return len(set(zip(*people, strict=True))) < len(section.rows)


def read_with_slots(
    section: Section, roles: dict[int, Role], values: ColumnReader, choices: Choices
) -> list[MarkColumn]:
    slots = _slots(section, roles)
    in_slots = {at for slot in slots for at in slot.roles}
    outside = {at: role for at, role in roles.items() if at not in in_slots}
    columns = read_columns(section, outside, values, choices)
    cohorts = _Cohorts(section, values, choices)
    for slot in slots:
        cohorts.add(slot)
    for cohort in cohorts.columns.values():
        cohort.name = unused_name(cohort.name, {column.name for column in columns})
        columns.append(cohort)
    return columns


class _Cohorts:
    def __init__(self, section: Section, values: ColumnReader, choices: Choices) -> None:
        self.columns: dict[str, MarkColumn] = {}
        self._section = section
        self._values = values
        self._choices = replace(choices, subject="")
        self._names = SubjectNames()

    def add(self, slot: _Slot) -> None:
        for subject, takers in self._takers(slot).items():
            own_rows = some_rows(self._section, takers)
            places = {place: at + 1 for place, at in enumerate(takers, 1)}
            for column in read_columns(own_rows, slot.roles, self._values, self._choices):
                name = subject
                if column.index != slot.score_column:
                    name = f"{subject} {column.label}"
                self._merge(replace(renumbered(column, places), name=name))

    def _takers(self, slot: _Slot) -> dict[str, list[int]]:
        """The rows of each subject, counted from 0. A blank means none: it is not filled from above."""
        takers: dict[str, list[int]] = {}
        scores = self._section.column(slot.score_column)
        for at, text in enumerate(as_text(self._section.column(slot.subject_column), unwrap=True)):
            if is_absence(text) or bare(text) in _NO_SUBJECT:
                if not is_absence(scores[at]) and scores[at].strip("0. "):
                    self._refuse(slot, at, _("no subject is named for this score"))
            elif self._has_taken(self._names[text], at):
                self._refuse(slot, at, _("this student already has a score in {subject}").format(subject=text))
            else:
                takers.setdefault(self._names[text], []).append(at)
        return takers

    def _has_taken(self, subject: str, at: int) -> bool:
        return subject in self.columns and at + 1 in self.columns[subject].cells

    def _refuse(self, slot: _Slot, at: int, cause: str) -> None:
        label = self._section.header.labels[slot.score_column].text
        text = self._section.column(slot.score_column)[at]
        self._values.refuse(self._section.rows[at], slot.score_column, label, text, cause)

    def _merge(self, column: MarkColumn) -> None:
        cohort = self.columns.setdefault(column.name, column)
        if cohort is column:
            return
        cohort.cells = dict(sorted((cohort.cells | column.cells).items()))
        for role, texts in column.reported.items():
            cohort.reported.setdefault(role, {}).update(texts)
