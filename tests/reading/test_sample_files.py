import json
from decimal import Decimal

import openpyxl
import pytest

from tests.support.books import workbook
from tests.support.commands import INPUTS
from tests.support.published import assert_published

CASES = json.loads((INPUTS / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_awkward_files(run, case):
    words = ["grade", INPUTS / case["file"], *case.get("args", [])]
    if "error" in case:
        message = run.refusal(*words).replace(str(words[1]), "")
        assert message.strip() and all(word in message for word in case["error"])
        return
    subjects = run.json(*words)["subjects"]
    assert len(subjects) == len(case["scores"])
    for name, scores in case["scores"].items():
        found = [student["score"] for subject in subjects if name in subject["name"] for student in subject["students"]]
        assert sorted(map(Decimal, found)) == sorted(map(Decimal, scores))
    students = subjects[0]["students"]
    seen = {
        "names": [s["name"] for s in students],
        "ids": [s["id"] for s in students],
        "left_out": len(subjects[0]["left_out"]),
    }
    assert {key: case.get(key, value) for key, value in seen.items()} == seen


@pytest.mark.parametrize("name", ["2026-frequencies.csv", "2026-kice.xlsx"])
def test_the_suneung_as_published(run, real_data, name):
    assert_published(run.json("grade", real_data / "suneung" / name)["subjects"], real_data)


def test_kice_with_other_sheet_names_and_offsets(run, real_data):
    source = openpyxl.load_workbook(real_data / "suneung" / "2026-kice.xlsx", data_only=True)
    sheets = [[[], *([None, *row] for row in sheet.iter_rows(values_only=True))] for sheet in source.worksheets[::-1]]
    assert_published(run.json("grade", run.file(workbook(*sheets), "other.xlsx"))["subjects"], real_data)


def test_a_kice_block_that_misses_its_own_total_is_refused(run):
    rows = [
        ["국어"],
        ["표준점수", "남자", "여자", "계", "누적(계)"],
        [140, 1, 2, 3, 3],
        [130, 2, 2, 4, 7],
        ["계", 4, 4, 8],
    ]
    assert "add up to 7, not 8" in run.refusal("grade", run.file(workbook(rows)))


def test_hancell(run, real_data):
    assert run.scores(real_data / "spreadsheets" / "hancell.xlsx") == {
        "money": [("1", "100"), ("2", "200"), ("3", "300")]
    }
