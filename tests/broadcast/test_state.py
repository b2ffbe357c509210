from dataclasses import replace
from decimal import Decimal

import pytest

from gradeapp.broadcast.airing import on_air_state
from gradeapp.broadcast.state_json import state_json, vmix_json
from gradeapp.broadcast.text_files import texts_of
from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest import record_edits
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.feed_edits import follow_feed
from tests.support.shows import MEDALS, TOP_FOUR, announce, play, play_a_mention


def names(people):
    return " ".join(person.name for person in people)


def test_those_either_side_of_each_line(document):
    play(document, MEDALS)
    tiers = on_air_state(document.contest).content.tiers
    assert [names(tier.last_in) for tier in tiers] == ["Ann", "Ann Bob Cat", "Dan Eve Fay"]
    assert [names(tier.first_out) for tier in tiers] == ["Bob Cat Dan", "Dan Eve Fay", "Gus Hal Ivy"]
    assert [(person.score, person.rank, person.tier) for person in tiers[2].last_in] == [
        (610, 4, 2),
        (610, 4, 2),
        (410, 6, 2),
    ]


def test_a_guest_who_can_have_no_award_is_not_beside_the_line(document):
    play(document, TOP_FOUR)
    guests = document.contest.named("Bob") + document.contest.named("Fay")
    document.edit_contest(contest_edits.set_official(document.contest, guests, False))
    state = on_air_state(document.contest)
    assert names(state.content.tiers[0].last_in) == "Cat Dan Eve"
    assert names(state.content.tiers[0].first_out) == "Gus Hal Ivy"
    assert (state.content.latest.person.rank, state.content.latest.person.place, state.content.latest.person.award) == (
        None,
        "Unofficial",
        "",
    )


def test_the_latest_score_after_a_correction_and_a_removal(document):
    play(document, MEDALS)
    (gus,) = document.contest.named("Gus")
    document.edit_contest(contest_edits.correct(document.contest, gus, Decimal(950)))
    latest = on_air_state(document.contest).content.latest
    assert (latest.person.name, latest.person.score, latest.kind, latest.person.award) == (
        "Gus",
        950,
        "Corrected",
        "Gold so far",
    )
    document.edit_contest(contest_edits.withdraw(document.contest, [gus]))
    latest = on_air_state(document.contest).content.latest
    assert (latest.person.name, latest.kind) == ("Bob", "Announced")


def test_final_cutoffs_have_no_movement_and_no_outlook(document):
    play(document, MEDALS)
    document.edit_contest(ContestEdit(show={"field_size": 10}))
    silver = on_air_state(document.contest).content.tiers[1]
    assert (silver.moved, silver.final_range) == ("▲ 100", "Final cutoff: 710 to 810.5")
    assert silver.certainty == "2 safe · 6 out"
    document.edit_contest(ContestEdit(show={"final": True}))
    silver = on_air_state(document.contest).content.tiers[1]
    assert (silver.moved, silver.final_range, silver.certainty) == ("", "", "")


def test_the_published_keys_and_file_names(document):
    announce(document, "Ann", "90.50")
    announce(document, "Bob", 80)
    state = on_air_state(document.contest)
    tier = {"name": "award", "cutoff": "90.5", "planned": 1, "awarded": 1, "label": "Cutoff score", "moved": ""}
    show = {"title": "", "group": "", "status": "Provisional", "announced": 2, "progress": "2 announced"}
    answer = state_json(state)
    assert answer.items() >= {**show, "final": False, "holding": False, "rehearsal": False}.items()
    assert answer["tiers"][0].items() >= tier.items()
    assert answer["latest"].items() >= {"name": "Bob", "score": "80", "rank": 2, "tier": None}.items()
    assert answer["history"] == [[1, "90.5"], [2, "90.5"]]
    latest = {"latest_name": "Bob", "latest_score": "80", "latest_place": "Rank 2 so far"}
    assert vmix_json(state) == [{**tier, **show, **latest, "latest_school": "", "latest_award": ""}]
    assert texts_of(state) == {
        "title.txt": "–",
        "group.txt": "–",
        "status.txt": "Provisional",
        "announced.txt": "2",
        "progress.txt": "2 announced",
        "latest_name.txt": "Bob",
        "latest_score.txt": "80",
        "latest_place.txt": "Rank 2 so far",
        "latest_school.txt": "–",
        "latest_award.txt": "–",
        "cutoff.txt": "90.5",
        "planned.txt": "1",
        "awarded.txt": "1",
    }


def switch(document, **fields):
    document.edit_contest(ContestEdit(show=fields), undoable=False)


def test_nobody_is_shown_as_out_and_a_final_screen_names_only_winners(document):
    play(document, MEDALS)
    announce(document, "Jay", 5)
    switch(document, field_size=11)
    assert on_air_state(document.contest).content.latest.verdict == ""
    switch(document, final=True, scene="standings")
    content = on_air_state(document.contest).content
    assert (content.latest, [tier.first_out for tier in content.tiers]) == (None, [(), (), ()])
    assert names(row.person for row in content.standings.rows) == "Ann Bob Cat Dan Eve Fay"
    assert content.standings.others == "and 4 more contestants"


