"""Every award rule by counting and comparing pairs, with none of the engine's orders or cursors."""

from decimal import Decimal
from math import ceil, floor
from typing import NamedTuple


class Person(NamedTuple):
    score: Decimal
    figures: dict
    official: bool = True
    group: str = ""


def beats(one, other, awards):
    if one.score != other.score:
        return one.score > other.score
    for tie_break in awards.tie_breaks:
        mine, theirs = one.figures.get(tie_break.figure), other.figures.get(tie_break.figure)
        if mine == theirs:
            continue
        if mine is None or theirs is None:
            return theirs is None
        return mine < theirs if tie_break.lower_wins else mine > theirs
    return False


def field_of(people, awards):
    return [person for person in people if person.official and not (awards.without_zeros and person.score == 0)]


def place(person, field, awards):
    return 1 + sum(beats(other, person, awards) for other in field)


def planned(tier, size):
    if tier.places:
        return min(tier.places, size)
    exact = size * tier.share
    return {"floor": min(max(1, floor(exact)), size), "at-least": ceil(exact), "at-most": floor(exact)}[tier.rounding]


def within_the_count(tier, field, awards):
    count = planned(tier, len(field))
    if tier.rounding == "at-most":
        return [person for person in field if sum(not beats(person, other, awards) for other in field) <= count]
    return [person for person in field if place(person, field, awards) <= count]


def reaches(person, tier, field, awards):
    """A guest goes by the last of the field who is within the count."""
    if tier.minimum is not None and person.score < tier.minimum:
        return False
    if tier.line is not None:
        return person.score >= tier.line
    return any(not beats(winner, person, awards) for winner in within_the_count(tier, field, awards))


def parts_of(person, awards):
    if not awards.parts:
        return {"": person.score}
    return {part: person.figures[part] for part in awards.parts if part in person.figures}


def is_mentioned(person, field, awards):
    for part, score in parts_of(person, awards).items():
        if awards.mention.score is not None:
            if score >= awards.mention.score:
                return True
            continue
        higher = [other for other in field if parts_of(other, awards).get(part, score) > score]
        if len(higher) < len(field) / 2:
            return True
    return False


def award(person, group, awards):
    field = field_of(group, awards)
    if (awards.without_zeros and person.score == 0) or not (person.official or awards.unofficial_awarded):
        return None
    for tier in awards.tiers:
        if reaches(person, tier, field, awards):
            return tier.name
    if awards.mention and is_mentioned(person, field, awards):
        return "hm"
    return None
