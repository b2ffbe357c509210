from decimal import Decimal

import pytest

from gradeapp.engine.contest import edits, group_edits
from gradeapp.engine.contest.awards import DEFAULT_AWARDS, PRESETS
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.group import FIRST_GROUP, Group
from gradeapp.engine.contest.rehearsal import end_rehearsal, start_rehearsal
from gradeapp.errors import InputError
from tests.support.groups import add_group, remove_group

JUNIOR = Group("Junior", tiers=PRESETS["ioi"].tiers)


@pytest.fixture
def contest():
    """Ann and Bob are in the first group, and Cy in Junior. Ann is on air."""
    contest = Contest()
    contest.apply(add_group(contest, JUNIOR))
    rows = [Entrant("Ann", listed=Decimal(5)), Entrant("Bob"), Entrant("Cy", listed=Decimal(3), group=2)]
    contest.apply(edits.enqueue(contest, rows))
    contest.apply(edits.announce_queued(contest, [1]))
    return contest


def test_the_contest_answers_for_the_group_that_is_shown(contest):
    assert (contest.awards, contest.order, contest.to_come, contest.field_size) == (DEFAULT_AWARDS, [1], [2], 2)
    contest.apply(ContestEdit(show={"group": 2}))
    assert (contest.awards.tiers, contest.order, contest.to_come, contest.field_size) == (JUNIOR.tiers, [], [3], 1)
    contest.apply(edits.announce(contest, Decimal(9), "Dee"))
    assert (contest.order, contest.announced, contest.announced_in_all_groups) == ([4], 1, 2)


def test_a_score_moves_with_its_owner_and_the_history_stays(contest):
    contest.apply(group_edits.move_to_group(contest, [1], 2))
    assert [step.lines[0].cutoff for step in contest.steps] == [5, None]
    assert (contest.on_air(1).score, contest.award(1)) == (5, "gold")
    contest.apply(remove_group(contest, 2))
    assert (list(contest.groups), contest.award(1), contest.waiting) == ([FIRST_GROUP], "award", [3])


@pytest.mark.parametrize(("stated", "size"), [(2, None), (3, 2), (4, None)])
def test_a_stated_size_tells_a_groups_only_when_everyone_is_there(contest, stated, size):
    contest.apply(ContestEdit(show={"field_size": stated}))
    assert (contest.field_size, contest.exceeds_stated_size) == (size, stated == 2)


@pytest.mark.parametrize("start_again", [edits.rewind, edits.clear])
def test_starting_again_keeps_the_groups_and_the_awards(contest, start_again):
    contest.apply(edits.set_awards(PRESETS["ioi-2021"]))
    contest.apply(start_again(contest))
    assert (contest.groups[2], contest.awards, contest.aired) == (JUNIOR, PRESETS["ioi-2021"], {})


def test_groups_alone_are_work_worth_keeping():
    contest = Contest()
    assert not contest.is_set_up
    contest.apply(add_group(contest, Group("Junior")))
    assert contest.is_set_up


def test_names_are_distinct_and_the_first_group_stays(contest):
    with pytest.raises(InputError, match="a name of its own"):
        add_group(contest, Group("junior "))
    with pytest.raises(InputError, match="cannot be removed"):
        remove_group(contest, FIRST_GROUP)


def test_a_group_removed_in_a_rehearsal_leaves_nobody_without_one(contest):
    contest.apply(edits.announce_queued(contest, [3]))
    contest.apply(start_rehearsal(contest))
    contest.apply(remove_group(contest, 2))
    contest.apply(end_rehearsal(contest))
    assert (contest.entrants[3].group, contest.order, list(contest.groups)) == (FIRST_GROUP, [1, 3], [FIRST_GROUP])


def test_a_new_group_is_not_shown_because_a_removed_one_was(contest):
    contest.apply(ContestEdit(show={"group": 2}))
    contest.apply(remove_group(contest, 2))
    contest.apply(add_group(contest, Group("Senior")))
    assert contest.shown.group == FIRST_GROUP
