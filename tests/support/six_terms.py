"""A made-up year group with ten subjects in each term."""

from decimal import Decimal
from random import Random

from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE, NINE
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import TermDetails, TermEdit

SUBJECTS = {
    "독서와 작문": "국어",
    "문학": "국어",
    "확률과 통계": "수학",
    "미적분Ⅰ": "수학",
    "영어 독해와 작문": "영어",
    "세계시민과 지리": "사회",
    "한국사": "사회",
    "역학과 에너지": "과학",
    "정보": "기술·가정/정보",
    "일본어": "제2외국어",
}
STUDENTS = {key: Student(name=f"Pupil{key:02}", class_name=str(1 + key // 21), number=str(key)) for key in range(1, 41)}


def _term(details, subjects, scale, random):
    made = {}
    cells = {}
    for at, name in enumerate(subjects, 1):
        part = Part(key=100 + at, name="")
        made[at] = Subject(
            name,
            source=Source.SCORES,
            parts=(part,),
            rule=Rule.NEIS,
            scale=scale,
            credits=Decimal(2 + at % 3),
            group=SUBJECTS[name],
        )
        cells[part.key] = {key: Decimal(random.randint(3000, 9999)) / 100 for key in STUDENTS}
    return TermEdit(students=STUDENTS, subjects=made, cells=cells, details=details)


def gradebook_edit(terms=6, mock_exams=0):
    random = Random(1)
    edits = {}
    for at in range(terms):
        year = 1 + at // 2
        details = TermDetails(name=f"{year}학년 {1 + at % 2}학기", position=at, year=f"{year}학년")
        edits[at + 1] = _term(details, SUBJECTS, FIVE, random)
    for at in range(mock_exams):
        details = TermDetails(name=f"{at + 3}월 모의고사", position=at, is_mock_exam=True)
        edits[at + 11] = _term(details, list(SUBJECTS)[::2], NINE, random)
    return GradebookEdit(terms=edits)


def gradebook_with(terms=6, mock_exams=0):
    gradebook = Gradebook()
    gradebook.apply(gradebook_edit(terms, mock_exams))
    return gradebook
