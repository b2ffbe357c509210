"""The quick ways of exporting give what the plain ones would."""

import csv
import io
import random
from decimal import Decimal

import pytest

from gradeapp.engine.grades.participation import Note, Status
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.subject import Grading
from gradeapp.engine.grades.term import TermEdit
from gradeapp.reports.columns import value_text
from gradeapp.reports.csv_file import guarded, write_csv
from gradeapp.reports.listing import values_of
from gradeapp.reports.results import export_columns, result_listings, tie_orders
from gradeapp.wording.entries import entry
from tests.support.books import SUBJECT, term_with

NAMES = ["Kim", "=1+1", 'A, "B"', "two\nlines", "-", ""]
SETTINGS = [
    {},
    {"credits": Decimal(3)},
    {"standard_centre": 50},
    {"standard_centre": 100, "ranks_standard_scores": True},
    {"grading": Grading.FIXED},
    {"grading": Grading.ACHIEVEMENT},
]


def random_term(count, *, irregular, **settings):
    chance = random.Random(count)
    rows = [[chance.randrange(60, 200) / 2] for _student in range(count)]
    notes = {}
    if irregular:
        rows += [["결시"], ["전출"]]
        notes = {1: Note(status=Status.NOT_COMPLETED), 2: Note(remark="Late")}
    term = term_with(rows, **settings)
    students = {key: Student(name=chance.choice(NAMES)) for key in term.students}
    term.apply(TermEdit(students=students, notes={SUBJECT: notes}))
    return term


@pytest.mark.parametrize("irregular", [False, True])
@pytest.mark.parametrize("settings", SETTINGS)
def test_shared_rows_are_each_students_own(settings, irregular):
    term = random_term(200, irregular=irregular, **settings)
    columns = export_columns([term.subjects[SUBJECT]], tie_orders(term, SUBJECT))
    one_by_one = [
        ("Maths", student.name, *values_of(columns, entry(term, SUBJECT, key)))
        for key, student in term.students.items()
    ]
    (listing,) = result_listings(term, [SUBJECT])
    assert list(listing.rows()) == one_by_one


def test_joined_lines_are_those_of_the_csv_module(tmp_path):
    (listing,) = result_listings(random_term(4100, irregular=True), [SUBJECT])
    plain = io.StringIO(newline="")
    for row in (listing.titles, *listing.rows()):
        csv.writer(plain).writerow(guarded(value_text(value)) for value in row)
    write_csv(tmp_path / "out.csv", [listing])
    assert (tmp_path / "out.csv").read_bytes() == plain.getvalue().encode("utf-8-sig")
