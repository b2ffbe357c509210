from decimal import Decimal

import pytest

from gradeapp.engine.contest import edits
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.feed_edits import follow_feed
from gradeapp.engine.contest.matching import keys_for


def rows(*texts):
    """Each text is "name/id"."""
    return [Entrant(text.partition("/")[0], id=text.partition("/")[2]) for text in texts]


def contest_of(*texts):
    contest = Contest()
    contest.apply(edits.enqueue(contest, rows(*texts)))
    return contest


@pytest.mark.parametrize(
    ("held", "listed", "keys"),
    [
        (["/0007"], ["/7"], [1]),
        (["Kim Minji/7"], ["Minji Kim/7.0"], [1]),
        (["김 민지"], ["김민지"], [1]),
        (["ＡＮＮ/a1"], ["ann"], [1]),
        (["0007"], ["Ann/7"], [1]),
        (["Ann/7"], ["Ann/8"], [None]),
        (["Team 2"], ["Team 2.0"], [None]),
        (["/007", "/7"], ["/7", "/007"], [2, 1]),
        (["/7"], ["/007", "/7"], [None, 1]),
        (["Ann/07", "Bob/007"], ["Bob/7", "Ann/7"], [2, 1]),
        (["ann/1", "Ann/2"], ["Ann", "ann"], [2, 1]),
        (["Ann", "Ann"], ["ann", "ann", "ann"], [1, 2, None]),
    ],
)
def test_whom_a_row_means(held, listed, keys):
    assert keys_for(contest_of(*held).entrants, rows(*listed)) == keys


def test_someone_removed_is_matched_last():
    held = {1: Entrant("ann", withdrawn=True), 2: Entrant("Ann")}
    assert keys_for(held, rows("ann")) == [2]


@pytest.mark.parametrize(
    ("typed", "keys"),
    [("7", [2]), ("007", [1]), ("07", [1, 2]), ("12", [3]), ("12번", [3]), ("김민지", [3]), ("", []), ("70", [])],
)
def test_what_is_typed_prefers_an_exact_match(typed, keys):
    assert contest_of("Ann/007", "Bob/7", "김 민지/0012").named(typed) == keys


def test_a_slip_that_was_removed_does_not_hide_a_contestant():
    contest = Contest()
    contest.apply(edits.announce(contest, Decimal(1), "ann"))
    contest.apply(edits.withdraw(contest, [1]))
    contest.apply(edits.enqueue(contest, rows("Ann")))
    assert edits.still_to_come(contest, "ann") == [2]


def test_a_new_name_is_found_and_the_old_one_is_not():
    contest = contest_of("An")
    assert contest.named("an") == [1]
    contest.apply(edits.rename(contest, 1, "Ann"))
    assert (contest.named("an"), contest.named("ann")) == ([], [1])


def test_a_roster_a_list_and_a_feed_make_one_contestant():
    contest = contest_of("Ann/0007")
    contest.apply(edits.enqueue(contest, [Entrant("Ann", id="7", listed=Decimal(1))]))
    contest.apply(follow_feed(contest, [Entrant("Ann", id="07", listed=Decimal(2))]))
    assert [entrant.listed for entrant in contest.entrants.values()] == [2]


@pytest.mark.parametrize(
    ("held", "listed", "withdrawn"),
    [
        (["/007"], [], [True]),
        (["/007", "/7"], [], [False, True]),
        (["/007", "/07"], [], [False, False]),
        (["/007"], ["/007"], [False]),
    ],
)
def test_whom_a_feed_drops(held, listed, withdrawn):
    contest = contest_of(*held)
    edit = follow_feed(contest, rows(*listed), gone=["7"])
    if edit:
        contest.apply(edit)
    assert [entrant.withdrawn for entrant in contest.entrants.values()] == withdrawn
