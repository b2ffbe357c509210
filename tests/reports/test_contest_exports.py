"""A contest's workbook and CSV file."""

import csv
import zipfile

import pytest
from python_calamine import CalamineWorkbook

from gradeapp import i18n
from gradeapp.engine.contest.contest import Contest
from gradeapp.reports.contest.files import export_awards
from gradeapp.reports.contest.outcome import outcome_of
from tests.support.jury_sheet import LONG_NAME, LONG_SCHOOL, ROWS, set_up_jury_sheet


@pytest.fixture
def contest():
    made = Contest()
    set_up_jury_sheet(made, made.apply)
    return made


def exported(contest, path):
    export_awards(path, outcome_of(contest))
    return path


def test_the_workbook_is_titled_and_ranked_with_counts_per_award(contest, tmp_path):
    workbook = CalamineWorkbook.from_path(exported(contest, tmp_path / "out.xlsx"))
    heading, date, _empty, titles, *rows = workbook.get_sheet_by_name("Results").to_python()
    assert (heading[0], date[0]) == ("Spring Olympiad · Results", "3 May 2031 · Provisional")
    assert titles[:10] == ["Group", "Place", "ID", "Name", "School", "Day 1", "Day 2", "Total", "Penalty", "Award"]
    assert rows[0][:10] == ["Senior", 1, "c03", LONG_NAME, LONG_SCHOOL, 100, 95, 195, 10, "Gold"]
    assert [row[1] for row in rows] == [1, "", 2, 3, 4, 5, 6, 7, 8, "", 1, 1, 3]
    remarks = {row[3]: row[-1] for row in rows if row[-1]}
    assert remarks == {
        "Gus Guest": "Guest",
        "Hal Hand": "Decided by hand. By the rules: No award",
        "Dee Cheat": "Disqualified",
    }
    assert rows[-1][3] == "=1+1 <b>a/b</b>"
    cutoffs = [row[:4] for row in workbook.get_sheet_by_name("Cutoffs").to_python()]
    assert cutoffs[5:8] == [["Gold", 195, 1, 0], ["Silver", 170, 2, 1], ["Bronze", 130, 2, 0]]


def test_the_workbook_keeps_its_titles_in_sight_and_fits_the_page(contest, tmp_path):
    with zipfile.ZipFile(exported(contest, tmp_path / "out.xlsx")) as members:
        sheet = members.read("xl/worksheets/sheet1.xml").decode()
        assert "Results!$4:$4" in members.read("xl/workbook.xml").decode()
    for setting in ('ySplit="4"', 'fitToPage="1"', 'orientation="landscape"'):
        assert setting in sheet


def test_csv_keeps_the_order_of_entry_and_its_first_columns(contest, tmp_path):
    titles, *rows = csv.reader(exported(contest, tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert titles[:9] == ["ID", "Name", "Total", "Official", "Place", "Award", "Rule", "Remarks", "Group"]
    assert [row[0] for row in rows] == [f"c{number:02}" for number in range(1, 14)]


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_an_export_reads_back(contest, tmp_path, run, language, name):
    i18n.set_language(language)
    try:
        path = exported(contest, tmp_path / name)
        rules = ["--percent", "50", "--group-column", i18n._("Group"), "--tie-break", "Penalty:low"]
    finally:
        i18n.set_language("en")
    read = run.json("awards", path, *rules)["contestants"]
    expected = [(row[0], str(row[3] + row[4]), row[0] != "Gus Guest") for row in ROWS if row[0] != "Dee Cheat"]
    assert sorted((one["name"], one["score"], one["official"]) for one in read) == sorted(expected)
    assert {one["name"]: one["rank"] for one in read}["남궁가람"] == 3


def test_the_command_s_workbook_of_a_plain_list_reads_back_without_a_question(run, tmp_path):
    path = run.file("Name,Score\nAnn,90\nBo,80.5\nCy,80.5\nDi,10\n")
    first = run.json("awards", path, "--preset", "ioi", "-o", tmp_path / "out.xlsx")
    again = run.json("awards", tmp_path / "out.xlsx", "--preset", "ioi")
    assert again["tiers"] == first["tiers"]
    assert sorted(map(str, again["contestants"])) == sorted(map(str, first["contestants"]))
