from dataclasses import replace
from decimal import Decimal

import pytest

from gradeapp.document.document import Document
from gradeapp.engine.contest import edits
from gradeapp.engine.contest.awards import PRESETS, Awards, Mention, Rounding, Tier
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.figures import Figure
from gradeapp.engine.contest.group import Group
from gradeapp.engine.contest.merit import TieBreak
from gradeapp.engine.contest.set_up import set_rules
from gradeapp.i18n import LANGUAGES, _
from gradeapp.views.contest.rules_dialog import AwardsDialog
from tests.support.awards_dialog import Organizer
from tests.views.test_every_screen import assert_usable

MEDALS = Awards((Tier("gold", places=1), Tier("silver", places=2)))
EVERY_RULE = replace(
    MEDALS,
    parts=("day2", "day1"),
    tie_breaks=(TieBreak("time", lower_wins=True),),
    without_zeros=True,
    mention=Mention(Decimal(40)),
)


def person(name, day1, day2, time, group=""):
    figures = (Figure("day1", Decimal(day1)), Figure("day2", Decimal(day2)), Figure("time", Decimal(time)))
    return Entrant(name, listed=Decimal(day1), figures=figures, listed_group=group)


FIELD = [person("Ara", 50, 10, 9), person("Bo", 30, 30, 5), person("Cy", 40, 0, 1), person("Di", 0, 0, 0)]
DIVISIONS = [
    person("Ara", 50, 10, 9, "Junior"),
    person("Bo", 30, 30, 5, "Junior"),
    person("Cy", 40, 0, 1, "Senior"),
    person("Di", 20, 0, 0, "Senior"),
]


def set_up(app, entrants=(), awards=MEDALS, groups=None):
    session = app.window.session
    session.edit_contest(edits.enqueue(app.contest, entrants))
    session.edit_contest(set_rules(app.contest, awards, groups))


def opened(app, entrants=(), awards=MEDALS, groups=None):
    set_up(app, entrants, awards, groups)
    return Organizer(app)


def state(contest):
    return contest.common_awards, dict(contest.groups), dict(contest.entrants), contest.show


def test_a_new_contest_shows_its_one_award_and_nothing_else(app):
    dialog = Organizer(app).dialog
    assert dialog.tabs.currentWidget() is dialog.tiers
    assert not dialog.preview.isVisible()
    dialog.tabs.setCurrentWidget(dialog.groups)
    assert not dialog.groups.grid.isVisible()


def test_the_preview_follows_each_rule_and_the_document_waits_for_ok(app):
    organizer = opened(app, FIELD)
    before = state(app.contest)
    assert organizer.preview() == [["Gold", "50", "1"], ["Silver", "40", "1"]]
    organizer.tick("day1", "day2")
    assert organizer.preview() == [["Gold", "60", "2"], ["Silver", "60", "0"]]
    assert organizer.dialog.preview.warning.text() == "Scores that this sum changes: 2."
    organizer.break_ties_by_lower("time")
    organizer.dialog.scoring.mention.choose("score")
    app.fill(organizer.dialog.scoring.mention_score, "40")
    assert organizer.preview() == [["Gold", "60", "1"], ["Silver", "60", "1"], ["Honourable mention", "–", "1"]]
    assert state(app.contest) == before
    app.click("OK")
    assert [entrant.listed for entrant in app.contest.entrants.values()] == [60, 60, 40, 0]
    app.choose("Undo")
    assert state(app.contest) == before


def test_a_preset_changes_only_the_first_page(app):
    opened(app, FIELD, EVERY_RULE)
    app.choose_from("Presets", "IOI, until 2021")
    app.click("OK")
    assert app.contest.common_awards == replace(EVERY_RULE, tiers=PRESETS["ioi-2021"].tiers, unofficial_awarded=True)


def test_rules_for_columns_still_to_come_are_shown_and_kept(app):
    page = opened(app, awards=EVERY_RULE, groups={1: Group("A", ()), 2: Group("B", MEDALS.tiers[:1])}).dialog.scoring
    assert page.parts.item(0).text() == "day2 (not loaded yet)"
    assert page.tie_breaks.records[0].figure.currentText() == "time (not loaded yet)"
    events = list(app.contest.events)
    app.click("OK")
    assert app.contest.events == events


