import csv
import gc
import json
import subprocess
import sys

import pytest

from tests.support.commands import COMMAND, INPUTS, ROOT


@pytest.mark.parametrize(
    ("command", "given", "printed"),
    [
        ("ranks", "255 5\n30 37 50 7 35", "2 3 3 1 3\n"),
        ("ranks", "\ufeff100\t2\r\n\r\n4\r\n100\r\n", "1 9\n"),
        ("counts", "100\n" + " ".join(map(str, range(1, 101))), "4\n7\n12\n17\n20\n17\n12\n7\n4\n"),
        ("cutoffs", "10 60\n200 300 400 500 600 600 0 300 200 100", "200 300 400 400 400 500 400 400 300 300\n"),
        ("cutoffs", "3 1/12 1.50 2.25 0.1", "1.5 2.25 2.25\n"),
    ],
)
def test_number_lists(run, command, given, printed):
    assert run(command, stdin=given) == run(command, run.file(given)) == (0, printed, "")


@pytest.mark.parametrize(
    ("command", "given", "message"),
    [
        ("ranks", "255 3\n30 37", "standard input: The count is 3, but 2 numbers follow."),
        ("ranks", "255 2\n30 256", "row 2, column 2: Rank 256 is past the head-count of 255."),
        ("ranks", "255 1\n1.5", "“1.5” is not a whole number"),
        ("counts", "2\n1 2 3", "The count is 2, but 3"),
        ("counts", "2\n1\n8O", "row 3, column 1: “8O” is not a number"),
        ("counts", "", "must start with N"),
        ("cutoffs", "1 0\n5", "above 0 and at most 100%"),
        ("cutoffs", "1 50\n1e999999", "more than 30 digits"),
    ],
)
def test_bad_number_lists(run, command, given, message):
    assert message in run.refusal(command, stdin=given)


def test_grade_json(run):
    answer = run.json(
        "grade",
        run.file("ID,Name,국어\n0007,A,92.570\n8,B,92.57\n9,C,결시\n"),
        "--rule",
        "neis",
        "--scale",
        "A:10,B:80,C:100",
    )
    (subject,) = answer["subjects"]
    assert (answer["rule"], subject["name"], subject["count"]) == ("neis", "국어", 2)
    assert [tuple(row.values()) for row in subject["grades"]] == [("A", None, 0), ("B", "92.57", 2), ("C", "92.57", 0)]
    assert subject["students"][0] == {"id": "0007", "name": "A", "score": "92.57", "rank": 1, "tied": 2, "grade": "B"}
    assert subject["left_out"] == [{"id": "9", "name": "C", "reason": "결시"}]


def test_the_readable_summary_names_its_rule(run):
    out = run("grade", "-", stdin="100\n" * 11 + "".join(f"{score}\n" for score in range(89))).out
    assert "Suneung rule · 9 grades" in out
    assert "Nobody gets grade 2: the 11 students tied on 100" in out
    assert "The NEIS rule would give 11 students another grade." in out


TERM = "Name,mid,final,work\nA,70,77,18\nB,71,76,18\nC,90,결시,20\nD,,,\n"
PARTS = ["--part", "mid=30/100", "--part", "final=30/100", "--part", "work=40/20"]


def test_parts_and_tie_breaks(run):
    (tied,) = run.json("grade", run.file(TERM), *PARTS)["subjects"]
    assert [(s["score"], s["raw_score"], s["achievement"], s["rank"], s["tied"]) for s in tied["students"]] == [
        ("80.1", "80", "B", 1, 2)
    ] * 2
    answer = run.json("grade", run.file(TERM), *PARTS, "--tie-break", "work", "--tie-break", "mid")
    assert [student["rank"] for student in answer["subjects"][0]["students"]] == [2, 1]
    assert answer["subjects"][0]["provisional"] is True
    assert "graded without C," in answer["notes"][-1]


def test_a_tie_break_from_another_column(run):
    (subject,) = run.json(
        "grade", run.file("Name,Total,Final\nA,5,1\nB,5,2\n"), "--column", "Total", "--tie-break", "Final"
    )["subjects"]
    assert [(student["score"], student["rank"]) for student in subject["students"]] == [("5", 2), ("5", 1)]


