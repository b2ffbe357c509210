import csv
import shutil
import subprocess
from decimal import Decimal

import openpyxl
import pytest

from gradeapp.engine.grades.marks import CreditedMark, Policy
from gradeapp.engine.grades.participation import Note, Status
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE, KOREAN_HISTORY
from gradeapp.engine.grades.school import School
from gradeapp.engine.grades.subject import Grading
from gradeapp.engine.grades.term import TermEdit
from gradeapp.reports.gradebook_files import export_results
from gradeapp.wording.entries import entry
from tests.support.books import SUBJECT, imported, term_with

NAMES = ["=1+1", "<b>x</b>", "+82", "-x", "@a", "'=x", 'A, "B"', "<r>x</r>", "Total", "Max", "王龘", "{=1}"]


def awkward_book(**settings):
    rows = [
        [90, 70],
        [70, 90],
        [80, 80],
        [80, 80],
        [60, CreditedMark(Policy.BELOW_LOWEST)],
        [50, "전출"],
        [40, "결시"],
        *[[n, 0.5] for n in range(5)],
    ]
    term = term_with(rows, [(50, 100), (50, 100)], tie_breaks=((2,),), credits=Decimal(3), **settings)
    students = {
        key: Student(id=f"{key:04}", name=name, class_name="1", number=str(key)) for key, name in enumerate(NAMES, 1)
    }
    term.apply(TermEdit(students=students, notes={SUBJECT: {9: Note(Status.NOT_COMPLETED)}}))
    return term


def results_of(term):
    found = (
        (student, subject, entry(term, key, at))
        for key, subject in term.subjects.items()
        for at, student in term.students.items()
    )
    return [
        (student, subject.name, subject.credits, e.score, e.standing, e.grade)
        for student, subject, e in found
        if e and (e.grade or e.left_out)
    ]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "settings",
    [{"rule": Rule.NEIS, "scale": FIVE}, {"standard_centre": 50}, {"grading": Grading.FIXED, "cuts": KOREAN_HISTORY}],
)
def test_exports_import_again_unchanged(tmp_path, suffix, settings):
    term, path = awkward_book(**settings), tmp_path / f"out.{suffix}"
    imported({"ranks": "ID,Art\nHead-count,255\n0001,30\n0002,4(15)\n"}, term, as_ranks=True)
    imported({"counts": "Subject,Score,Count\nLaw,90,5\nLaw,80,95\n"}, term)
    export_results(path, term, list(term.subjects))
    again = imported({path.name: path.read_bytes()})
    assert results_of(again) == results_of(term)
    assert list(again.subjects.values())[-1].frequencies == ((90, 5), (80, 95))


def test_the_command_reads_its_own_output(run, tmp_path):
    for text in ("90 80 80 70\n", "Name,A,B\nKim,1,결시\nKim,2,3\n", "Score,Count\n9,1\n8,3\n"):
        for name in ("out.csv", "out.xlsx"):
            first = run.json("grade", run.file(text), "-o", tmp_path / name)["subjects"]
            assert run.json("grade", tmp_path / name)["subjects"] == first


def test_csv_has_a_bom_and_no_formulas_and_names_its_rule(tmp_path):
    export_results(path := tmp_path / "out.csv", awkward_book(), [SUBJECT])
    rows = list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert [row["Name"] for row in rows[:5]] == ["'=1+1", "<b>x</b>", "'+82", "'-x", "'@a"]
    assert [(rows[at]["Rule"], rows[at]["Remarks"]) for at in (0, 6)] == [
        ("suneung", "Provisional"),
        ("suneung", "Missing: P2; Provisional"),
    ]


def test_hidden_names_are_in_no_export(tmp_path):
    term = awkward_book()
    term.apply(TermEdit(students={7: Student(id="7", name="Secret")}))
    term.school = School(names_hidden=True)
    export_results(tmp_path / "out.csv", term, [SUBJECT])
    export_results(tmp_path / "out.xlsx", term, [SUBJECT])
    cells = [
        str(cell) for sheet in openpyxl.load_workbook(tmp_path / "out.xlsx") for row in sheet.values for cell in row
    ]
    assert "Student 7" in cells
    assert "Secret" not in " ".join(cells) + (tmp_path / "out.csv").read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_sees_the_same_figures_and_text(tmp_path):
    term = awkward_book()
    export_results(tmp_path / "out.xlsx", term, [SUBJECT])
    every_sheet = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,false,false,false,-1"
    command = [
        "soffice",
        f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}",
        "--headless",
        "--convert-to",
        every_sheet,
        "out.xlsx",
    ]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    rows = list(csv.DictReader((tmp_path / "out-Results.csv").read_text(encoding="utf-8").splitlines()))
    assert [(row["ID"], row["Name"]) for row in rows] == [
        (student.id, student.name) for student in term.students.values()
    ]
    for key, row in enumerate(rows[:5], 1):
        found = entry(term, SUBJECT, key)
        assert (Decimal(row["Score"]), row["Rank"], row["Grade"]) == (
            found.score,
            str(found.standing.rank),
            found.grade,
        )
    assert "1,80,1,10,10" in (tmp_path / "out-Maths.csv").read_text(encoding="utf-8")
    assert "Suneung rule · 9 grades" in (tmp_path / "out-Settings.csv").read_text(encoding="utf-8")
