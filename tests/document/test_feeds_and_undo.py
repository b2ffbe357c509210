"""An operator, a feed, rehearsals and undo, all at work on one contest."""

import random
from decimal import Decimal

import pytest

from gradeapp.document.document import Document
from gradeapp.engine.contest import edits as edits
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.feed_edits import follow_feed
from gradeapp.engine.contest.rehearsal import end_rehearsal, start_rehearsal
from gradeapp.engine.contest.show import Rehearsal


class Desk:
    def __init__(self, path):
        self.document = Document.create(path)
        self.connect(on_air=True)

    @property
    def contest(self):
        return self.document.contest

    def connect(self, on_air):
        self.document.edit_contest(ContestEdit(show={"feed": "judge.csv", "feed_on_air": on_air}), undoable=False)

    def hear(self, *entrants, gone=(), **scores):
        listed = [*entrants, *(Entrant(name.title(), name, Decimal(score)) for name, score in scores.items())]
        if edit := follow_feed(self.contest, listed, gone):
            self.document.edit_contest(edit, undoable=False, confirmed=True)

    def do(self, make, *arguments):
        self.document.edit_contest(make(self.contest, *arguments), confirmed=True)

    def switch_rehearsal(self):
        if self.contest.show.rehearsal:
            self.document.switch_rehearsal(end_rehearsal(self.contest))
        else:
            self.document.switch_rehearsal(start_rehearsal(self.contest, Rehearsal.REAL))

    def undo(self):
        self.document.step_contest(back=True, confirmed=True)

    def reopen(self):
        self.document.close()
        self.document = Document(self.document.path)

    @property
    def air(self):
        return [(self.contest.entrants[key].name, self.contest.aired[key].score) for key in self.contest.order]


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path / "contest.gradeapp")
    yield desk
    desk.document.close()


def test_a_correction_in_the_queue_stands_until_the_feed_changes_that_score(desk):
    desk.connect(on_air=False)
    desk.hear(ann=100)
    desk.do(edits.correct, 1, Decimal(300))
    desk.reopen()
    desk.hear(ann=100)
    desk.do(edits.announce_queued, [1])
    desk.hear(ann=100)
    assert desk.air == [("Ann", 300)]
    desk.hear(ann=120)
    assert desk.air == [("Ann", 120)]


@pytest.mark.parametrize(
    "edit", [(edits.correct, 1, Decimal(110)), (edits.set_official, [1], False), (edits.withdraw, [1])]
)
def test_undo_keeps_a_later_rejudge(desk, edit):
    desk.hear(ann=100)
    desk.do(*edit)
    desk.hear(ann=500)
    desk.undo()
    assert (desk.air, desk.contest.announced) == ([("Ann", 500)], 1)


def test_a_rejudge_outlasts_a_rehearsal_and_a_crash_in_it(desk):
    desk.hear(ann=100, bob=200)
    desk.switch_rehearsal()
    desk.do(edits.correct, 2, Decimal(999))
    desk.hear(ann=500, bob=200)
    desk.reopen()
    desk.switch_rehearsal()
    desk.hear(ann=500, bob=200)
    assert desk.air == [("Ann", 500), ("Bob", 200)]


def test_someone_typed_in_and_then_fed_is_one_contestant(desk):
    desk.do(edits.announce, Decimal(500), "ann")
    desk.hear(ann=500, bob=200)
    desk.undo()
    assert desk.air == [("Ann", 500), ("Bob", 200)]


def test_a_feed_with_no_ids_follows_someone_whom_the_operator_renamed(desk):
    desk.hear(Entrant("An", listed=Decimal(1)))
    desk.do(edits.rename, 1, "Ann")
    desk.hear(Entrant("An", listed=Decimal(2)))
    assert desk.air == [("Ann", 2)]


def test_a_feed_changes_names_and_guests_and_a_blank_takes_no_score_away(desk):
    desk.hear(Entrant("An", "a", Decimal(1), official=False), Entrant("Cy", "c"))
    desk.hear(Entrant("Ann", "a"), Entrant("Cy", "c"))
    assert (desk.air, desk.contest.announced, desk.contest.to_come) == ([("Ann", 1)], 1, [2])


