"""What a school's pages share."""

from collections.abc import Sequence

from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.subject import Subject
from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.reports.pages.blocks import Paper, TextStyle
from gradeapp.reports.pages.kind import Material, Selection
from gradeapp.wording.people import student_label
from gradeapp.wording.rules import names_by_method

_STUDENTS_LISTED = 2000


def headed_paper(term: Term, *, title: str, name: str) -> Paper:
    paper = Paper(name)
    paper.say(title, TextStyle.TITLE)
    paper.say(" · ".join(filter(None, (term.school.name, term.details.name))), TextStyle.SUBTITLE)
    return paper


def name_the_rules(paper: Paper, subjects: Sequence[Subject]) -> None:
    """Every printout names its rules."""
    by_method = names_by_method(subjects, with_cuts=True)
    for method, names in by_method.items():
        if len(by_method) == 1:
            paper.footnote(method)
        else:
            paper.footnote(f"{method}: {', '.join(names)}")


def share_texts(results: Results) -> list[str]:
    return [f"{level}({share})" for level, share in results.achievement_shares]


def subjects_with_students(term: Term) -> list[int]:
    return [key for key, subject in term.subjects.items() if subject.in_rank_table]


def has_graded_students(material: Material) -> bool:
    return bool(material.students and subjects_with_students(material.term))


def by_class(term: Term, students: Sequence[int]) -> dict[str, list[int]]:
    classes: dict[str, list[int]] = {}
    for student in students:
        classes.setdefault(term.student(student).class_name, []).append(student)
    return classes


def class_scopes(material: Material) -> list[Selection]:
    """Everyone, then each class."""
    scopes = [Selection(label=_("Everyone"), keys=material.students)]
    for name, students in by_class(material.term, material.students).items():
        if name:
            scopes.append(Selection(label=_("Class {name}").format(name=name), keys=students))
    return scopes


def student_scopes(material: Material) -> list[Selection]:
    """Everyone, each class, then each student."""
    scopes = class_scopes(material)
    for student in material.students[:_STUDENTS_LISTED]:
        scopes.append(Selection(label=student_label(material.term, student), keys=[student]))
    return scopes
