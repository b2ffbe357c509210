import csv
import re
import subprocess
import sys
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal

import openpyxl
import pytest

from gradeapp.engine.grades.scales import FIVE
from gradeapp.engine.grades.term import TermDetails
from gradeapp.wording.subject_groups import group_title
from tests.cli.test_grade_document import FORMAT_1, document_of
from tests.support.books import subject_edit
from tests.support.commands import ROOT

FILES = ROOT / "tests" / "data" / "school-year"
PAST_TERMS = FILES / "교과학습발달상황.xlsx"
CLASSES = [FILES / "종합일람표-1반.xlsx", FILES / "종합일람표-2반.xlsx"]


def cells(path):
    return list(openpyxl.load_workbook(path).active.iter_rows(values_only=True))


def mean(rows, figure="grade"):
    exact = Decimal(sum(row["credits"] * row[figure] for row in rows)) / sum(row["credits"] for row in rows)
    return str(exact.quantize(Decimal("0.01"), ROUND_HALF_UP))


def past_rows():
    found = {}
    for _number, name, year, half, group, _subject, credits, *_figures, grade, _size, _remark in cells(PAST_TERMS)[4:]:
        if name:
            own = found[name] = []
        if half:
            term = f"{year}-{half}"
        if isinstance(grade, int):
            own.append({"term": term, "group": group.split("(")[0], "credits": credits, "grade": grade})
    return found


def on_nine(rank, tied):
    """Of 40, where the grades end at these ranks."""
    ends = (2, 4, 9, 16, 24, 31, 36, 38, 40)
    first = 1 + sum(rank > end for end in ends)
    if rank + tied - 1 <= ends[first - 1]:
        return first
    return 1 + sum((2 * rank + tied - 1) * 100 > 80 * limit for limit in (4, 11, 23, 40, 60, 77, 89, 96))


def class_rows():
    found = {}
    for path in CLASSES:
        rows = cells(path)
        for at in range(6, len(rows), 5):
            own = found[rows[at][1]] = []
            for title, grade, rank in zip(rows[3][3:], rows[at + 2][3:], rows[at + 3][3:], strict=True):
                place = [*map(int, re.findall(r"\d+", str(rank))), 1]
                own.append({"credits": int(title[-2]), "grade": grade, "nine": on_nine(*place[:2])})
    return found


def check_averages_and_standing(students, rows):
    averages = {name: mean(own) for name, own in rows.items()}
    assert {student["name"]: student["average"] for student in students} == averages
    everyone = list(averages.values())
    for student in students:
        better = sum(Decimal(other) < Decimal(student["average"]) for other in everyone)
        tied = everyone.count(student["average"])
        assert student["standing"] == {"rank": better + 1, "tied": tied, "of": len(rows)}


def test_past_terms_agree_with_their_cells(run):
    answer = run.json("record", PAST_TERMS)
    rows = past_rows()
    assert answer["scale"] == "5"
    check_averages_and_standing(answer["students"], rows)
    for student in answer["students"]:
        own = rows[student["name"]]
        terms = [
            {"name": name, "average": mean([row for row in own if row["term"] == name])}
            for name in ("1-1", "1-2", "2-1")
        ]
        groups = {one["group"]: mean([row for row in own if row["group"] == one["group"]]) for one in own}
        assert student["terms"] == terms
        assert student["groups"] == groups
        assert student["mixes"]["국수영사"] == mean([row for row in own if row["group"] in "국어 수학 영어 사회"])
        assert student["average_on_nine"] is None


def test_classes_stand_together_and_are_graded_again_on_nine(run):
    students = run.json("record", *CLASSES)["students"]
    rows = class_rows()
    check_averages_and_standing(students, rows)
    for student in students:
        assert len(student["terms"]) == 1
        assert student["class_standing"]["of"] == 20
        assert student["average_on_nine"] == mean(rows[student["name"]], "nine")


def test_the_summary_and_the_files_hold_the_same_figures(run, tmp_path):
    first = run.json("record", PAST_TERMS)["students"][0]
    printed = run("record", PAST_TERMS, "-o", tmp_path / "out.csv").out
    assert "unofficial" in printed
    assert first["average"] in printed.splitlines()[3].split()
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        row = next(csv.DictReader(file))
    run("record", PAST_TERMS, "-o", tmp_path / "out.xlsx")
    titles, values, *_rest = cells(tmp_path / "out.xlsx")
    for title, figure in {"All terms": first["average"], **first["groups"], **first["mixes"]}.items():
        assert Decimal(row[group_title(title)]) == Decimal(figure)
        assert values[titles.index(group_title(title))] == float(figure)