def test_a_mention_says_that_it_needs_parts(app):
    organizer = opened(app, FIELD)
    page = organizer.turn_to(organizer.dialog.scoring)
    page.mention.choose("top-half")
    assert page.mention_note.text().startswith("A mention needs parts")
    organizer.tick("day1")
    assert page.mention_note.text().startswith("A part is a ticked column.")


def test_a_fault_marks_its_field_and_ok_leads_back_to_it(app):
    organizer = opened(app, FIELD)
    dialog = organizer.dialog
    organizer.set_tiers("places", gold=3, silver=2)
    limit = dialog.tiers.rows.records[1].limit
    assert dialog.tiers.problem.text().startswith("Silver: Limits are cumulative")
    assert (limit.property("kind"), organizer.preview()) == ("error", [])
    organizer.turn_to(dialog.groups)
    app.click("OK")
    assert (limit.hasFocus(), app.contest.common_awards) == (True, MEDALS)
    dialog.tiers.rows.remove(dialog.tiers.rows.records[1])
    app.settle()
    assert organizer.preview() == [["Gold", "30", "3"]]


def test_the_first_page_is_the_contests_whichever_group_is_shown(app):
    own = (Tier("cup", places=1),)
    organizer = opened(app, DIVISIONS, groups={1: Group("Junior", own)})
    app.fill(organizer.dialog.tiers.rows.records[1].limit, "3")
    app.click("OK")
    assert [tier.places for tier in app.contest.common_awards.tiers] == [1, 3]
    assert app.contest.groups == {1: Group("Junior", own), 2: Group("Senior")}


def test_typing_gives_a_group_its_own_limits_and_a_button_takes_them_back(app):
    organizer = opened(app, DIVISIONS)
    organizer.type_in_groups(1, 2, "15")
    app.click_cell(organizer.dialog.groups.grid, 1, 1)
    app.press("Delete")
    assert organizer.groups() == [
        ["Junior", "Top 1", "Top 2", "The contest’s", "2"],
        ["Senior", "–", "Score ≥ 15", "Its own", "2"],
    ]
    assert organizer.preview()[3:] == [["Senior (2)", "", ""], ["Silver", "15", "2"]]
    app.click("Use the contest’s limits")
    assert organizer.groups()[1] == ["Senior", "Top 1", "Top 2", "The contest’s", "2"]


def test_own_limits_follow_their_awards_name_and_rounding(app):
    organizer = opened(app, DIVISIONS, groups={2: Group("Senior", (Tier("gold", places=2),))})
    gold = organizer.dialog.tiers.rows.records[0]
    app.fill(gold.name, "Cup")
    gold.rounding.choose(Rounding.AT_MOST)
    app.click("OK")
    assert app.contest.groups[2].tiers == (Tier("Cup", places=2, rounding=Rounding.AT_MOST),)


def test_pasted_rows_go_by_name_and_a_slip_waits_in_its_cell(app):
    organizer = opened(app, DIVISIONS)
    page = organizer.dialog.groups
    organizer.paste_in_groups("Division\tGold\tSilver\nsenior\t40\t2o\nJunoir\t\t30\n", at=(0, 0))
    assert page.notice.text() == "Not in the table, and left as they were: Junior. Nobody is in: Junoir."
    app.click("OK")
    assert page.problem.text().startswith("Senior, Silver: “2o” is not a limit")
    app.type("20\n")
    app.click("OK")
    assert [tier.line for tier in app.contest.groups[2].tiers] == [40, 20]


def test_a_block_that_overflows_is_refused_whole(app):
    organizer = opened(app, DIVISIONS)
    before = organizer.groups()
    organizer.paste_in_groups("9\t8\n7\t6\n", at=(1, 1))
    assert organizer.groups() == before
    assert organizer.dialog.groups.notice.text().startswith("That does not fit")


