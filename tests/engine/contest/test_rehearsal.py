from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest

from gradeapp.engine.contest import ceremony, edits, record_edits
from gradeapp.engine.contest.awards import PRESETS, Awards, Mention, Tier
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.figures import Figure, sum_of
from gradeapp.engine.contest.rehearsal import end_rehearsal, start_rehearsal
from gradeapp.engine.contest.show import Rehearsal


@pytest.fixture
def contest():
    made = Contest()
    rows = [Entrant(name, listed=Decimal(at), listed_group=name[0]) for at, name in enumerate(["Ann", "Al", "Bo"])]
    made.apply(edits.enqueue(made, rows))
    made.apply(edits.announce_queued(made, [1]))
    return made


@pytest.mark.parametrize("kind", Rehearsal)
def test_it_leaves_no_trace(contest, kind):
    before = dict(contest.entrants), list(contest.events), contest.show
    contest.apply(start_rehearsal(contest, kind))
    contest.apply(edits.announce_queued(contest, contest.waiting))
    contest.apply(edits.announce(contest, Decimal(999), "test"))
    contest.apply(ceremony.forward(contest))
    contest.apply(edits.clear(contest))
    contest.apply(ContestEdit(show={"final": True, "scene": "ceremony"}))
    contest.apply(end_rehearsal(contest))
    assert (contest.entrants, contest.events, contest.show) == before
    assert (contest.before_rehearsal, contest.events_before_rehearsal) == ({}, ())


def test_the_set_up_and_the_order_outlast_it(contest):
    contest.apply(start_rehearsal(contest))
    contest.apply(edits.set_awards(PRESETS["ioi"]))
    contest.apply(ContestEdit(show={"title": "Final", "queue_seed": 7}))
    contest.apply(end_rehearsal(contest))
    assert (contest.common_awards, contest.show.title, contest.show.queue_seed) == (PRESETS["ioi"], "Final", 7)
    assert contest.order == [1]


def test_stand_ins_fit_the_rules_and_owe_nothing_to_the_real_scores(contest):
    contest.apply(edits.set_awards(Awards((Tier("gold", places=1),), parts=("Day 1", "Day 2", "Day 3"))))
    contest.apply(ContestEdit(show={"lowest": "0", "highest": "600"}))
    made_up = start_rehearsal(contest, chance=Random(1))
    contest.apply(edits.correct(contest, 2, Decimal(555)))
    assert replace(start_rehearsal(contest, chance=Random(1)), before_rehearsal={}) == replace(
        made_up, before_rehearsal={}
    )
    contest.apply(start_rehearsal(contest, chance=Random(1)))
    people = list(contest.entrants.values())
    assert [(each.name, each.group) for each in people] == [("Stand-in 1", 1), ("Stand-in 2", 1), ("Stand-in 3", 2)]
    assert all(0 <= each.listed == sum_of(each.figures, contest.awards.parts) <= 600 for each in people)
    assert not contest.announced_in_all_groups


def rehearsed(mention, real_winner):
    contest = Contest()
    contest.apply(edits.set_awards(replace(PRESETS["ioi"], parts=("Day 1", "Day 2"), mention=mention)))
    rows = [Entrant(f"Real {at}", figures=(Figure("Day 1", Decimal(at)),), official=at > 0) for at in range(45)]
    contest.apply(edits.enqueue(contest, rows))
    contest.apply(record_edits.give_prize(contest, [real_winner], "Youngest"))
    contest.apply(record_edits.give_award(contest, [real_winner], "Jury’s cup"))
    contest.apply(start_rehearsal(contest, chance=Random(3)))
    return contest


@pytest.mark.parametrize("mention", [Mention(), Mention(Decimal(250))])
def test_stand_ins_win_mentions_prizes_and_a_guest_s_medal_whoever_really_does(mention):
    contest = rehearsed(mention, real_winner=5)
    (results,) = ceremony.ceremony_results(contest)
    called = [winners.name for winners in results.in_ceremony_order()]
    assert called == ["Youngest", "Jury’s cup", "hm", "bronze", "silver", "gold"]
    assert sum(count.guests for count in results.counts) == 1
    assert contest.entrants == rehearsed(mention, real_winner=30).entrants
