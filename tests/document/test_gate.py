from decimal import Decimal

import pytest

from gradeapp.engine.contest import ceremony, edits
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.rehearsal import end_rehearsal, start_rehearsal
from gradeapp.engine.contest.show import Rehearsal
from gradeapp.errors import HeldError


def switch(document, **fields):
    document.edit_contest(ContestEdit(show=fields), undoable=False)


@pytest.fixture
def contest(document):
    switch(document, lowest="0", highest="600")
    rows = [Entrant("Ann", listed=Decimal(585)), Entrant("Bob", listed=Decimal(300)), Entrant("Cy", listed=Decimal(9))]
    document.edit_contest(edits.enqueue(document.contest, rows))
    document.edit_contest(edits.announce_queued(document.contest, [1]))
    return document.contest


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda contest: edits.correct(contest, 1, Decimal(5850)), "5850 is outside"),
        (lambda contest: edits.correct(contest, 2, Decimal(5850)), "5850 is outside"),
        (lambda contest: edits.announce(contest, Decimal(-1), "Bob"), "-1 is outside"),
        (lambda contest: edits.enqueue(contest, [Entrant("Dee", listed=Decimal(5000))]), "5000 is outside"),
        (lambda contest: edits.announce(contest, Decimal(300), "Bbo"), "Bbo is not among the 3"),
        (lambda contest: edits.announce(contest, Decimal(300)), "without a name"),
    ],
)
def test_a_doubtful_edit_waits_and_changes_nothing(document, contest, make, cause):
    before = dict(contest.entrants), list(contest.events)
    with pytest.raises(HeldError, match=cause):
        document.edit_contest(make(contest))
    assert (contest.entrants, contest.events) == before
    document.edit_contest(make(contest), confirmed=True)
    assert contest.entrants != before[0]


def test_a_stated_size_leaves_room_until_it_is_reached(document, contest):
    switch(document, field_size=4)
    document.edit_contest(edits.announce(contest, Decimal(1), "Dee"))
    with pytest.raises(HeldError, match="Eve is not among the 4"):
        document.edit_contest(edits.announce(contest, Decimal(1), "Eve"))


def test_after_final_every_change_waits_and_undo_too(document, contest):
    switch(document, final=True)
    with pytest.raises(HeldError, match="already final"):
        document.edit_contest(edits.rename(contest, 1, "Anne"))
    with pytest.raises(HeldError, match="already final"):
        document.step_contest(back=True)
    assert contest.announced == 1


def test_undo_does_not_bring_back_a_score_out_of_range(document, contest):
    document.edit_contest(edits.correct(contest, 1, Decimal(5850)), confirmed=True)
    document.edit_contest(edits.correct(contest, 1, Decimal(585)))
    with pytest.raises(HeldError, match="5850 is outside"):
        document.step_contest(back=True)


def test_undo_does_not_put_a_whole_show_back_on_air(document, contest):
    document.edit_contest(edits.announce_queued(contest, [2, 3]))
    document.edit_contest(edits.rewind(contest))
    with pytest.raises(HeldError, match="back on air"):
        document.step_contest(back=True)


def test_a_change_waits_once_the_ceremony_has_begun(document, contest):
    switch(document, scene="ceremony")
    document.edit_contest(edits.correct(contest, 2, Decimal(301)))
    document.edit_contest(ceremony.forward(contest), undoable=False)
    with pytest.raises(HeldError, match=r"ceremony has begun.*\nBob: No award → Award\nAnn: Award → No award"):
        document.edit_contest(edits.correct(contest, 2, Decimal(590)))
    with pytest.raises(HeldError, match=r"Correct a score\nNo award changes"):
        document.step_contest(back=True)


def test_undo_never_reaches_into_a_rehearsal_that_has_ended(document, contest):
    document.switch_rehearsal(start_rehearsal(contest, Rehearsal.REAL))
    document.edit_contest(edits.announce_queued(contest, [2]))
    document.switch_rehearsal(end_rehearsal(contest))
    for back in (True, True, False, False):
        document.step_contest(back=back)
        assert (contest.order, contest.show.rehearsal) == ([1], "")