def test_weights_that_miss_100_are_pointed_out(run):
    assert "The weights add up to 60, not 100." in run("grade", run.file(TERM), *PARTS[:4]).err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--part", "work=40/19"], "row 4, column D (work): 20 is above the maximum of 19"),
        (["--part", "work=40"], "COLUMN=WEIGHT/MAXIMUM"),
        (["--column", "nope"], "There are: mid, final, work"),
        (["--scale", "7"], "not a scale"),
        (["--rule", "x"], "invalid choice"),
        (["-o", "out.pdf"], ".csv or .xlsx"),
        (["-o", "no/such/folder/out.csv"], "cannot be written"),
        (["missing.csv"], "missing.csv: The file cannot be opened"),
    ],
)
def test_bad_arguments(run, words, message):
    assert message in run.refusal("grade", run.file(TERM), *words)


def test_the_input_is_never_overwritten(run):
    path = run.file(TERM)
    assert "is the input" in run.refusal("grade", path, "-o", path)
    assert path.read_text(encoding="utf-8") == TERM


def test_a_mistyped_command_opens_no_window(run):
    assert "invalid choice" in run.refusal("grad", "x.csv")


@pytest.mark.parametrize(("year", "preset"), [("ioi2018", "ioi-2021"), ("ioi2023", "ioi")])
def test_ioi_medals(run, real_data, year, preset):
    path = real_data / "contests" / f"{year}.csv"
    rows = list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))
    answer = run.json("awards", path, "--preset", preset, "--official-column", "official")
    assert answer["count"] == sum(row["official"] == "1" for row in rows)
    assert [(c["id"], c["award"] or "") for c in answer["contestants"]] == [
        (r["id"], r["medal"].replace("hm", "")) for r in rows
    ]


def test_awards(run, tmp_path):
    path = run.file("Name,T1,T2,Total,in\nA,1,8,9,no\nB,4,1,5,yes\nC,2,1,3,yes\nD,,,,yes\n")
    answer = run.json("awards", path, "--percent", "50", "--official-column", "in", "-o", tmp_path / "out.csv")
    assert (answer["count"], answer["tiers"]) == (2, [{"name": "award", "cutoff": "5", "planned": 1, "awarded": 1}])
    assert [(c["rank"], c["award"]) for c in answer["contestants"]] == [(None, None), (1, "award"), (2, None)]
    assert run.json("awards", tmp_path / "out.csv", "--percent", "50")["contestants"] == answer["contestants"]
    assert run.json("awards", path, "--percent", "10", "--column", "T1")["tiers"][0]["cutoff"] == "4"
    assert "T1, T2" in run.refusal("awards", run.file("Name,T1,T2\nA,1,2\n"), "--percent", "5")
    assert "8O" in run.refusal("awards", run.file("Name,T1,Total\nA,1,8O\nB,1,2\nC,1,3\n"), "--percent", "5")
    assert "“maybe”" in run.refusal("awards", run.file("Name,Total,official\nA,1,maybe\n"), "--percent", "5")


def test_commands_import_no_qt_and_write_utf8_in_any_language(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    answers = []
    for language in ("en", "ko_KR"):
        monkeypatch.setenv("LANGUAGE", language)
        command = [sys.executable, "-X", "importtime", *COMMAND[1:], "grade", INPUTS / "absences.csv", "--json"]
        ran = subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
        assert b"PySide6" not in ran.stderr
        answers.append(json.loads(ran.stdout.decode())["subjects"])
    assert answers[0] == answers[1] and answers[0][0]["name"] == "수학"


def test_weights_that_miss_100_are_provisional_in_json(run, tmp_path):
    (path := tmp_path / "a.csv").write_text("Name,Mid,Final\nA,50,60\nB,70,80\n")
    ran = run("grade", path, "--part", "Mid=40/100", "--part", "Final=40/100", "--json")
    assert json.loads(ran.out)["subjects"][0]["provisional"] is True


def test_a_command_leaves_the_garbage_collector_off_for_a_window(run):
    was_collecting = gc.isenabled()
    gc.disable()
    run("ranks", stdin="255 1 30")
    is_collecting = gc.isenabled()
    if was_collecting:
        gc.enable()
    assert not is_collecting
