"""What a school's pages share."""

from collections.abc import Sequence
from dataclasses import replace

from gradeapp.engine.grades.leavers import leavers_of
from gradeapp.engine.grades.paperwork import Paperwork
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.subject import Subject
from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.reports.columns import Column
from gradeapp.reports.grade_columns import person_column
from gradeapp.reports.pages.blocks import Paper, TextStyle
from gradeapp.reports.pages.kind import Material, Selection
from gradeapp.wording.dates import today_text
from gradeapp.wording.people import student_label
from gradeapp.wording.rules import names_by_method

STUDENTS_LISTED = 2000


def headed_paper(term: Term, *, title: str, name: str, occasion: str = "") -> Paper:
    paper = Paper(name)
    paper.say(title, TextStyle.TITLE)
    paper.say(letterhead(term, occasion), TextStyle.SUBTITLE)
    return paper


def letterhead(term: Term, *more: str) -> str:
    return " · ".join(filter(None, (term.school.name, term.details.name, *more)))


def date_text(paperwork: Paperwork) -> str:
    return paperwork.date or today_text()


def class_title(class_name: str) -> str:
    return _("Class {name}").format(name=class_name) if class_name else ""


def who_columns(term: Term, students: Sequence[int]) -> list[Column[int]]:
    """The number, or else the id; and the name."""
    code = person_column(term, "number")
    if not any(map(code.text, students)):
        code = person_column(term, "id")
    columns = [column for column in (code, person_column(term, "name")) if any(map(column.text, students))]
    if columns:
        columns[-1] = replace(columns[-1], words=True)
    return columns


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
    """Everyone, each class, then each student. Someone who left has to be asked for."""
    term = material.term
    gone = leavers_of(term)
    leavers = [student for student in material.students if student in gone]
    staying = [student for student in material.students if student not in gone]
    scopes = class_scopes(replace(material, students=staying))
    scopes.append(Selection(label=_("Those who left"), keys=leavers))
    for student in material.students[:STUDENTS_LISTED]:
        scopes.append(Selection(label=student_label(term, student), keys=[student]))
    return [scope for scope in scopes if scope.keys]
