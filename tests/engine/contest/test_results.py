from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest

from gradeapp.engine.contest import edits, record_edits, set_up
from gradeapp.engine.contest.awards import PRESETS, Awards, Mention, Rounding, Tier, parse_tier
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.counts import tier_counts
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.figures import Figure
from gradeapp.engine.contest.jury import TieAcross, line_help
from gradeapp.engine.contest.merit import TieBreak
from gradeapp.engine.contest.results import final_results
from gradeapp.engine.contest.review import review_addition, review_part, review_rejudge
from gradeapp.errors import InputError
from gradeapp.wording.contests import certainty_text

TOP_TWO = Awards((Tier("gold", places=1), Tier("silver", places=2)))


def row(name, score, **more):
    return Entrant(name, listed=None if score is None else Decimal(score), **more)


def rows(**scores):
    return [row(name, score) for name, score in scores.items()]


def listed(entrants, awards=TOP_TWO):
    contest = Contest()
    contest.apply(set_up.set_rules(contest, awards))
    contest.apply(edits.enqueue(contest, entrants))
    return contest


def table(contest):
    placings = [placing for group in final_results(contest) for placing in group.placings]
    return [(placing.entrant.name, placing.score, placing.award) for placing in placings]


def names(differences):
    return [difference.placing.entrant.name for difference in differences]


def test_a_lower_tier_never_shows_a_cutoff_above_a_higher_one():
    contest = listed([row("", score) for score in (600, *[300] * 6, 100)], PRESETS["ioi-2021"])
    contest.apply(replace(edits.announce_queued(contest, range(1, 9)), show={"field_size": 12}))
    assert [(line.cutoff, line.awarded) for line in tier_counts(contest)] == [(600, 1), (300, 6), (300, 0)]
    assert certainty_text(contest, contest.outlooks()[2]).endswith("1 out")


def test_the_results_need_nothing_on_air_and_put_nothing_there():
    contest = listed(rows(a=1, b=3, c=None, d=2))
    assert table(contest) == [("b", 3, "gold"), ("d", 2, "silver"), ("a", 1, None), ("c", None, None)]
    assert not contest.aired


def test_the_jury_changes_nobody_else_unless_it_disqualifies():
    contest = listed(rows(a=3, b=2, c=1))
    contest.apply(record_edits.give_award(contest, [1], ""))
    assert table(contest) == [("a", 3, None), ("b", 2, "silver"), ("c", 1, None)]
    contest.apply(record_edits.disqualify(contest, [1]))
    assert table(contest) == [("b", 2, "gold"), ("c", 1, "silver"), ("a", 3, None)]


def test_someone_typed_in_keeps_their_score_through_a_disqualification():
    contest = listed([])
    contest.apply(edits.announce(contest, Decimal(7), "a"))
    contest.apply(record_edits.disqualify(contest, [1]))
    contest.apply(record_edits.disqualify(contest, [1], False))
    assert (table(contest), contest.waiting) == ([("a", 7, "gold")], [1])


def test_a_rejudge_does_not_bring_back_someone_disqualified():
    contest = listed(rows(a=3, b=2))
    contest.apply(record_edits.disqualify(contest, [1]))
    contest.apply(review_rejudge(contest, rows(a=9, b=2), remove_missing=True).edit)
    assert table(contest)[0] == ("b", 2, "gold")


def test_the_ceremony_goes_from_prizes_and_mentions_up_to_the_champion():
    contest = listed(rows(a=9, b=8, c=8, d=7, e=1), replace(TOP_TWO, mention=Mention(Decimal(7))))
    contest.apply(record_edits.give_prize(contest, [5], "Youngest"))
    (group,) = final_results(contest)
    order = [(each.name, [placing.entrant.name for placing in each.placings]) for each in group.in_ceremony_order()]
    assert order == [("Youngest", ["e"]), ("hm", ["d"]), ("silver", ["c", "b"]), ("gold", ["a"])]


def test_the_jury_sees_the_scores_either_side_and_the_tie_across():
    (group,) = final_results(listed(rows(a=9, b=8, c=8, d=5)))
    gold, silver = line_help(group)
    assert gold.tie is None
    assert silver.tie == TieAcross(score=8, first_place=2, last_place=3, planned=2, is_awarded=True)
    assert [(line.score, line.awarded, line.share, line.is_inside) for line in silver.lines] == [
        (9, 0, Fraction(1, 4), True),
        (8, 2, Fraction(3, 4), True),
        (5, 3, Fraction(1), False),
    ]


