import json
from decimal import Decimal

import openpyxl
import pytest

from tests.support.books import workbook
from tests.support.commands import INPUTS
from tests.support.published import assert_published

CASES = json.loads((INPUTS / "expected.json").read_text(encoding="utf-8"))


def figures(subjects, name, key):
    return [student[key] for subject in subjects if name in subject["name"] for student in subject["students"]]


def seen_in_grades(case, answer):
    subjects = answer["subjects"]
    assert len(subjects) == len(case.get("scores") or case["grades"])
    for name, scores in case.get("scores", {}).items():
        assert sorted(map(Decimal, figures(subjects, name, "score"))) == sorted(map(Decimal, scores))
    for name, grades in case.get("grades", {}).items():
        assert figures(subjects, name, "grade") == grades
    return people_seen(subjects[0]["students"]) | {"left_out": len(subjects[0]["left_out"])}


def seen_in_awards(case, answer):
    tier = answer["tiers"][0]
    counts = {"count": answer["count"], "cutoff": tier["cutoff"], "awarded": tier["awarded"]}
    return people_seen(answer["contestants"]) | counts


def seen_in_check(case, answer):
    return {"disagreements": len(answer["disagreements"])}


def people_seen(people):
    return {"names": [person["name"] for person in people], "ids": [person["id"] for person in people]}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_awkward_files(run, case):
    """Where a case has both an `error` and a result, either will do."""
    command = case.get("command", "grade")
    path = INPUTS / case["file"]
    words = [command, path, *case.get("args", [])]
    has_result = case.keys() - {"file", "command", "args", "error"}
    if "error" in case and (not has_result or run(*words).status == 2):
        message = run.refusal(*words).replace(str(path), "").lower()
        assert message.strip() and all(word.lower() in message for word in case["error"])
        return
    seen = {"grade": seen_in_grades, "awards": seen_in_awards, "check": seen_in_check}[command](case, run.json(*words))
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
