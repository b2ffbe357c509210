from decimal import Decimal

from gradeapp.engine.contest import edits as edits
from gradeapp.engine.contest.awards import PRESETS
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.events import Aired
from gradeapp.engine.contest.feed_edits import follow_feed


def announced(*scores):
    contest = Contest()
    for score in scores:
        contest.apply(edits.announce(contest, Decimal(score)))
    return contest


def listed(**scores):
    return [Entrant(name, name, Decimal(score)) for name, score in scores.items()]


def on_air(contest):
    return [(aired.entrant, aired.score, aired.official) for aired in contest.aired.values()]


def history(contest):
    return [step.lines[0].cutoff for step in contest.steps]


def queue(contest):
    return "".join(contest.entrants[key].name for key in reversed(contest.waiting))


def test_a_correction_is_a_new_event_and_the_history_stays():
    contest = announced(100, 300, 200)
    contest.apply(edits.correct(contest, 2, Decimal(50)))
    contest.apply(edits.withdraw(contest, [3]))
    assert history(contest) == [100, 300, 300, 200, 100]


def test_undoing_a_removal_restores_the_order():
    contest = announced(1, 2, 3)
    removal = edits.withdraw(contest, [2])
    undo = contest.inverse(removal)
    contest.apply(removal)
    contest.apply(undo)
    assert (contest.order, len(contest.steps)) == ([1, 2, 3], 3)


def test_unofficial_entrants_use_no_place():
    contest = announced(500, 400, 300)
    contest.apply(edits.set_official(contest, [1], False))
    assert (contest.announced, contest.lines[0].cutoff, contest.tier(1)) == (2, 400, None)
    contest.apply(edits.set_awards(PRESETS["ioi"]))
    assert (contest.tier(1), contest.tier(2), contest.lines[0].awarded) == (0, 0, 1)


def test_a_shuffled_queue_keeps_its_order_as_people_leave_and_return():
    contest = Contest()
    contest.apply(edits.enqueue(contest, listed(a=3, b=1, c=4, d=2, e=5)))
    contest.apply(ContestEdit(show={"queue_seed": 1}))
    shuffled = queue(contest)
    assert sorted(shuffled) == list("abcde") != list(shuffled)
    first = contest.waiting[-1:]
    contest.apply(edits.announce_queued(contest, first))
    assert queue(contest) == shuffled[1:]
    contest.apply(edits.return_to_queue(contest, first))
    assert (queue(contest), contest.announced) == (shuffled, 0)
    contest.apply(ContestEdit(show={"queue_seed": None}))
    contest.apply(edits.announce(contest, Decimal(4), "C"))
    assert (queue(contest), len(contest.entrants)) == ("abde", 5)


def test_starting_again_keeps_corrections_and_removals():
    contest = announced(7)
    contest.apply(edits.enqueue(contest, listed(a=600, b=200, c=300)))
    contest.apply(edits.announce_queued(contest, [2, 3]))
    contest.apply(edits.correct(contest, 3, Decimal(250)))
    contest.apply(edits.withdraw(contest, [2]))
    contest.apply(edits.rewind(contest))
    assert (history(contest), queue(contest), contest.entrants[3].listed, 1 in contest.entrants) == (
        [],
        "bc",
        250,
        False,
    )


def test_scores_loaded_after_a_roster_go_to_its_contestants():
    contest = Contest()
    contest.apply(edits.enqueue(contest, [Entrant("a"), Entrant("b")]))
    contest.apply(edits.set_official(contest, [2], False))
    contest.apply(edits.enqueue(contest, listed(c=3, b=2, a=1)))
    assert (queue(contest), contest.count_to_come, contest.field_size) == ("abc", 3, 2)


