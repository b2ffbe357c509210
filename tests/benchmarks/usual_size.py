"""Writes three years of a school's seeded marks as a format-1 document. It runs in the released version's tree."""

import random
import sys
from decimal import Decimal
from pathlib import Path

from gradeapp.document.tables import Contents
from gradeapp.engine.gradebook import Edit, Gradebook
from gradeapp.engine.records import Part, Source, Student, Subject
from gradeapp.engine.rules import Rule

from gradeapp.document.store import write_document
from gradeapp.engine.contest import Contest
from tests.benchmarks import data

SUBJECTS = 60
CLASS_SIZE = 25
# Name, weight, maximum, and the step in which it is marked.
PARTS = (
    ("중간고사", 30, 100, "0.1"),
    ("기말고사", 30, 100, "0.1"),
    ("발표", 15, 30, "0.5"),
    ("보고서", 15, 20, "0.5"),
    ("포트폴리오", 10, 10, "1"),
)


def roster(count):
    students = {}
    for at, (id_, name, _score) in enumerate(data.students(count)):
        class_index, seat = divmod(at, CLASS_SIZE)
        students[at + 1] = Student(id=id_, name=name, class_name=str(class_index + 1), number=str(seat + 1))
    return students


def mark(chance, ability, maximum, step):
    share = min(1, max(0, chance.gauss(ability, 0.12)))
    return round(share * maximum / float(step)) * Decimal(step)


def gradebook(count):
    chance = random.Random(count)
    students = roster(count)
    abilities = {student: chance.gauss(0.65, 0.13) for student in students}
    subjects = {}
    cells = {}
    for key in range(1, SUBJECTS + 1):
        parts = []
        for name, weight, maximum, step in PARTS:
            part = Part(SUBJECTS + len(cells) + 1, name, Decimal(weight), Decimal(maximum))
            cells[part.key] = {student: mark(chance, abilities[student], maximum, step) for student in students}
            parts.append(part)
        credits = Decimal(chance.randint(2, 4))
        subjects[key] = Subject(f"과목 {key}", Source.SCORES, tuple(parts), rule=Rule.NEIS, credits=credits)
    book = Gradebook()
    book.apply(Edit(students=students, subjects=subjects, cells=cells))
    return book


if __name__ == "__main__":
    write_document(Path(sys.argv[1]), Contents(gradebook(int(sys.argv[2])), Contest(), []))
