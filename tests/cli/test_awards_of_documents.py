import csv
import shutil
from contextlib import closing
from decimal import Decimal

import pytest

from gradeapp.document.document import Document
from gradeapp.engine.contest import edits, group_edits, record_edits
from gradeapp.engine.contest.awards import Awards, Tier, parse_rate
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.group import Group
from tests.support.commands import INPUTS
from tests.support.groups import add_group


def change(path, make, *arguments):
    with closing(Document(path)) as document:
        document.edit_contest(make(document.contest, *arguments), confirmed=True)


def placings(answer):
    return [(one["name"], one["score"], one["rank"], one["award"]) for one in answer["contestants"]]


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "contest.gradeapp"
    Document.create(path).close()
    scores = {"Ann": 90, "Bob": 80, "Cy": 70, "Gone": 99}
    listed = [Entrant(name, listed=Decimal(score)) for name, score in scores.items()]
    change(path, lambda contest: edits.set_awards(Awards.at_rate(parse_rate("50"))))
    change(path, edits.enqueue, [*listed, Entrant("Blank"), Entrant("Guest", listed=Decimal(95), official=False)])
    change(path, edits.withdraw, [4])
    change(path, edits.announce_queued, [3])
    change(path, edits.announce, Decimal(10), "Late")
    change(path, edits.correct, 7, Decimal(85))
    return path


def test_a_document_is_reported_over_the_announced_and_the_queued(run, path):
    before = path.read_bytes()
    answer = run.json("awards", path)
    assert answer["count"] == 4
    assert answer["tiers"] == [{"name": "award", "cutoff": "85", "planned": 2, "awarded": 2}]
    assert placings(answer) == [
        ("Ann", "90", 1, "award"),
        ("Bob", "80", 3, None),
        ("Cy", "70", 4, None),
        ("Guest", "95", None, None),
        ("Late", "85", 2, "award"),
    ]
    assert answer["notes"] == [
        "Counted, although not announced: 3",
        "Unofficial entrants, who use no place: 1",
        "Left out: Blank",
    ]
    assert "groups" not in answer
    assert run.json("awards", path, "--percent", "50") == answer
    assert path.read_bytes() == before


def test_each_group_is_reported_alone(run, path, tmp_path):
    change(path, add_group, Group("Junior", tiers=(Tier("cup", places=1),)))
    change(path, group_edits.move_to_group, [2, 3], 2)
    answer = run.json("awards", path, "-o", tmp_path / "out.csv")
    assert (answer["count"], answer["tiers"]) == (4, [])
    assert answer["groups"] == [
        {"name": "", "count": 2, "tiers": [{"name": "award", "cutoff": "90", "planned": 1, "awarded": 1}]},
        {"name": "Junior", "count": 2, "tiers": [{"name": "cup", "cutoff": "80", "planned": 1, "awarded": 1}]},
    ]
    assert placings(answer)[:3] == [("Ann", "90", 1, "award"), ("Bob", "80", 1, "cup"), ("Cy", "70", 2, None)]
    assert [one["group"] for one in answer["contestants"]] == ["", "Junior", "Junior", "", ""]
    written = list(csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["Place"], row["Award"]) for row in written[:3]] == [("1", "Award"), ("1", "cup"), ("2", "")]
    assert (written[1]["Group"], written[1]["Rule"].partition(":")[0]) == ("Junior", "cup")
    _status, printed, _notes = run("awards", path)
    assert "Group 1\nOfficial contestants: 2" in printed
    assert "Junior\nOfficial contestants: 2" in printed


@pytest.mark.parametrize(
    "flags", [("--percent", "10"), ("--preset", "ioi"), ("--column", "T1"), ("--all-official",), ("--header-row", "0")]
)
def test_flags_against_the_set_up_are_refused(run, path, flags):
    assert f"Leave out {flags[0]}," in run.refusal("awards", path, *flags)


def test_a_score_file_needs_a_rate_and_a_document_needs_a_score(run, tmp_path):
    assert "--percent or --preset" in run.refusal("awards", run.file("Name,Total\nA,1\n"))
    Document.create(tmp_path / "empty.gradeapp").close()
    assert "No official contestant has a score" in run.refusal("awards", tmp_path / "empty.gradeapp")


def test_a_format_1_document_is_reported_and_not_upgraded(run, tmp_path):
    original = INPUTS.with_name("formats") / "format-1.gradeapp"
    path = shutil.copy(original, tmp_path / "old.gradeapp")
    answer = run.json("awards", path)
    scores = {one["name"]: one["score"] for one in answer["contestants"]}
    assert scores.items() >= {"P0": "333.5", "P1": "125", "P6": "99", "Fed Guest": "12.5"}.items()
    assert "P5" not in scores
    assert answer["notes"][:2] == [
        "Counted, although not announced: 3",
        "A rehearsal is running in this document. These are the real results, without it.",
    ]
    assert path.read_bytes() == original.read_bytes()
    assert [other.name for other in tmp_path.glob("old*")] == ["old.gradeapp"]


def test_the_jurys_decisions_are_reported(run, path):
    change(path, record_edits.disqualify, [1])
    change(path, record_edits.give_award, [3], "award")
    change(path, record_edits.give_prize, [2], "Youngest")
    answer = run.json("awards", path)
    by_name = {one["name"]: one for one in answer["contestants"]}
    assert (answer["count"], "Ann" in by_name) == (3, False)
    assert (by_name["Cy"]["award"], by_name["Cy"]["by_hand"], by_name["Bob"]["prize"]) == ("award", True, "Youngest")
    assert "Ann is disqualified." in answer["notes"]
    assert "Leave out --without-zeros," in run.refusal("awards", path, "--without-zeros")