def test_a_rejudge_shows_what_it_would_change_and_changes_nothing_yet():
    contest = listed(rows(a=5, b=4, c=3, gone=1))
    review = review_rejudge(contest, rows(a=5, b=4, c=6, late=2), remove_missing=True)
    assert (names(review.changed), names(review.new), names(review.missing)) == (["c"], ["late"], ["gone"])
    assert names(review.award_changes) == ["c", "a", "b"]
    assert table(contest)[0] == ("a", 5, "gold")
    contest.apply(review.edit)
    assert table(contest) == [("c", 6, "gold"), ("a", 5, "silver"), ("b", 4, None), ("late", 2, None)]
    contest.apply(review_rejudge(contest, rows(gone=1), remove_missing=False).edit)
    assert table(contest)[-1] == ("gone", 1, None)


def test_a_correction_by_hand_stands_against_a_list_that_has_not_changed():
    contest = listed(rows(a=5, b=4))
    contest.apply(edits.correct(contest, 2, Decimal(6)))
    review = review_rejudge(contest, rows(a=5, b=4), remove_missing=False)
    assert [(each.placing.score, each.listed) for each in review.overruled] == [(6, 4)]
    assert not review.edit.entrants


def test_days_add_up_and_one_of_them_can_be_rejudged():
    contest = listed(rows(a=5, b=4, first_only=1))
    contest.apply(edits.announce_queued(contest, [1]))
    review = review_part(contest, rows(b=3, a=1, second_only=2), "Day 2", first_part="Day 1")
    assert (names(review.new), names(review.missing)) == (["second_only"], ["first_only"])
    contest.apply(review.edit)
    assert [entry[:2] for entry in table(contest)] == [("b", 7), ("a", 6), ("second_only", 2), ("first_only", 1)]
    assert (contest.on_air(1).score, len(contest.aired)) == (6, 1)
    contest.apply(review_part(contest, rows(a=9, b=4), "Day 1", first_part="").edit)
    assert table(contest)[:2] == [("a", 10, "gold"), ("b", 7, "silver")]


def test_namesakes_are_matched_by_school_in_whatever_order_they_come():
    contest = listed([row("Kim", 5, school="North"), row("Kim", 4, school="South")])
    again = [row("Kim", 1, school="East"), row("Kim", 7, school="South")]
    review = review_rejudge(contest, again, remove_missing=False)
    schools = [
        [each.placing.entrant.school for each in found] for found in (review.changed, review.new, review.missing)
    ]
    assert schools == [["South"], ["East"], ["North"]]


def test_groups_that_are_each_numbered_from_one_stay_apart():
    contest = listed([row("a", 5, id="1", listed_group="Junior")])
    senior = [row("b", 4, id="1", listed_group="Senior")]
    assert review_rejudge(contest, senior, remove_missing=False).matched == 0
    contest.apply(review_addition(contest, senior).edit)
    assert table(contest) == [("a", 5, "gold"), ("b", 4, "gold")]
    assert [group.name for group in contest.groups.values()] == ["Junior", "Senior"]


def test_next_year_takes_the_rules_the_groups_and_the_look_but_no_people():
    awards = replace(TOP_TWO, tie_breaks=(TieBreak("time", lower_wins=True),))
    earlier = listed([row("a", 5, listed_group="Junior"), row("b", 5, listed_group="Senior")], awards)
    own = set_up.groups_with_tiers(earlier, {"Senior": (Tier("cup", places=1),)})
    earlier.apply(set_up.set_rules(earlier, awards, own))
    earlier.apply(ContestEdit(show={"title": "Olympiad", "final": True}))
    contest = Contest()
    contest.apply(set_up.carry_over(contest, earlier))
    assert (contest.entrants, contest.show.title, contest.show.final) == ({}, "Olympiad", False)
    times = {"slow": 9, "quick": 2}
    seniors = [row(name, 5, listed_group="senior", figures=(Figure("time", Decimal(t)),)) for name, t in times.items()]
    contest.apply(edits.enqueue(contest, seniors))
    assert table(contest) == [("quick", 5, "cup"), ("slow", 5, None)]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("10%", {"share": Fraction(1, 10)}),
        ("1/12", {"share": Fraction(1, 12)}),
        ("top:33", {"places": 33}),
        ("score:502", {"line": Decimal(502)}),
        (" 50.5 ", {"line": Decimal("50.5")}),
    ],
)
def test_limits_are_read(text, limit):
    assert parse_tier("t", text, Rounding.FLOOR) == Tier("t", **limit)


@pytest.mark.parametrize("text", ["", "top:0", "top:1.5", "best:3", "120%", "score:"])
def test_bad_limits_are_refused(text):
    with pytest.raises(InputError):
        parse_tier("t", text)


def test_someone_typed_in_and_reinstated_can_be_corrected():
    contest = listed([])
    contest.apply(edits.announce(contest, Decimal(5), "a"))
    contest.apply(record_edits.disqualify(contest, [1]))
    contest.apply(record_edits.disqualify(contest, [1], disqualified=False))
    contest.apply(edits.correct(contest, 1, Decimal(7)))
    assert table(contest) == [("a", 7, "gold")]
