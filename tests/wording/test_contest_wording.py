from decimal import Decimal

import pytest

from gradeapp.engine.contest import edits
from gradeapp.engine.contest.awards import Awards, Tier
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.wording import contests
from gradeapp.wording.doubts import queued_doubts, range_warning, typed_doubts


def announced(*scores, **show):
    contest = Contest()
    contest.apply(ContestEdit(show=show))
    for score in scores:
        contest.apply(edits.announce(contest, Decimal(score)))
    return contest


def queued(*entrants):
    contest = Contest()
    contest.apply(edits.enqueue(contest, [entrant._replace(listed=Decimal(5)) for entrant in entrants]))
    return contest


def test_the_ends_of_the_range_are_in_it():
    contest = announced(lowest="0", highest="600")
    assert [bool(range_warning(contest, Decimal(score))) for score in (-1, 0, 600, 601)] == [True, False, False, True]


def test_what_is_typed_is_doubted_however_the_id_is_written():
    contest = queued(Entrant("Ann", id="0007"), Entrant("Bo"))
    assert typed_doubts(contest, "7", Decimal(5)) == []
    assert typed_doubts(contest, "7", Decimal(6)) == ["Ann is in the queue with 5."]
    contest.apply(edits.announce(contest, Decimal(5), "7"))
    assert typed_doubts(contest, "07", Decimal(5)) == ["07 has already been announced, with 5."]


@pytest.mark.parametrize("first_is_on_air", [False, True])
@pytest.mark.parametrize(
    ("first", "second", "doubts"),
    [
        (Entrant("Kim Minji", id="0007"), Entrant("kimminji", id="7"), 1),
        (Entrant(id="0007"), Entrant(id="7"), 1),
        (Entrant("Ann"), Entrant("Ann", id="7"), 1),
        (Entrant("Ann", id="7"), Entrant("Ann"), 1),
        (Entrant("Ann", id="7"), Entrant("Ann", id="8"), 0),
        (Entrant(), Entrant(), 0),
    ],
)
def test_someone_queued_twice_is_doubted(first, second, doubts, first_is_on_air):
    contest = queued(first, second)
    scores = {1: Decimal(5), 2: Decimal(5)}
    if first_is_on_air:
        contest.apply(edits.announce_queued(contest, [1]))
        del scores[1]
    assert len(queued_doubts(contest, scores)) == doubts


def test_movement():
    contest = announced(10)
    assert contests.movement(contest, 0) == ""
    contest.apply(edits.announce(contest, Decimal(15)))
    assert contests.movement(contest, 0) == "▲ 5"
    contest.apply(edits.correct(contest, 2, Decimal("12.5")))
    assert contests.movement(contest, 0) == "▼ 2.5"
    assert [contests.event_kind(step) for step in contest.steps] == ["Announced", "Announced", "Corrected"]


def test_verdicts():
    contest = announced(40, 30, 20, 10, field_size=5)
    contest.apply(edits.set_awards(Awards((Tier("gold", places=1), Tier("silver", places=3)))))
    assert [contests.verdict(contest, key) for key in contest.order] == ["Silver is safe", "Safe", "", "Out"]
    assert contests.range_text(contest.outlooks()[0]) == "Final cutoff: 40 at least"
    assert contests.range_text(contest.outlooks()[1]) == "Final cutoff: 20 to 30"


@pytest.mark.parametrize(("score", "highest"), [(100, 100), (101, None)])
def test_a_score_outside_the_range_shows_that_it_bounds_nothing(score, highest):
    assert announced(5, score, field_size=5, highest="100").outlooks()[0].highest == highest


def test_those_never_announced_are_named_from_the_front_of_the_queue():
    assert contests.never_announced(queued(*map(Entrant, "abcde"))) == "Never announced (5): a, b, c, d, e"
    assert contests.never_announced(queued(*map(Entrant, "abcdef"))) == "Never announced (6): a, b, c, d, e, …"
    assert "has 2 more" in contests.never_announced(announced(1, field_size=3))
    assert contests.never_announced(announced(1, field_size=1)) == ""
