from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from gradeapp.broadcast.airing import on_air_state
from gradeapp.engine.contest import edits, record_edits, set_up
from gradeapp.engine.contest.awards import DEFAULT_AWARDS, Mention
from gradeapp.engine.contest.group import Group
from gradeapp.engine.contest.merit import TieBreak
from gradeapp.views.contest.rules_preview import RulesPreview
from gradeapp.views.live.ceremony_panel import AwardPaging
from gradeapp.views.widgets.dialogs import Dialog
from tests.support.user import rows_of
from tests.views.test_results_window import DIVISIONS, FOUR, MEDALS, entrant, load

KIMS = [entrant("Kim", 10, school="North", id="1"), entrant("Kim", 20, school="South", id="2")]


def choices(view):
    return [button.text() for button in view.announcer.namesakes.buttons]


def test_a_new_user_sees_no_group_and_no_results(app):
    view = app.go("live")
    assert (view.rate.isVisible(), view.group.isVisible(), view.cards.others.isVisible()) == (True, False, False)


def test_a_shared_name_asks_which(app):
    view = load(app, KIMS)
    assert [view.queue.table.look(row, 0).beneath for row in range(2)] == ["North", "South"]
    app.type("Kim 20\n\n")
    assert choices(view) == ["Kim · North · 1: to come, 10", "Kim · South · 2: to come, 20", "Someone new"]
    assert not app.contest.aired
    app.click(view.announcer.namesakes.buttons[1])
    assert (list(app.contest.aired), choices(view), view.announcer.box.text()) == ([2], [], "")
    app.type("Kim 21\n")
    app.click("Kim · South · 2: correct the announced 20")
    app.type("Kim 11\n")
    app.click("Kim · North · 1: to come, 10")
    assert "is in the queue with 10" in view.announcer.banner.text()
    app.click("Announce anyway")
    app.type("Kim 5\n")
    app.click("Someone new")
    app.click("Announce anyway")  # the list is full
    assert {key: aired.score for key, aired in app.contest.aired.items()} == {1: 11, 2: 21, 3: 5}


def test_namesakes_of_two_schools_need_no_second_look(app):
    load(app, [kim._replace(id="") for kim in KIMS])
    app.press("Space", "Space")
    assert app.contest.announced == 2


def test_the_chooser_switches_the_queue_and_the_cutoffs(app):
    view = load(app, DIVISIONS)
    app.press("Space", "Space")
    app.agrees = False
    app.click("Final")
    assert app.questions == [
        "Never announced (2): \nSenior (2): Bob, Di\n\nThis makes every group final, not only the one on air."
    ]
    view.group.choose(2)
    assert (rows_of(view.queue.table), rows_of(view.announced.table)) == ([["Bob", "40"], ["Di", "20"]], [])
    app.press("PgUp", "Space")
    assert (view.cards.cards[0].cutoff.text(), app.contest.announced_in_all_groups) == ("40", 3)
    view.group.choose(1)
    app.type("Di 20\n")
    assert ("Di is in Senior" in view.announcer.banner.text(), view.cards.cards[0].cutoff.text()) == (True, "30")


def test_the_rate_keeps_the_other_rules_and_a_group_may_have_no_lines(app):
    rules = replace(DEFAULT_AWARDS, tie_breaks=(TieBreak("penalty"),), without_zeros=True)
    view = load(app, DIVISIONS, rules)
    app.window.session.edit_contest(set_up.set_rules(app.contest, rules, {2: Group("Senior", tiers=())}))
    app.fill(view.rate, "50\n")
    assert (app.contest.common_awards, app.contest.groups[2].tiers) == (rules.with_share(Fraction(1, 2)), ())
    view.group.choose(2)
    app.press("Space")
    view.grab()
    assert (view.rate.isVisible(), view.cards.cards) == (False, [])
    assert view.cards.others.text() == "There are no award lines here."
    assert rows_of(view.announced.table) == [["Bob", "40", "1", ""]]


def test_mentions_and_awards_by_hand_are_shown_and_counted(app):
    view = load(app, FOUR, replace(MEDALS, mention=Mention(Decimal(20))))
    session = app.window.session
    session.edit_contest(edits.announce_queued(app.contest, range(1, 5)))
    session.edit_contest(record_edits.give_award(app.contest, [1], "silver"))
    session.edit_contest(record_edits.give_award(app.contest, [2], ""))
    awards = [row[3] for row in rows_of(view.announced.table)]
    assert awards == ["Mention", "Safe Silver", "No award", "by hand Silver"]
    assert [card.counts.text() for card in view.cards.cards] == ["1 planned · 0 awarded", "1 planned · 2 awarded"]
    assert view.cards.others.text() == "Honourable mention: 1"


def test_someone_disqualified_is_not_typed_back_in_unawares(app):
    view = load(app, FOUR)
    app.window.session.edit_contest(record_edits.disqualify(app.contest, [1]))
    app.type("Ann 10\n")
    assert ("Ann has been disqualified" in view.announcer.banner.text(), app.contest.announced) == (True, 0)


def test_the_ceremony_opens_as_the_script_does_until_another_group_is_chosen_in_it(app):
    view = load(app, DIVISIONS)
    view.group.choose(2)
    app.click("Ceremony")

    def on_stage():
        return view.group.currentText(), on_air_state(app.contest).content.group

    assert on_stage() == ("Junior", "Junior")
    view.group.choose(2)
    app.press("PgDown")
    assert on_stage() == ("Senior", "Senior")
    app.click("Start the ceremony again…")
    assert on_stage() == ("Junior", "Junior")


def test_the_history_has_every_group_whichever_is_on_air(app):
    view = load(app, [*DIVISIONS, entrant("Ed", 5, listed_group="Open")])
    app.window.session.edit_contest(edits.announce_queued(app.contest, [1, 2, 3]))
    view.group.choose(3)
    lines = app.save("Export the cutoff", "history.csv").read_text(encoding="utf-8-sig").splitlines()
    assert [line.split(",")[:7] for line in lines] == [
        ["Group", "#", "Event", "Name", "Score", "Announced", "Gold: Cutoff score"],
        ["Junior", "1", "Announced", "Ann", "10", "1", "10"],
        ["Junior", "2", "Announced", "Cy", "30", "2", "30"],
        ["Senior", "1", "Announced", "Bob", "40", "1", "40"],
    ]


def test_a_rehearsal_has_a_way_of_calling_for_every_award_and_prize(app):
    view = load(app, FOUR, replace(MEDALS, mention=Mention(Decimal(20))))
    app.window.session.edit_contest(record_edits.give_prize(app.contest, [1], "Youngest"))
    app.click("Rehearsal")
    app.click("Ceremony")
    assert list(view.findChild(AwardPaging).choices) == ["Youngest", "hm", "silver", "gold"]


def test_the_plus_for_guests_is_explained(app):
    load(app, [*FOUR, entrant("Gus", 99, official=False)], replace(MEDALS, unofficial_awarded=True))
    app.click("Awards…")
    preview = app.dialog(Dialog).findChild(RulesPreview)
    app.until(lambda: not preview.is_working)
    assert rows_of(preview.table)[0] == ["Gold", "40", "1 + 1"]
    assert preview.summary.text().endswith("Those after a + are unofficial.")
