"""A class's grades: students down, subjects across."""

from collections.abc import Sequence
from functools import partial

from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.reports.columns import Column
from gradeapp.reports.grade_columns import NO_FIGURE, average_column
from gradeapp.reports.pages import school
from gradeapp.reports.pages.blocks import Paper, TableBlock, TextStyle
from gradeapp.reports.pages.kind import Material, PageKind, Papers
from gradeapp.wording.entries import cautions, entry, marked_name
from gradeapp.wording.people import cell_text

_SUBJECTS_ACROSS = 8
_NAMES_IN_A_CAUTION = 40


def class_list(term: Term, class_name: str, students: Sequence[int]) -> Paper:
    title = _("Class list")
    if class_name:
        title = _("Class {name}").format(name=class_name)
    paper = school.headed_paper(term, title=title, name=title)
    keys = [key for key in school.subjects_with_students(term) if _anyone_takes(term, key, students)]
    who = school.who_columns(term, students)
    for start in range(0, len(keys), _SUBJECTS_ACROSS):
        subjects = [_subject_column(term, key) for key in keys[start : start + _SUBJECTS_ACROSS]]
        paper.add(TableBlock([*who, *subjects, average_column(term)], students, type_size=8))
    paper.footnote(_("Each cell shows the grade, and in brackets the raw score or a rank that was typed in."))
    school.name_the_rules(paper, [term.subjects[key] for key in keys])
    for key in keys:
        for caution in cautions(term, key, _NAMES_IN_A_CAUTION):
            paper.say(f"{term.subjects[key].name}: {caution}", TextStyle.WARNING_FOOTNOTE)
    return paper


def _anyone_takes(term: Term, key: int, students: Sequence[int]) -> bool:
    return any(entry(term, key, student) is not None for student in students)


def _subject_column(term: Term, key: int) -> Column[int]:
    return Column(f"subject {key}", marked_name(term, key), partial(_result_text, term, key))


def _result_text(term: Term, key: int, student: int) -> str:
    found = entry(term, key, student)
    if found is None:
        return ""
    if found.not_completed:
        return _("Not completed")
    result = found.grade or found.achievement or cell_text(found.left_out) or NO_FIGURE
    if found.raw_score_text:
        return f"{result} ({found.raw_score_text})"
    if found.standing:
        return f"{result} ({found.standing})"
    return result


def _papers(material: Material, students: Sequence[int]) -> Papers:
    classes = school.by_class(material.term, students)
    return [partial(class_list, material.term, name, members) for name, members in classes.items()]


KIND = PageKind(
    key="class-list",
    title=lambda: _("Class lists"),
    is_offered=school.has_graded_students,
    scopes=school.class_scopes,
    papers=_papers,
)
