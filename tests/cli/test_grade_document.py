import csv
from dataclasses import replace

import openpyxl
import pytest

from gradeapp.document.contents import Contents
from gradeapp.document.store import read_document, write_document
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE
from gradeapp.progress import unwatched
from tests.support.books import subject_edit
from tests.support.commands import ROOT

FORMAT_1 = ROOT / "tests" / "data" / "formats" / "format-1.gradeapp"


@pytest.fixture(params=["format 1", "current format"])
def saved(request, tmp_path):
    (tmp_path / "documents").mkdir()
    path = tmp_path / "documents" / "school.gradeapp"
    if request.param == "format 1":
        path.write_bytes(FORMAT_1.read_bytes())
    else:
        write_document(path, read_document(FORMAT_1))
    return path


def document_of(folder, *edits, names_hidden=False):
    gradebook = Gradebook()
    school = replace(gradebook.school, names_hidden=names_hidden)
    gradebook.apply(GradebookEdit(terms=dict(enumerate(edits, 1)), school=school))
    path = folder / "made.gradeapp"
    write_document(path, Contents(gradebook=gradebook, contest=Contest(), log=[]), unwatched)
    return path


def subjects(run, path, *words):
    return {subject["name"]: subject for subject in run.json("grade", path, *words)["subjects"]}


def test_a_document_is_never_written_to(run, saved, tmp_path):
    before = saved.read_bytes()
    for words in ([], ["--json"], ["-o", tmp_path / "out.csv"], ["-o", tmp_path / "out.xlsx"]):
        assert run("grade", saved, *words).status == 0
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


def test_each_subject_has_its_own_rule_and_scale(run, saved):
    answer = run.json("grade", saved)
    methods = {subject["name"]: (subject["rule"], subject["scale"]) for subject in answer["subjects"]}
    assert len(methods) == 9
    assert (methods["Maths"], methods["Art"]) == (("neis", "5"), ("percent", "9"))
    assert methods["Score"] == ("suneung", "A:33.5,B:100")
    assert [methods[name][0] for name in ("History", "Music", "Sport")] == ["fixed", "achievement", "pass-fail"]
    assert (answer["rule"], answer["scale"]) == (None, None)


def test_scores_and_a_result_from_another_school(run, saved):
    maths = subjects(run, saved)["Maths"]
    students = {student["id"]: student for student in maths["students"]}
    assert (maths["count"], maths["provisional"]) == (7, True)
    assert [students["0003"][key] for key in ("score", "raw_score", "rank", "grade")] == ["81.35", "81", 3, "3"]
    assert students["0008"]["grade"] == "·"
    assert [students["0010"][key] for key in ("transferred", "rank", "of", "grade")] == [True, 40, 200, "2"]
    assert "score" not in students["0010"]
    assert [student["id"] for student in maths["left_out"]] == ["0006", "0007", "0009"]


def test_typed_ranks_have_no_score(run, saved):
    art = subjects(run, saved)["Art"]
    assert art["count"] == 255
    figures = [[student[key] for key in ("rank", "tied", "of", "grade")] for student in art["students"]]
    assert figures == [[30, 1, 255, "2"], [4, 15, 532, "1"]]
    assert not any("score" in student for student in art["students"])
    assert [grade["count"] for grade in art["grades"]] == [1, 1, 0, 0, 0, 0, 0, 0, 0]
    assert art["left_out"] == [{"id": "0003", "name": "Zoë", "reason": "Rank 300 is past the head-count of 255."}]


def test_a_frequency_table_lists_no_students(run, saved):
    law = subjects(run, saved)["Law"]
    assert law["students"] == []
    assert law["count"] == sum(grade["count"] for grade in law["grades"]) > 0


def test_the_summary_names_each_subjects_rule(run, saved):
    ran = run("grade", saved)
    assert "Maths — NEIS rule · 5 grades" in ran.out
    assert "Result from another school: Ten (1-10)" in ran.out
    assert "Head-count 255" in ran.out
    assert "Art: Impossible ranks: Zoë (1-3)" in ran.err


def test_subjects_are_picked_by_name(run, saved, tmp_path):
    picks = ["--column", "art", "--column", "Maths", "--column", "Art"]
    assert list(subjects(run, saved, *picks, "-o", tmp_path / "out.csv")) == ["Art", "Maths"]
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert {row["Subject"] for row in rows} == {"Art", "Maths"}
    assert (rows[0]["Rank"], rows[0]["Grade"], rows[0]["Rule"]) == ("30", "2", "percent")
    assert run("grade", saved, "--column", "Maths", "-o", tmp_path / "out.xlsx").status == 0
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").sheetnames == ["Results", "Maths", "Settings"]
    assert "There are: Maths, Art" in run.refusal("grade", saved, "--column", "Latin")


@pytest.mark.parametrize(
    "words",
    [
        ["--rule", "suneung"],
        ["--scale", "9"],
        ["--part", "P1=100/100"],
        ["--tie-break", "P1"],
        ["--weighted"],
        ["--header-row", "0"],
        ["--sheet", "*"],
        ["--skip-unreadable"],
    ],
)
def test_flags_that_would_change_the_set_up_are_refused(run, tmp_path, words):
    path = document_of(tmp_path, subject_edit([[1]]))
    assert f"cannot be used with it: {words[0]}" in run.refusal("grade", path, *words)


def test_the_latest_term_is_reported(run, tmp_path):
    path = document_of(tmp_path, subject_edit([[1], [2]]), subject_edit([[70]], rule=Rule.NEIS, scale=FIVE))
    answer = run.json("grade", path)
    assert (answer["rule"], answer["scale"]) == ("neis", "5")
    assert run.scores(path) == {"Maths": [("S1", "70")]}


def test_hidden_names_stay_hidden(run, tmp_path):
    path = document_of(tmp_path, subject_edit([[1], ["결시"]]), names_hidden=True)
    printed = run("grade", path).out + run("grade", path, "--json").out
    assert "Student 1" in printed
    assert "S1" not in printed and "S2" not in printed


def test_a_subject_with_no_marks_yet(run, tmp_path):
    path = document_of(tmp_path, subject_edit([[None]]))
    assert subjects(run, path)["Maths"]["count"] == 0
    assert "Students 0" in run("grade", path, "-o", tmp_path / "out.xlsx").out


def test_documents_that_cannot_be_graded(run, tmp_path):
    empty = document_of(tmp_path)
    assert "made.gradeapp: The document has no subjects" in run.refusal("grade", empty)
    assert "graded alone" in run.refusal("grade", run.file("Name,Art\nA,1\n"), empty)
    assert "text.gradeapp" in run.refusal("grade", run.file("Name,Art\nA,1\n", "text.gradeapp"))
    assert "missing.gradeapp" in run.refusal("grade", tmp_path / "missing.gradeapp")
