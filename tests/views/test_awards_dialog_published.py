"""A file dropped on the window, with the set-up made in the dialog, gives the awards that were published."""

import csv

import pytest

from gradeapp.engine.contest.awards import Rounding
from gradeapp.engine.contest.results import final_results
from tests.support.awards_dialog import Organizer, load_as_proposed


class Published(Organizer):
    def __init__(self, app, path):
        self.rows = list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))
        app.go("live")
        load_as_proposed(app, path)
        super().__init__(app)

    def accept_and_compare(self):
        self.app.click("OK")
        placings = [placing for group in final_results(self.app.contest) for placing in group.placings]
        awards = {placing.entrant.id: placing.award or "" for placing in placings}
        assert awards == {row["id"]: row["award"] for row in self.rows}


@pytest.fixture
def published(app, real_data):
    return lambda name: Published(app, real_data / "contests" / f"{name}.csv")


def test_two_days_and_a_mention_for_the_top_half(app, published):
    organizer = published("ioi2023-days")
    organizer.tick("day1", "day2")
    organizer.dialog.scoring.mention.choose("top-half")
    organizer.turn_to(organizer.dialog.tiers)
    app.choose_from("Presets", "IOI, 2022")
    medals = organizer.preview()[:3]
    assert medals == [["Gold", "333.5", "30"], ["Silver", "230", "58 + 1"], ["Bronze", "153", "90 + 2"]]
    organizer.accept_and_compare()


def test_places_with_two_tie_breaks(published):
    organizer = published("icpc-nanjing2024-penalty")
    organizer.set_tiers("places", gold=33, silver=99, bronze=198)
    organizer.break_ties_by_lower("penalty", "last")
    organizer.accept_and_compare()


def test_two_divisions_of_which_one_has_its_own_places(published):
    organizer = published("zhejiang2024-divisions")
    organizer.set_tiers("places", gold=27, silver=67, bronze=133)
    organizer.break_ties_by_lower("penalty", "last")
    organizer.paste_in_groups("vocational\ttop:15\ttop:37\ttop:73\n")
    organizer.accept_and_compare()


def test_provinces_by_a_table_of_lines(published, real_data):
    organizer = published("csps2020-provinces")
    organizer.load_table(real_data / "contests" / "csps2020-lines.csv")
    organizer.accept_and_compare()


def test_shares_of_a_field_without_zeros(app, published):
    organizer = published("ccpc-harbin2024-penalty")
    organizer.set_tiers("share", Rounding.AT_LEAST, gold=10, silver=30, bronze=60)
    organizer.break_ties_by_lower("penalty", "last")
    app.click(organizer.dialog.scoring.without_zeros)
    organizer.preview()
    assert "279" in organizer.dialog.preview.summary.text()
    organizer.accept_and_compare()


def test_lines_and_a_mention_for_a_whole_problem(app, published):
    organizer = published("imo2018-tasks")
    organizer.set_tiers("line", gold=31, silver=25, bronze=16)
    organizer.tick("p1", "p2", "p3", "p4", "p5", "p6")
    organizer.dialog.scoring.mention.choose("score")
    app.fill(organizer.dialog.scoring.mention_score, "7")
    organizer.accept_and_compare()