def test_a_typed_id_announces_its_owner():
    contest = Contest()
    contest.apply(edits.enqueue(contest, [Entrant("Ann", "s2024001", Decimal(1))]))
    contest.apply(edits.announce(contest, Decimal(100), "S2024001"))
    assert (on_air(contest), contest.entrants[1].name, len(contest.entrants)) == (
        [(1, 100, True)],
        "Ann",
        1,
    )


def test_the_field_is_the_lists_until_someone_else_comes_or_a_size_is_stated():
    contest = Contest()
    contest.apply(edits.enqueue(contest, [*listed(a=1, b=2), Entrant("blank"), Entrant("guest", official=False)]))
    sizes = [contest.field_size]
    for edit in (
        lambda: edits.set_official(contest, [4], True),
        lambda: edits.withdraw(contest, [1]),
        lambda: edits.announce(contest, Decimal(9), "blank"),
        lambda: edits.announce(contest, Decimal(9), "late"),
        lambda: ContestEdit(show={"field_size": 6}),
        lambda: edits.enqueue(contest, listed(c=3, d=4)),
        lambda: edits.enqueue(contest, listed(e=5)),
    ):
        contest.apply(edit())
        sizes.append(contest.field_size)
    assert sizes == [3, 4, 3, 3, None, 6, 6, None]


def test_a_feed_queues_then_corrects_and_leaves_the_operators_changes():
    contest = Contest()
    contest.apply(follow_feed(contest, listed(a=1, b=2, c=3)))
    assert (queue(contest), contest.announced) == ("abc", 0)
    contest.apply(ContestEdit(show={"feed_on_air": True}))
    contest.apply(follow_feed(contest, listed(a=1, b=2, c=3)))
    contest.apply(edits.correct(contest, 1, Decimal(9)))
    contest.apply(edits.set_official(contest, [2], False))
    contest.apply(edits.withdraw(contest, [3]))
    assert follow_feed(contest, listed(a=1, b=2, c=3)) is None
    contest.apply(follow_feed(contest, listed(a=1, b=7, c=8)))
    assert on_air(contest) == [(1, 9, True), (2, 7, False)]
    contest.apply(follow_feed(contest, listed(b=7, c=8), gone=["a"]))
    assert list(contest.aired) == [2]


def test_nothing_is_certain_while_a_feed_runs_or_the_field_is_too_small():
    contest = announced(1, 2, 3)
    for show, known in (({"field_size": 5}, True), ({"feed": "x"}, False), ({"feed": "", "field_size": 2}, False)):
        contest.apply(ContestEdit(show=show))
        assert bool(contest.outlooks()) is known


def test_someone_typed_in_never_joins_the_queue():
    contest = announced(1)
    contest.apply(edits.correct(contest, 1, Decimal(2)))
    contest.apply(ContestEdit(drop=2))
    assert (contest.order, contest.to_come) == ([], [])


def test_starting_again_is_not_final_and_clearing_forgets_the_fields_size_and_feed():
    contest = announced(1)
    contest.apply(ContestEdit(show={"final": True, "field_size": 5, "feed": "judge.csv"}))
    contest.apply(edits.rewind(contest))
    assert (contest.show.final, contest.show.field_size) == (False, 5)
    contest.apply(edits.clear(contest))
    assert (contest.show.field_size, contest.show.feed) == (None, "")


def test_a_score_below_the_range_shows_that_it_bounds_nothing():
    contest = announced(10, 50)
    contest.apply(ContestEdit(show={"field_size": 5, "lowest": "10"}))
    assert contest.outlooks()[0].lowest == 10
    contest.apply(edits.correct(contest, 1, Decimal(9)))
    assert contest.outlooks()[0].lowest is None


def test_the_ranking_puts_the_first_entered_of_a_tie_first():
    ranking = announced(5, 9, 5, 1).ranking
    assert [ranking.best(place) for place in range(4)] == [2, 1, 3, 4]
    five = (Decimal(5),)
    assert (ranking.place_of(Aired(3, Decimal(5))), ranking.reaching(five), ranking.rank(five)) == (2, 3, 2)