def test_someone_dropped_by_a_feed_can_come_back(desk):
    desk.hear(ann=1)
    desk.hear(gone=["ann"])
    assert (desk.air, desk.contest.to_come) == ([], [])
    desk.hear(ann=1)
    assert desk.air == [("Ann", 1)]


def people(*names, ids=False):
    return [Entrant(name, f"c{at}" * ids, Decimal(at)) for at, name in enumerate(names, 1)]


@pytest.mark.parametrize("ids", [(False, False), (False, True), (True, False), (True, True)])
def test_a_feed_takes_over_a_list_and_the_operators_changes_stand(desk, ids):
    names = "Kim", "Kim", "Lee", "Cy"
    desk.do(edits.enqueue, people(*names, ids=ids[0]))
    desk.do(edits.correct, 1, Decimal(300))
    desk.do(edits.rename, 3, "Leigh")
    desk.do(edits.withdraw, [4])
    for with_ids in (ids[1], not ids[1], ids[1]):
        desk.hear(*people(*names, ids=with_ids))
        assert desk.air == [("Kim", 300), ("Kim", 2), ("Leigh", 3)]


@pytest.mark.parametrize("removal", [(edits.withdraw, [1]), (edits.rewind,)])
def test_undo_does_not_bring_back_someone_whom_the_feed_has_brought(desk, removal):
    desk.do(edits.announce, Decimal(7), "Kim")
    desk.do(*removal)
    desk.hear(kim=8)
    desk.undo()
    assert desk.air == [("Kim", 8)]


def test_a_rehearsals_own_feed_goes_with_it(desk):
    desk.switch_rehearsal()
    desk.hear(dummy=600)
    desk.document.edit_contest(ContestEdit(show={"feed": "real.csv"}), undoable=False)
    desk.switch_rehearsal()
    desk.hear(ann=1)
    assert [entrant.name for entrant in desk.contest.entrants.values()] == ["Ann"]


@pytest.mark.parametrize("seed", range(6))
def test_no_run_of_edits_loses_a_rejudge_or_counts_anyone_twice(desk, seed):
    """The feed's scores only rise, and the operator's are negative, so an old one can be told on sight."""
    chance, latest = random.Random(seed), {}
    for step in range(300):
        contest, key = desk.contest, chance.choice([*desk.contest.entrants, None])
        moves = [(edits.rewind,), (edits.announce, Decimal(-1), chance.choice(["", "A", "B"]))]
        if key:
            moves += [(edits.correct, key, Decimal(-2)), (edits.withdraw, [key]), (edits.set_official, [key], False)]
        moves += [(edits.announce_queued, contest.waiting[-1:])] * 3
        kind = chance.random()
        if kind < 0.25:
            latest[chance.choice("abcdef")] = step
            desk.connect(on_air=chance.random() < 0.5)
            desk.hear(**latest)
        elif kind < 0.55:
            desk.document.step_contest(back=chance.random() < 0.65, confirmed=True)
        elif kind < 0.57:
            desk.reopen()
            assert (desk.contest.entrants, desk.contest.aired) == (contest.entrants, contest.aired)
            assert (desk.contest.before_rehearsal, desk.contest.lines) == (contest.before_rehearsal, contest.lines)
        elif kind < 0.62:
            desk.switch_rehearsal()
            desk.hear(**latest)
        else:
            desk.do(*chance.choice(moves))
        contest = desk.contest
        fed = [entrant for entrant in contest.entrants.values() if entrant.fed]
        assert sorted(entrant.id for entrant in fed) == sorted(latest)
        assert all(entrant.listed in (latest[entrant.id], -1, -2) for entrant in fed)
        for key, aired in contest.aired.items():
            assert contest.entrants[key].aired_as(key, aired.score) == aired
        scored = {key for key, own in contest.entrants.items() if own.listed is not None and not own.withdrawn}
        assert set(contest.waiting) == scored - contest.aired.keys()
