import pytest

TEAMS = "Rank,Team,School,Solved,Penalty\n1,Owls,North,5,300\n2,Cats,South,5,320\n3,Dogs,North,3,100\n4,Rats,West,0,0\n"
DIVISIONS = "Rank,Name,Division,Total\n1,Ann,Junior,5\n2,Bo,Junior,3\n1,Cy,Senior,9\n2,Di,Senior,8\n"
DAYS = "Name,Day 1,Day 2,Official\nAnn,9,9,1\nBo,7,1,1\nCy,2,,1\nDi,1,0,1\nEd,9,9,0\n"


def awarded(answer):
    return {one["name"]: one["award"] for one in answer["contestants"] if one["award"]}


def test_the_files_ranks_are_checked_with_the_tie_breaks(run):
    words = ["awards", run.file(TEAMS), "--tier", "cup=top:1"]
    assert "--tie-break" in run.refusal(*words)
    assert "disagrees with the tie-breaks" in run.refusal(*words, "--tie-break", "Penalty")
    assert awarded(run.json(*words, "--tie-break", "Penalty", "--ignore-ranks")) == {"Cats": "cup"}
    answer = run.json(*words, "--tie-break", "Penalty:low")
    assert awarded(answer) == {"Owls": "cup"}
    assert answer["contestants"][0]["school"] == "North"
    assert answer["notes"] == ["The 4 ranks in “Rank” agree with the scores."]


def test_zeros_are_out_of_the_field_and_of_the_check(run):
    words = ["awards", run.file("Rank,Name,Total\n1,Ann,5\n2,Bo,3\n3,Cy,0\n4,Di,0\n"), "--percent", "75"]
    assert "tied on 0" in run.refusal(*words)
    answer = run.json(*words, "--without-zeros")
    assert (answer["count"], [one["rank"] for one in answer["contestants"]]) == (2, [1, 2, None, None])
    assert awarded(answer) == {"Ann": "award"}


def test_groups_are_used_only_when_asked_for(run):
    words = ["awards", run.file(DIVISIONS), "--percent", "50"]
    assert "2 first places" in run.refusal(*words)
    together = run.json(*words, "--ignore-ranks")
    assert awarded(together) == {"Cy": "award", "Di": "award"}
    assert any("--group-column" in note for note in together["notes"])
    alone = run.json(*words, "--group-column", "Division")
    assert awarded(alone) == {"Ann": "award", "Cy": "award"}
    assert [(group["name"], group["count"]) for group in alone["groups"]] == [("Junior", 2), ("Senior", 2)]


def test_a_group_that_the_table_lacks_needs_the_contests_tiers(run):
    table = run.file("Group,first,second\njunior,5,3\nOpen,1,\n", "lines.csv")
    words = ["awards", run.file(DIVISIONS), "--group-column", "Division", "--group-tiers", table]
    assert "lines.csv: These groups have no row: Senior." in run.refusal(*words)
    answer = run.json(*words, "--tier", "cup=top:1")
    assert awarded(answer) == {"Ann": "first", "Bo": "second", "Cy": "cup"}
    assert [group["name"] for group in answer["groups"]] == ["Junior", "Senior"]
    assert "In the table of limits, but with no contestant: Open" in answer["notes"]
    assert "is the input" in run.refusal(*words, "-o", table)


def test_the_summary_counts_each_award_by_itself(run):
    tiers = ["--tier", "gold=top:1", "--tier", "silver=top:2", "--award-guests"]
    ran = run("awards", run.file(DAYS), *tiers, "--part", "Day 1", "--part", "Day 2", "--mention", "score:2")
    counts = [line.split()[-4:] for line in ran.out.splitlines()[2:]]
    assert counts == [["18", "1", "1", "1"], ["8", "1", "1", "0"], ["–", "–", "1", "0"]]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--percent 30 --mention top-half", "--mention needs --part"),
        ("--percent 30 --part day1 --mention half", "“half” is not a mention"),
        ("--group-tiers lines.csv", "--group-tiers needs --group-column"),
        ("--percent 30 --tier gold=10%", "not allowed with"),
        ("--preset ioi --rounding floor", "its own rounding"),
        ("--tier 10%", "such as gold=10%"),
        ("--tier gold=top:x", "--tier gold=top:x: "),
        ("--tier gold=30% --tier silver=10%", "Limits are cumulative"),
        ("--percent 30 --part day1 --column day2", "Leave out --column"),
        ("--percent 30 --part day1 --part DAY1", "“Day 1” is used twice"),
        ("--percent 30 --part day3", "no column named “day3”. There are: Name, Day 1"),
        ("--percent 30 --part day1 --tie-break time:low", "no column named “time”"),
        ("--percent 30 --part day1 --group-column division", "no column named “division”"),
        ("--percent 30 --part name", "row 2, column A (Name): “Ann” is not a number"),
    ],
)
def test_flags_that_cannot_work_are_refused(run, flags, message):
    assert message in run.refusal("awards", run.file(DAYS), *flags.split())


def test_the_help_is_printed(run):
    assert "10%, 1/12" in " ".join(run("awards", "--help").out.split())
