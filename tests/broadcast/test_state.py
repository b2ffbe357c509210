from decimal import Decimal

from gradeapp.broadcast.airing import on_air_state
from gradeapp.broadcast.state_json import state_json, vmix_json
from gradeapp.broadcast.text_files import texts_of
from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.contest_edit import ContestEdit
from tests.support.shows import MEDALS, TOP_FOUR, announce, play, play_a_mention


def names(people):
    return " ".join(person.name for person in people)


def test_those_either_side_of_each_line(document):
    play(document, MEDALS)
    tiers = on_air_state(document.contest).tiers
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
    assert names(state.tiers[0].last_in) == "Cat Dan Eve"
    assert names(state.tiers[0].first_out) == "Gus Hal Ivy"
    assert (state.latest.person.rank, state.latest.place, state.latest.award) == (None, "Unofficial", "")


def test_the_latest_score_after_a_correction_and_a_removal(document):
    play(document, MEDALS)
    (gus,) = document.contest.named("Gus")
    document.edit_contest(contest_edits.correct(document.contest, gus, Decimal(950)))
    latest = on_air_state(document.contest).latest
    assert (latest.person.name, latest.person.score, latest.kind, latest.award) == ("Gus", 950, "Corrected", "Gold")
    document.edit_contest(contest_edits.withdraw(document.contest, [gus]))
    latest = on_air_state(document.contest).latest
    assert (latest.person.name, latest.kind) == ("Bob", "Announced")


def test_final_cutoffs_have_no_movement_and_no_outlook(document):
    play(document, MEDALS)
    document.edit_contest(ContestEdit(show={"field_size": 10}))
    silver = on_air_state(document.contest).tiers[1]
    assert (silver.moved, silver.final_range) == ("▲ 100", "Final cutoff: 710 to 810.5")
    assert silver.certainty == "2 safe · 6 out"
    document.edit_contest(ContestEdit(show={"final": True}))
    silver = on_air_state(document.contest).tiers[1]
    assert (silver.moved, silver.final_range, silver.certainty) == ("", "", "")


def test_the_published_keys_and_file_names(document):
    announce(document, "Ann", "90.50")
    announce(document, "Bob", 80)
    state = on_air_state(document.contest)
    ann = {"name": "Ann", "school": "", "score": "90.5", "rank": 1, "tier": 0, "official": True}
    bob = {"name": "Bob", "school": "", "score": "80", "rank": 2, "tier": None, "official": True}
    tier = {"name": "award", "cutoff": "90.5", "planned": 1, "awarded": 1, "label": "Cutoff score", "moved": ""}
    wording = {"counts": "1 planned · 1 awarded", "range": "", "certainty": ""}
    show = {"title": "", "group": "", "status": "Provisional", "announced": 2, "progress": "2 announced"}
    assert state_json(state) == {
        **show,
        "tiers": [{**tier, **wording, "last_in": [ann], "first_out": [bob]}],
        "colour": "#3b6ff0",
        "logo": "",
        "final": False,
        "holding": False,
        "rehearsal": False,
        "field_size": None,
        "latest": {**bob, "kind": "Announced", "place": "Rank 2", "award": "", "verdict": ""},
        "history": [[1, "90.5"], [2, "90.5"]],
        "language": "en",
        "words": {
            "holding": "Please stand by",
            "waiting": "Waiting for the first score",
            "history": "Cutoff over time",
        },
    }
    latest = {"latest_name": "Bob", "latest_score": "80", "latest_place": "Rank 2"}
    assert vmix_json(state) == [{**tier, **show, **latest, "latest_school": "", "latest_award": ""}]
    assert texts_of(state) == {
        "title.txt": "–",
        "status.txt": "Provisional",
        "announced.txt": "2",
        "progress.txt": "2 announced",
        "latest_name.txt": "Bob",
        "latest_score.txt": "80",
        "latest_place.txt": "Rank 2",
        "latest_school.txt": "–",
        "latest_award.txt": "–",
        "group.txt": "–",
        "cutoff.txt": "90.5",
        "planned.txt": "1",
        "awarded.txt": "1",
    }


def test_the_school_and_the_group_reach_every_output(document):
    play_a_mention(document)
    state = on_air_state(document.contest)
    assert (state_json(state)["group"], state_json(state)["latest"]["school"]) == ("Junior", "South School")
    assert (vmix_json(state)[0]["group"], vmix_json(state)[0]["latest_school"]) == ("Junior", "South School")
    assert (texts_of(state)["group.txt"], texts_of(state)["latest_award.txt"]) == ("Junior", "Honourable mention")


def test_planned_and_awarded_are_told_apart_in_every_output(document):
    play(document, TOP_FOUR)
    state = on_air_state(document.contest)
    for tier in (state_json(state)["tiers"][0], vmix_json(state)[0]):
        assert (tier["planned"], tier["awarded"]) == (4, 5)
    assert (texts_of(state)["planned.txt"], texts_of(state)["awarded.txt"]) == ("4", "5")