def test_a_table_from_a_file_makes_groups_and_a_bad_one_changes_nothing(app):
    organizer = opened(app)
    organizer.load_table(app.file("bad.csv", "Province,Gold\nNorth,many\n"))
    assert organizer.dialog.groups.notice.text().startswith("bad.csv: ")
    assert organizer.dialog.groups.table.is_unused
    organizer.load_table(app.file("lines.csv", "Province,Gold,Silver\nNorth,,50\nSouth,,\n"))
    app.click("OK")
    assert app.contest.groups == {1: Group("North", (Tier("silver", line=Decimal(50)),)), 2: Group("South", ())}


def test_groups_are_added_and_named_by_hand(app):
    organizer = opened(app)
    organizer.turn_to(organizer.dialog.groups)
    app.click("Add a group")
    app.type("Junior\njunior\n")
    app.click("OK")
    assert organizer.dialog.groups.problem.text().endswith("Give each group a name of its own.")
    app.type("Senior\n")
    app.click("OK")
    assert app.contest.groups == {1: Group("Junior"), 2: Group("Senior")}


def test_removing_a_group_asks_and_is_undone_with_the_rest(app):
    set_up(app, DIVISIONS)
    app.window.session.set_show(group=2)
    app.window.session.edit_contest(edits.announce_queued(app.contest, [3]))
    before = state(app.contest)
    organizer = Organizer(app)
    organizer.tick("day1", "day2")
    app.click_cell(organizer.turn_to(organizer.dialog.groups).grid, 1, 0)
    app.click("Remove")
    assert app.questions == ["Its contestants (2) will be ranked together with those of Junior."]
    app.click("OK")
    assert (list(app.contest.groups), list(app.contest.aired), app.contest.count_to_come) == ([1], [3], 3)
    app.choose("Undo")
    assert state(app.contest) == before


def test_groups_that_arrive_while_the_dialog_is_open_are_kept(app):
    organizer = opened(app)
    app.window.session.edit_contest(edits.enqueue(app.contest, DIVISIONS), undoable=False)
    assert [row[0] for row in organizer.preview()[::3]] == ["Junior (2)", "Senior (2)"]
    app.click("OK")
    assert app.contest.groups == {1: Group("Junior"), 2: Group("Senior")}


def test_last_years_set_up_comes_without_its_people_and_its_file_is_untouched(app):
    path = app.folder / "last year.gradeapp"
    earlier = Document.create(path)
    earlier.edit_contest(edits.enqueue(earlier.contest, DIVISIONS))
    edit = set_rules(earlier.contest, EVERY_RULE, {2: Group("Senior", MEDALS.tiers[:1])})
    earlier.edit_contest(replace(edit, show={"title": "Spring Cup", "final": True}))
    earlier.close()
    stored = path.read_bytes()
    before = state(app.contest)
    Organizer(app)
    app.picked = [path]
    app.click("Use another document’s set-up…")
    assert state(app.contest) == before
    app.click("OK")
    contest = app.contest
    assert (contest.common_awards, contest.groups, contest.entrants) == (EVERY_RULE, earlier.contest.groups, {})
    assert (contest.show.title, contest.show.final, path.read_bytes()) == ("Spring Cup", False, stored)
    app.choose("Undo")
    assert state(app.contest) == before


def test_a_file_without_a_contest_leaves_the_pages_alone(app):
    dialog = opened(app).dialog
    Document.create(app.folder / "marks.gradeapp").close()
    app.picked = [app.folder / "marks.gradeapp"]
    app.click("Use another document’s set-up…")
    assert (dialog.banner.text(), len(dialog.tiers.rows.records)) == ("marks.gradeapp has no contest.", 2)


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_every_page_fits_a_small_screen(app, language):
    app.choose(language)
    set_up(app, DIVISIONS, EVERY_RULE)
    app.go("live")
    app.click(_("Awards…"))
    dialog = app.dialog(AwardsDialog)
    for at in range(dialog.tabs.count()):
        dialog.tabs.setCurrentIndex(at)
        app.settle()
        assert_usable(dialog)
