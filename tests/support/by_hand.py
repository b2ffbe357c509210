"""The rules read word for word, slowly, with none of the engine's code."""

from fractions import Fraction
from math import ceil, floor

NINE = (4, 11, 23, 40, 60, 77, 89, 96, 100)
FIVE = (10, 34, 66, 90, 100)


def half_up(value, places=0):
    return Fraction(floor(Fraction(value) * 10**places + Fraction(1, 2)), 10**places)


def place(key, keys):
    return 1 + sum(other > key for other in keys), keys.count(key)


def grade_index(rule, limits, rank, tied, size):
    limits = list(map(Fraction, limits))
    if rule == "percent":
        return next(at for at, limit in enumerate(limits) if limit >= rank * 100 // size)
    if rule == "suneung":
        return next(at for at, limit in enumerate(limits) if limit > Fraction((rank - 1) * 100, size))
    seats = [
        next(at for at, limit in enumerate(limits) if seat <= half_up(size * limit / 100))
        for seat in range(rank, rank + tied)
    ]
    if len(set(seats)) == 1:
        return seats[0]
    return next(at for at, limit in enumerate(limits) if limit >= (rank + Fraction(tied - 1, 2)) * 100 / size)


def tier_line(tier, scores):
    """The cutoff, planned and awarded."""
    best = sorted(scores, reverse=True)
    if tier.line is not None:
        cutoff = tier.line if tier.minimum is None else max(tier.line, tier.minimum)
        return cutoff, *[sum(score >= cutoff for score in best)] * 2
    if tier.places:
        planned = min(tier.places, len(best))
    else:
        exact = len(best) * tier.share
        planned = {"floor": min(max(1, floor(exact)), len(best)), "at-least": ceil(exact), "at-most": floor(exact)}[
            tier.rounding
        ]
    winners = best[:planned]
    if tier.rounding == "at-most":
        winners = [score for score in winners if sum(other >= score for other in best) <= planned]
    if not winners:
        return None, planned, 0
    cutoff = winners[-1] if tier.minimum is None else max(winners[-1], tier.minimum)
    return cutoff, planned, sum(score >= cutoff for score in best)
