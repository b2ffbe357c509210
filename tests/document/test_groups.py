"""Groups against brute force, through corrections, moves, feeds, rehearsals, undo and reopening."""

import math
import random
from contextlib import closing
from decimal import Decimal
from fractions import Fraction

import pytest

from gradeapp.document.document import Document
from gradeapp.engine.contest import edits, group_edits
from gradeapp.engine.contest.awards import PRESETS, Awards, Rounding, Tier
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.feed_edits import follow_feed
from gradeapp.engine.contest.group import FIRST_GROUP, Group
from tests.support.groups import add_group, remove_group
from tests.support.shows import rehearsal_switched

AWARDS = [PRESETS["ioi"], Awards.at_rate(Fraction(1, 2)), Awards((Tier("cup", places=2),))]


def brute_cutoff(tier, best_first):
    if not best_first:
        return None
    if tier.places:
        places = min(tier.places, len(best_first))
    elif tier.rounding is Rounding.AT_LEAST:
        places = math.ceil(tier.share * len(best_first))
    else:
        places = max(1, math.floor(tier.share * len(best_first)))
    return best_first[places - 1]


def check_group(contest, group):
    standings = contest.standings[group]
    awards = contest.groups[group].awards(contest.common_awards)
    official = sorted((aired.score for aired in standings.aired.values() if aired.official), reverse=True)
    cutoffs = {tier.name: brute_cutoff(tier, official) for tier in awards.tiers}
    assert {line.name: line.cutoff for line in standings.lines} == cutoffs
    assert standings.announced == len(official)
    assert sorted(standings.order) == sorted(standings.aired)
    for key, aired in standings.aired.items():
        assert contest.entrants[key].aired_as(key, aired.score) == aired
        assert aired.group == group
        reached = [name for name, cutoff in cutoffs.items() if cutoff is not None and aired.score >= cutoff]
        may_win = aired.official or awards.unofficial_awarded
        assert contest.award(key) == (reached[0] if reached and may_win else None)
        rank = 1 + sum(score > aired.score for score in official)
        assert contest.rank(key) == (rank if aired.official else None)


def check(contest):
    for group in contest.groups:
        check_group(contest, group)
    assert {entrant.group for entrant in contest.entrants.values()} <= contest.groups.keys()
    members = {key: entrant for key, entrant in contest.entrants.items() if entrant.group == contest.shown.group}
    scored = {key for key, entrant in members.items() if entrant.listed is not None and not entrant.withdrawn}
    assert set(contest.waiting) == scored - contest.aired.keys()


def state_of(contest):
    standings = {key: (dict(own.aired), list(own.order), list(own.steps)) for key, own in contest.standings.items()}
    return dict(contest.entrants), dict(contest.groups), contest.common_awards, contest.show, standings


def any_edit(contest, chance, step):
    score = Decimal(chance.randrange(1, 13))
    group = chance.choice(list(contest.groups))
    new_group = Group(f"group {step}", tiers=chance.choice([None, None, *(awards.tiers for awards in AWARDS)]))
    moves = [
        (6, edits.announce, score),
        (4, edits.enqueue, [Entrant(listed=score, group=group)]),
        (3, edits.announce_queued, contest.waiting[-1:]),
        (1.5, add_group, new_group),
        (1, group_edits.change_group, group, new_group),
        (1, lambda contest: edits.set_awards(chance.choice(AWARDS))),
        (2, lambda contest: ContestEdit(show={"group": group})),
        (0.2, edits.rewind),
        (0.1, edits.clear),
    ]
    if group != FIRST_GROUP:
        moves.append((1.5, remove_group, group))
    if contest.entrants:
        key = chance.choice(sorted(contest.entrants))
        moves.append((4, group_edits.move_to_group, [key], group))
        moves.append((3, edits.correct, key, score))
        moves.append((1, edits.set_official, [key], chance.random() < 0.5))
        moves.append((1, edits.withdraw, [key]))
    ((_weight, make, *arguments),) = chance.choices(moves, [move[0] for move in moves])
    return make(contest, *arguments)


def hear_a_score(document, chance):
    document.edit_contest(ContestEdit(show={"feed": "judge.csv", "feed_on_air": True}), undoable=False)
    group = chance.choice(list(document.contest.groups))
    row = Entrant(id=chance.choice("abcdef"), listed=Decimal(chance.randrange(1, 13)), group=group)
    document.edit_contest(follow_feed(document.contest, [row]) or ContestEdit(), undoable=False, confirmed=True)


@pytest.mark.parametrize("seed", range(6))
def test_groups_agree_with_brute_force(tmp_path, seed):
    chance = random.Random(seed)
    document = Document.create(tmp_path / "0.gradeapp")
    for step in range(1, 150):
        before = state_of(document.contest)
        kind = chance.random()
        if kind < 0.02:
            if chance.random() < 0.5:
                document.save_as(tmp_path / f"{step}.gradeapp")
            document.close()
            document = Document(document.path)
            assert state_of(document.contest) == before
        elif kind < 0.04:
            document.switch_rehearsal(rehearsal_switched(document.contest, chance))
        elif kind < 0.12 and seed % 2:
            hear_a_score(document, chance)
        elif kind < 0.3:
            document.step_contest(back=chance.random() < 0.7, confirmed=True)
        else:
            document.edit_contest(any_edit(document.contest, chance, step), confirmed=True)
            if kind > 0.8:
                after = state_of(document.contest)
                document.step_contest(back=True, confirmed=True)
                assert state_of(document.contest) == before
                document.step_contest(back=False, confirmed=True)
                assert state_of(document.contest) == after
        check(document.contest)
    document.close()


def test_undo_keeps_a_group_that_a_feed_has_put_someone_in(tmp_path):
    with closing(Document.create(tmp_path / "a.gradeapp")) as document:
        contest = document.contest
        document.edit_contest(add_group(contest, Group("Junior")))
        document.edit_contest(add_group(contest, Group("Senior")))
        document.edit_contest(follow_feed(contest, [Entrant("Ann", group=2)]), undoable=False)
        document.step_contest(back=True, confirmed=True)
        document.step_contest(back=True, confirmed=True)
        assert [group.name for group in contest.groups.values()] == ["", "Junior"]
