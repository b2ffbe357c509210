"""The columns of the rank table: who the student is, their subjects, and their average."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gradeapp.engine.grades.subject import Grading, Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.typed_ranks import least_head_count
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _, ngettext
from gradeapp.models.grades.students import field_look, field_sort_key, grade_look, is_hidden
from gradeapp.models.tables import BLANK, EFFORT_OF_A_GRADE, CellLook
from gradeapp.reports.grade_columns import grades_by_level
from gradeapp.wording.averages import average_text, average_title
from gradeapp.wording.entries import marked_name
from gradeapp.wording.explain import status_text
from gradeapp.wording.grade_table import student_count
from gradeapp.wording.people import cell_text, field_title
from gradeapp.wording.rules import method_name


class RankColumn(ABC):
    right_aligned = True

    @abstractmethod
    def title(self, term: Term) -> str: ...

    @abstractmethod
    def look(self, term: Term, student: int) -> CellLook: ...

    @abstractmethod
    def sort_key(self, term: Term) -> Callable[[int], Any]: ...

    def sort_effort(self, term: Term) -> int:
        """For one row, in plain look-ups."""
        return 1

    def subtitles(self, term: Term) -> list[str]:
        return []

    def spare_look(self) -> CellLook:
        """In the row below the last student."""
        return BLANK

    def editable(self, term: Term) -> bool:
        return False


@dataclass(frozen=True)
class FieldColumn(RankColumn):
    field: str
    right_aligned = False

    def title(self, term: Term) -> str:
        return field_title(self.field)

    def look(self, term: Term, student: int) -> CellLook:
        return field_look(term, student, self.field)

    def sort_key(self, term: Term) -> Callable[[int], Any]:
        return field_sort_key(term, self.field)

    def spare_look(self) -> CellLook:
        if self.field == "name":
            return CellLook(_("Add a student…"), muted=True)
        return BLANK

    def editable(self, term: Term) -> bool:
        return not is_hidden(term, self.field)


@dataclass(frozen=True)
class SubjectColumn(RankColumn):
    """It may be painted once more after its subject has been removed."""

    key: int

    def title(self, term: Term) -> str:
        return marked_name(term, self.key)

    def subtitles(self, term: Term) -> list[str]:
        subject = term.subjects.get(self.key)
        if subject is None:
            return []
        lines = [self._size_and_credits(term, subject)]
        if term.is_given(self.key):
            lines.append(_("As given"))
        elif subject.grading is not Grading.RANK or _rules_differ(term):
            lines.append(method_name(subject))
        return lines

    def _size_and_credits(self, term: Term, subject: Subject) -> str:
        size = subject.head_count
        if subject.source is not Source.RANKS:
            size = term.results(self.key).head_count
        if size is None:
            return _("No head-count")  # alone, or five such headings would push the average out of sight
        return f"{student_count(size)} · {_credits_text(subject)}"

    def look(self, term: Term, student: int) -> CellLook:
        subject = term.subjects.get(self.key)
        if subject is None:
            return BLANK
        if subject.source is Source.RANKS:
            return self._typed_look(term, subject, student)
        return self._worked_out_look(term, subject, student)

    def _typed_look(self, term: Term, subject: Subject, student: int) -> CellLook:
        outcome = term.outcome(self.key, student)
        if outcome is None:
            return BLANK
        rank = term.cell(subject.parts[0].key, student)
        text = cell_text(rank)
        if outcome.problem:
            awaits_head_count = subject.head_count is None and least_head_count([rank]) > 0
            return CellLook(text, right=True, fault=not awaits_head_count, tip=outcome.problem)
        return grade_look(subject, outcome, text)

    def _worked_out_look(self, term: Term, subject: Subject, student: int) -> CellLook:
        outcome = term.outcome(self.key, student)
        if outcome is None:
            status = status_text(term.results(self.key), student)
            return CellLook("–" if status else "", right=True, muted=True, tip=status)
        rank, _slash, _size = str(outcome.standing or "").partition("/")
        if grades_by_level(subject):
            rank = ""
        return grade_look(subject, outcome, rank, muted=True)

    def sort_key(self, term: Term) -> Callable[[int], Any]:
        key = self.key

        def rank_of(student: int) -> int | None:
            outcome = term.outcome(key, student)
            if outcome is None:
                return None
            if outcome.standing is None:
                return outcome.grade if term.is_given(key) else None
            return outcome.standing.rank

        return rank_of

    def sort_effort(self, term: Term) -> int:
        return EFFORT_OF_A_GRADE

    def editable(self, term: Term) -> bool:
        subject = term.subjects.get(self.key)
        return subject is not None and subject.source is Source.RANKS


def ranked_subjects(term: Term) -> list[int]:
    """Those that the rule above the table speaks for. Given results stay on the scale that they were worked out on."""
    keys = []
    for key, subject in term.subjects.items():
        if subject.in_rank_table and subject.grading is Grading.RANK and not term.is_given(key):
            keys.append(key)
    return keys


def _rules_differ(term: Term) -> bool:
    subjects = [term.subjects[key] for key in ranked_subjects(term)]
    return len({(subject.rule, subject.scale) for subject in subjects}) > 1


def _credits_text(subject: Subject) -> str:
    # Credits may be a fraction, which ngettext does not take.
    plural_count = 1 if subject.credits == 1 else 2
    text = ngettext("{credits} credit", "{credits} credits", plural_count)
    return text.format(credits=number_text(subject.credits))


class AverageColumn(RankColumn):
    def __init__(self) -> None:
        self._looks: dict[int, CellLook] = {}

    def forget(self) -> None:
        """The term has changed."""
        self._looks.clear()

    def title(self, term: Term) -> str:
        return average_title(term)

    def look(self, term: Term, student: int) -> CellLook:
        if student not in self._looks:
            self._looks[student] = CellLook(average_text(term, student), right=True)
        return self._looks[student]

    def sort_key(self, term: Term) -> Callable[[int], Any]:
        return term.average

    def sort_effort(self, term: Term) -> int:
        return 1 + EFFORT_OF_A_GRADE * len(term.subjects)
