"""How one student's grade in one subject was worked out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.reports.columns import Column
from gradeapp.reports.grade_columns import NO_FIGURE, result_columns
from gradeapp.reports.pages import school
from gradeapp.reports.pages.blocks import Paper, TableBlock, TextStyle
from gradeapp.reports.pages.kind import Material, PageKind, Papers, Selection
from gradeapp.wording.entries import Entry, entry_or_blank
from gradeapp.wording.explain import explain_in_full
from gradeapp.wording.people import student_label


def explanation(term: Term, key: int, student: int) -> Paper:
    who = student_label(term, student)
    paper = school.headed_paper(term, title=_("How this grade was worked out"), name=who)
    shared = result_columns([term.subjects[key]])
    grade_or_level = replace(shared["grade"], value=lambda found: found.grade or found.achievement)
    columns: list[Column[Entry]] = [
        Column("student", _("Student"), lambda _found: who, words=True),
        shared["subject"],
        _dash_if_empty(shared["score"]),
        _dash_if_empty(shared["standing"]),
        _dash_if_empty(grade_or_level),
    ]
    paper.add(TableBlock(columns, [entry_or_blank(term, key, student)], type_size=10))
    style = TextStyle.LEAD
    for line in explain_in_full(term, key, student):
        paper.say(line, style)
        style = TextStyle.BODY
    return paper


def _dash_if_empty(column: Column[Entry]) -> Column[Entry]:
    return replace(column, shown_as=lambda found: column.text(found) or NO_FIGURE)


def _scopes(material: Material) -> list[Selection]:
    assert material.chosen_result is not None
    student = material.chosen_result.student
    return [Selection(label=student_label(material.term, student), keys=[student])]


def _papers(material: Material, students: Sequence[int]) -> Papers:
    assert material.chosen_result is not None
    return [partial(explanation, material.term, material.chosen_result.subject, student) for student in students]


KIND = PageKind(
    key="explanation",
    title=lambda: _("Explanation"),
    is_offered=lambda material: material.chosen_result is not None,
    scopes=_scopes,
    papers=_papers,
)