def test_the_standings_have_the_lines_and_the_recent_changes(document):
    play(document, MEDALS)
    switch(document, scene="standings")
    table = on_air_state(document.contest).content.standings
    lines = {row.person.name: row.line_below for row in table.rows if row.line_below}
    assert lines == {"Ann": "Gold · 910", "Cat": "Silver · 710", "Fay": "Bronze · 410"}
    assert names(latest.person for latest in table.recent) == "Bob Fay Eve Dan Hal"
    assert names(row.person for row in table.rows if row.is_recent) == "Bob Dan Eve Fay Hal"


def test_while_a_feed_runs_nobody_on_zero_has_an_award_or_a_place(document):
    contest = document.contest
    document.edit_contest(contest_edits.set_awards(MEDALS))
    switch(document, feed="board", feed_on_air=True, scene="standings")
    rows = [Entrant(name, id=name, listed=Decimal(0)) for name in "ABCDEFGH"]
    document.edit_contest(follow_feed(contest, rows), undoable=False)
    content = on_air_state(contest).content
    assert [(tier.cutoff, tier.awarded, tier.last_in) for tier in content.tiers] == [(None, 0, ())] * 3
    assert {(row.person.award, row.person.place) for row in content.standings.rows} == {("", "")}
    assert (content.latest, content.history) == (None, ())
    document.edit_contest(follow_feed(contest, [rows[0]._replace(listed=Decimal(7)), *rows[1:]]), undoable=False)
    content = on_air_state(contest).content
    assert [(tier.cutoff, tier.awarded) for tier in content.tiers] == [(7, 1), (None, 1), (None, 1)]
    assert (content.latest.kind, content.latest.person.award) == ("New score", "Gold so far")


def test_what_is_hidden_is_in_no_output(document):
    play_a_mention(document)
    switch(document, hidden=["school", "score", "place"])
    texts = texts_of(on_air_state(document.contest))
    assert [texts[f"latest_{name}.txt"] for name in ("name", "school", "score", "place")] == ["Bob", "–", "–", "–"]


def test_the_school_and_the_group_reach_every_output(document):
    play_a_mention(document)
    state = on_air_state(document.contest)
    assert (state_json(state)["group"], state_json(state)["latest"]["school"]) == ("Junior", "South School")
    assert (vmix_json(state)[0]["group"], vmix_json(state)[0]["latest_school"]) == ("Junior", "South School")
    assert (texts_of(state)["group.txt"], texts_of(state)["latest_award.txt"]) == (
        "Junior",
        "Honourable mention so far",
    )


def test_planned_and_awarded_are_told_apart_in_every_output(document):
    play(document, TOP_FOUR)
    state = on_air_state(document.contest)
    for tier in (state_json(state)["tiers"][0], vmix_json(state)[0]):
        assert (tier["planned"], tier["awarded"]) == (4, 5)
    assert (texts_of(state)["planned.txt"], texts_of(state)["awarded.txt"]) == ("4", "5")


def decide(document, name, award):
    document.edit_contest(record_edits.give_award(document.contest, document.contest.named(name), award))


def test_the_jury_s_silver_is_not_shown_or_counted_as_missing_it(document):
    play(document, MEDALS)
    switch(document, field_size=9)
    decide(document, "Dan", "silver")
    state = on_air_state(document.contest)
    silver = state.content.tiers[1]
    assert (names(silver.last_in), names(silver.first_out)) == ("Ann Bob Cat", "Eve Fay Gus")
    assert (silver.counts, silver.certainty) == ("2 planned · 3 awarded", "4 safe · 5 out")
    assert [(tier["planned"], tier["awarded"]) for tier in vmix_json(state)] == [(1, 1), (3, 4), (6, 6)]
    assert texts_of(state)["awarded_2.txt"] == "4"


def test_someone_whose_award_was_taken_away_is_not_shown_or_counted_as_in(document):
    play(document, MEDALS)
    switch(document, field_size=9)
    decide(document, "Fay", "")
    bronze = on_air_state(document.contest).content.tiers[2]
    assert (names(bronze.last_in), bronze.awarded, bronze.certainty) == ("Cat Dan Eve", 5, "5 safe · 4 out")


@pytest.mark.parametrize(
    ("name", "last", "line"),
    [("Dan", "Dan", "Silver · 710, and by the jury"), ("Cat", "Cat", "Silver · 710"), ("Ivy", "Cat", "Silver · 710")],
)
def test_the_line_in_the_standings_takes_in_the_jury_s_winners_next_to_it(document, name, last, line):
    play(document, MEDALS)
    switch(document, scene="standings")
    decide(document, name, "silver")
    rows = {row.person.name: row for row in on_air_state(document.contest).content.standings.rows}
    assert (rows[last].line_below, rows[name].person.award) == (line, "Silver so far")


def test_a_guest_who_comes_first_is_below_no_line(document):
    contest = document.contest
    document.edit_contest(contest_edits.set_awards(replace(MEDALS, unofficial_awarded=True)))
    document.edit_contest(contest_edits.enqueue(contest, [Entrant("Gus", listed=Decimal(590), official=False)]))
    document.edit_contest(contest_edits.announce_queued(contest, contest.waiting))
    content = on_air_state(contest).content
    assert (content.latest.person.name, [tier.first_out for tier in content.tiers]) == ("Gus", [(), (), ()])


def test_after_final_the_last_contestant_leaves_every_output(document):
    play(document, MEDALS)
    switch(document, final=True)
    state = on_air_state(document.contest)
    assert (state_json(state)["latest"], texts_of(state)["latest_name.txt"]) == (None, "–")
