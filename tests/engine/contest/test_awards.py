from decimal import Decimal
from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradeapp.engine import Rounding, Ticker, Tier
from gradeapp.engine.contest.awards import Awards, parse_rate, rate_text
from gradeapp.engine.contest.certainty import Outlook
from gradeapp.engine.contest.ticker import running_cutoffs
from gradeapp.errors import InputError
from tests.support import by_hand

scores = st.integers(-4, 16).map(lambda halves: Decimal(halves) / 2)
limits = st.one_of(
    st.integers(1, 12).map(lambda twelfths: {"share": Fraction(twelfths, 12)}),
    st.integers(1, 9).map(lambda places: {"places": places}),
    scores.map(lambda line: {"line": line}),
)
tiers = st.builds(
    lambda limit, rounding, minimum: Tier("t", rounding=rounding, minimum=minimum, **limit),
    limits,
    st.sampled_from(Rounding),
    st.none() | scores,
)
FIRST_EXAMPLE = [200, 300, 400, 500, 600, 600, 0, 300, 200, 100]


@pytest.mark.parametrize(
    ("rate", "announced", "cutoffs"),
    [
        ("60", FIRST_EXAMPLE, [200, 300, 400, 400, 400, 500, 400, 400, 300, 300]),
        ("30", [100, 100, 600, *[100] * 7], [100, 100, 600, 600, 600, 600, 100, 100, 100, 100]),
    ],
)
def test_examples(rate, announced, cutoffs):
    assert running_cutoffs(map(Decimal, announced), Tier("award", parse_rate(rate))) == cutoffs


def test_ties_make_awarded_larger_than_planned():
    ticker = Ticker([Tier("award", parse_rate("60"))])
    for score in FIRST_EXAMPLE[:9]:
        ticker.add(Decimal(score))
    assert ticker.lines() == (("award", 300, 5, 6),)


@given(
    tiers,
    st.lists(st.tuples(st.sampled_from(["add", "add", "correct", "remove"]), scores, st.integers(0, 99)), max_size=50),
)
def test_the_ticker_matches_brute_force(tier, events):
    ticker, held = Ticker([tier]), []
    for kind, score, which in events:
        if kind != "add" and held:
            ticker.remove(held.pop(which % len(held)))
        if kind != "remove":
            ticker.add(score)
            held.append(score)
        assert ticker.lines()[0][1:] == by_hand.tier_line(tier, held)


@given(st.lists(scores, max_size=50), st.integers(1, 100))
def test_running_cutoffs_match_brute_force(announced, rate):
    tier = Tier("award", Fraction(rate, 100))
    expected = [by_hand.tier_line(tier, announced[: at + 1])[0] for at in range(len(announced))]
    assert running_cutoffs(announced, tier) == expected


def test_thirty_digit_scores_stay_apart():
    low, high = Decimal("1" * 29 + "1"), Decimal("1" * 29 + "2")
    assert running_cutoffs([high, low, low, low], Tier("award", Fraction(1, 2))) == [high, high, high, low]


def test_removing_a_score_that_was_never_added_changes_nothing():
    ticker = Ticker([Tier("award", Fraction(1, 2))])
    ticker.add(Decimal(5))
    with pytest.raises(KeyError):
        ticker.remove(Decimal(4))
    assert ticker.lines() == (("award", 5, 1, 1),)


@pytest.mark.parametrize("rounding", Rounding)
@pytest.mark.parametrize("bounded", [True, False])
def test_safe_out_and_the_range_match_an_exhaustive_search(rounding, bounded):
    announced_values = [Decimal(value) for value in (0, 2, 4)]
    possible = [Decimal(value) for value in (range(5) if bounded else range(-1, 6))]
    ends = (possible[0], possible[-1]) if bounded else (None, None)
    limits = [
        {"share": Fraction(1, 3)},
        {"share": Fraction(1, 2)},
        {"share": Fraction(1)},
        {"places": 2},
        {"line": Decimal(2)},
    ]
    for limit, minimum, size in product(limits, (None, Decimal(1)), range(1, 6)):
        tier = Tier("t", rounding=rounding, minimum=minimum, **limit)
        for known in (list(c) for p in range(1, size + 1) for c in combinations_with_replacement(announced_values, p)):
            futures = combinations_with_replacement(possible, size - len(known))
            finals = {by_hand.tier_line(tier, [*known, *future])[0] for future in futures}
            outlook = Outlook(tier, [(score,) for score in known], size, *ends)
            for score in set(known):
                awarded = [cutoff is not None and score >= cutoff for cutoff in finals]
                assert (outlook.is_safe((score,)), outlook.is_out((score,))) == (all(awarded), not any(awarded))
            if rounding is not Rounding.AT_MOST or tier.line is not None:
                beyond = {Decimal(-1): None, Decimal(5): None}  # as low or as high as the search looked
                assert outlook.final_range() == tuple(beyond.get(end, end) for end in (min(finals), max(finals)))
            else:
                assert outlook.final_range() is None


@pytest.mark.parametrize(
    ("text", "shown"), [("30", "30%"), ("1.5%", "1.5%"), ("1/12", "1/12"), ("1/4", "25%"), ("100", "100%")]
)
def test_rates_read_back(text, shown):
    assert rate_text(parse_rate(text)) == shown


@pytest.mark.parametrize("text", ["0", "100.1", "-5", "1/0", "abc", "", "3/2", "nan"])
def test_bad_rates(text):
    with pytest.raises(InputError):
        parse_rate(text)


def test_limits_must_be_cumulative():
    with pytest.raises(InputError, match="cumulative"):
        Awards((Tier("gold", Fraction(1, 4)), Tier("silver", Fraction(1, 6))))


def test_head_counts_are_cumulative():
    with pytest.raises(InputError, match="cumulative"):
        Awards((Tier("gold", places=5), Tier("silver", places=3)))
