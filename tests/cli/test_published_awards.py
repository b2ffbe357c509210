"""Every award of real contests, from their results and their rules."""

import csv

import pytest

PENALTIES = "--tie-break penalty:low --tie-break last:low"
TASKS = " ".join(f"--part p{number}" for number in range(1, 7))
CONTESTS = {
    "ioi2023-days": "--preset ioi --part day1 --part day2 --mention top-half",
    "icpc-nanjing2024-penalty": f"--tier gold=top:33 --tier silver=top:99 --tier bronze=top:198 {PENALTIES}",
    "ccpc-harbin2024-penalty": (
        f"--tier gold=10% --tier silver=30% --tier bronze=60% --rounding at-least --without-zeros {PENALTIES}"
    ),
    "imo2018-tasks": f"--tier gold=score:31 --tier silver=score:25 --tier bronze=score:16 {TASKS} --mention score:7",
    "noi2017-medallists": "--tier gold=score:418 --tier silver=score:309 --tier bronze=score:205 --award-guests",
}


def reproduced(run, real_data, name, *flags):
    path = real_data / "contests" / f"{name}.csv"
    rows = csv.DictReader(path.read_text(encoding="utf-8").splitlines())
    answer = run.json("awards", path, *flags)
    given = [(one["id"], one["award"] or "") for one in answer["contestants"]]
    assert given == [(row["id"], row["award"]) for row in rows]
    return answer


@pytest.mark.parametrize("name", CONTESTS)
def test_one_field(run, real_data, name):
    answer = reproduced(run, real_data, name, *CONTESTS[name].split())
    assert answer["count"] == sum(one["rank"] is not None for one in answer["contestants"])


def test_divisions_with_their_own_head_counts(run, real_data, tmp_path):
    tiers = tmp_path / "tiers.csv"
    tiers.write_text("group,gold,silver,bronze\nundergraduate,top:27,top:67,top:133\nvocational,top:15,top:37,top:73\n")
    flags = ["--group-column", "group", "--group-tiers", tiers, *PENALTIES.split()]
    answer = reproduced(run, real_data, "zhejiang2024-divisions", *flags)
    assert {group["name"] for group in answer["groups"]} == {"undergraduate", "vocational"}


def test_provinces_with_their_own_lines(run, real_data):
    flags = ["--group-column", "group", "--group-tiers", real_data / "contests" / "csps2020-lines.csv"]
    answer = reproduced(run, real_data, "csps2020-provinces", *flags)
    assert (answer["count"], answer["tiers"]) == (6704, [])