def test_files_that_disagree_on_a_grade_are_reported(run):
    notes = run.json("record", PAST_TERMS, CLASSES[0])["notes"]
    assert any("공통국어1: the files give different grades" in note and "학생1" in note for note in notes)


def test_a_rank_is_kept_whichever_file_comes_first(run, tmp_path):
    book = openpyxl.load_workbook(PAST_TERMS)
    grades = cells(CLASSES[0])[8][3:]
    for row, grade in enumerate(grades, 5):
        book.active.cell(row, 11).value = grade
    for row in range(11, 21):
        book.active.cell(row, 11).value = "·"
    past = tmp_path / PAST_TERMS.name
    book.save(past)
    for files in ([past, CLASSES[0]], [CLASSES[0], past]):
        first = run.json("record", *files)["students"][0]
        assert first["average_on_nine"] == mean(class_rows()["학생1"], "nine")


def named(name, edit, **details):
    return replace(edit, details=TermDetails(name=name, **details))


@pytest.fixture
def three_terms(tmp_path):
    return document_of(
        tmp_path,
        named("Spring", subject_edit([[90], [80]], scale=FIVE, credits=Decimal(2))),
        named("Summer", subject_edit([[70], [75]])),
        named("Autumn", subject_edit([[20], [95]], parts=[(50, 100)], scale=FIVE)),
    )


def test_one_scale_is_reported_and_the_other_named(run, three_terms):
    answer = run.json("record", three_terms)
    assert answer["scale"] == "5"
    assert "scale 9 are left out" in answer["notes"][0]
    assert [term["average"] is None for term in answer["students"][0]["terms"]] == [False, True, True]
    other = run.json("record", three_terms, "--scale", "9")
    assert [student["standing"]["rank"] for student in other["students"]] == [2, 1]


def test_an_estimate_is_marked_everywhere(run, three_terms, tmp_path):
    first = run.json("record", three_terms)["students"][0]
    estimate = first["terms"][2]["estimate"]
    assert first["average"] == first["terms"][0]["average"]
    assert (first["at_risk"], first["fallen_sharply"]) == (["Maths"], True)
    assert f"≈{estimate}" in run("record", three_terms, "-o", tmp_path / "out.xlsx").out
    titles, values, *_rest = cells(tmp_path / "out.xlsx")
    assert values[titles.index("Autumn (est.)")] == float(estimate)
    assert not values[titles.index("Autumn")]


def test_grade_picks_a_term_of_a_document(run, three_terms):
    assert run.scores(three_terms, "--term", "summer") == {"Maths": [("S1", "70"), ("S2", "75")]}
    assert "Spring, Summer, Autumn" in run.refusal("grade", three_terms, "--term", "Winter")


def test_an_old_document_is_read_and_left_alone(run, tmp_path):
    path = run.file(FORMAT_1.read_bytes(), "old.gradeapp")
    assert any(student["average"] for student in run.json("record", path)["students"])
    assert path.read_bytes() == FORMAT_1.read_bytes()
    assert list(tmp_path.glob("old*")) == [path]


def test_hidden_names_stay_hidden(run, tmp_path):
    path = document_of(tmp_path, subject_edit([[1], [2]]), names_hidden=True)
    assert "S1" not in run("record", path).out + run("record", path, "--json").out


def test_what_cannot_be_reported_is_refused(run, three_terms):
    assert "no finished results" in run.refusal("record", run.file("Name,Maths\nAnn,73.5\nBob,88\n"))
    assert "alone" in run.refusal("record", three_terms, PAST_TERMS)
    assert "--sheet" in run.refusal("record", three_terms, "--sheet", "1")
    assert "not a scale" in run.refusal("record", three_terms, "--scale", "7")


def test_it_imports_no_qt():
    program = "import sys; from gradeapp.cli.main import main; sys.exit(main() or 'PySide6' in sys.modules)"
    ran = subprocess.run([sys.executable, "-c", program, "record", PAST_TERMS], cwd=ROOT, capture_output=True)
    assert ran.returncode == 0
