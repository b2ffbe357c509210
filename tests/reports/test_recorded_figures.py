"""Entries and files hold what each kind of subject records, call an estimate one, and keep numbers as numbers."""

import openpyxl
import pytest

from gradeapp.engine.grades.kinds import Kind, with_kind
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.term import TermEdit
from gradeapp.reports.gradebook_files import export_results
from gradeapp.wording.entries import entry
from tests.support.books import SUBJECT, imported, term_with

HALVES = [(50, 100), (50, 100)]


def term_of_kind(kind):
    term = term_with([[90, 80], [60, 70], [30, 20]], HALVES)
    term.apply(TermEdit(subjects={SUBJECT: with_kind(term.subjects[SUBJECT], kind)}))
    return term


def read_back(term, path):
    export_results(path, term, list(term.subjects))
    again = imported({path.name: path.read_bytes()})
    (key,) = again.subjects
    return [entry(again, key, student) for student in again.students]


@pytest.mark.parametrize(
    ("kind", "figures"),
    [
        (Kind.ELECTIVE, ("85", "B", "1/3", "1", 3)),
        (Kind.NO_RANK_GRADE, ("85", "B", "", "·", 3)),
        (Kind.ARTS, ("", "A", "", "", None)),
        (Kind.LIBERAL, ("", "P", "", "", None)),
        (Kind.CAREER, ("85", "A", "", "", 3)),
    ],
)
def test_each_kind_records_its_own_figures(tmp_path, kind, figures):
    term = term_of_kind(kind)
    found = entry(term, SUBJECT, 1)
    assert (found.raw_score_text, found.achievement, found.standing_text, found.grade, found.head_count) == figures
    first, *_others = read_back(term, tmp_path / "out.csv")
    assert (first.score, first.achievement, first.grade) == (85, found.achievement, found.grade)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_estimate_is_exported_as_one_and_comes_back(tmp_path, suffix):
    term = term_with([[90, None], [60, None], [30, None]], HALVES)
    again = read_back(term, tmp_path / f"out.{suffix}")
    own = [entry(term, SUBJECT, student) for student in term.students]
    assert [found.projected for found in again] == [90, 60, 30]
    assert [(found.score, found.standing, found.grade, found.achievement, found.remarks) for found in again] == [
        (found.score, found.standing, found.grade, found.achievement, "Estimate") for found in own
    ]


def test_a_workbook_has_numbers_and_ids_stay_text(tmp_path):
    term = imported({"marks": "ID,Class,No.,Name,Art,Law\n101,1,7,Ann,90,80\n102,2,8,Bo,70,60\n"})
    term.apply(TermEdit(students={2: Student(id="102", class_name="02", number="8", name="3")}))
    export_results(tmp_path / "out.xlsx", term, list(term.subjects))
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    _titles, ann, bo, *_rest = book["Grades"].rows
    assert [cell.value for cell in ann] == ["101", 1, 7, "Ann", 1, 1, 1]
    assert [cell.value for cell in bo[:4]] == ["102", "02", 8, "3"]
    assert ann[-1].number_format == "0.00"
    titles, first, *_rest = book["Results"].values
    row = dict(zip(titles, first, strict=True))
    assert (row["ID"], row["Class"], row["No."], row["Grade"]) == ("101", 1, 7, 1)
