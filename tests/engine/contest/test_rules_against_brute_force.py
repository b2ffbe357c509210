"""Seeded contests with groups, parts, tie-breaks, zeros and mentions, checked after every step of a show."""

import random
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import product

import pytest

from gradeapp.engine.contest import edits, record_edits, set_up
from gradeapp.engine.contest.awards import Awards, Mention, Rounding, Tier
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.counts import tier_counts
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.figures import Figure
from gradeapp.engine.contest.merit import TieBreak
from gradeapp.engine.contest.results import final_results, unannounced
from tests.support import awards_by_hand as by_hand

PARTS = ("day1", "day2")
COLUMNS = (*PARTS, "penalty")


def some_tiers(chance):
    tiers = []
    for at in range(chance.randint(1, 3)):
        limits = [{"share": Fraction(at + 1, 5)}, {"places": 2 * at + 1}, {"line": Decimal(5 - at)}]
        minimum = chance.choice([None, None, Decimal(chance.randint(1, 4))])
        rounding = chance.choice(list(Rounding))
        tiers.append(Tier(f"tier {at}", rounding=rounding, minimum=minimum, **chance.choice(limits)))
    return tuple(tiers)


def some_awards(chance):
    tie_breaks = [TieBreak(name, lower_wins=chance.random() < 0.5) for name in ("penalty", "day2")]
    return Awards(
        some_tiers(chance),
        unofficial_awarded=chance.random() < 0.5,
        parts=PARTS,
        tie_breaks=tuple(chance.sample(tie_breaks, chance.randint(0, 2))),
        without_zeros=chance.random() < 0.4,
        mention=chance.choice([None, Mention(), Mention(Decimal(3))]),
    )


def some_person(chance):
    figures = {name: Decimal(chance.choice([0, 0, 1, 2, 3])) for name in COLUMNS}
    if chance.random() < 0.15:
        del figures[chance.choice(COLUMNS)]
    return by_hand.Person(total(figures), figures, official=chance.random() < 0.85, group=chance.choice("AB"))


def total(figures):
    return sum(figures.get(part, 0) for part in PARTS)


def as_row(person):
    figures = tuple(Figure(name, value) for name, value in person.figures.items())
    return Entrant(official=person.official, listed_group=person.group, figures=figures)


class Twin:
    """A contest, and beside it the same facts in plain dictionaries."""

    def __init__(self, chance, size):
        self.chance = chance
        self.people = {key: some_person(chance) for key in range(1, size + 1)}
        self.aired = set()
        self.by_hand = {}
        self.contest = Contest()
        self.change_rules()
        self.contest.apply(edits.enqueue(self.contest, [as_row(person) for person in self.people.values()]))

    def change_rules(self):
        self.awards = some_awards(self.chance)
        self.own_tiers = {"A": None, "B": self.chance.choice([None, (), some_tiers(self.chance)])}
        groups = set_up.groups_with_tiers(self.contest, self.own_tiers)
        self.contest.apply(set_up.set_rules(self.contest, self.awards, groups))

    def announce(self):
        if waiting := unannounced(self.contest):
            key = self.chance.choice(waiting)
            self.contest.apply(edits.announce_queued(self.contest, [key]))
            self.aired.add(key)

    def anyone(self):
        return self.chance.choice(sorted(self.people))

    def correct(self):
        key, name, value = self.anyone(), self.chance.choice(COLUMNS), Decimal(self.chance.randint(0, 3))
        self.contest.apply(record_edits.set_figure(self.contest, key, name, value))
        figures = self.people[key].figures | {name: value}
        self.people[key] = self.people[key]._replace(score=total(figures), figures=figures)

    def switch_official(self):
        key = self.anyone()
        self.people[key] = self.people[key]._replace(official=not self.people[key].official)
        self.contest.apply(edits.set_official(self.contest, [key], self.people[key].official))

    def decide(self):
        key = self.anyone()
        self.by_hand[key] = self.chance.choice(["", "tier 0", "hm"])
        self.contest.apply(record_edits.give_award(self.contest, [key], self.by_hand[key]))

    def disqualify(self):
        key = self.anyone()
        self.contest.apply(record_edits.disqualify(self.contest, [key]))
        del self.people[key]
        self.aired.discard(key)

    def try_and_undo(self):
        edit = record_edits.set_figure(self.contest, self.anyone(), "day1", Decimal(9))
        inverse = self.contest.inverse(edit)
        self.contest.apply(edit)
        self.contest.apply(inverse)

    def awards_of(self, group):
        own = self.own_tiers[group]
        return self.awards if own is None else replace(self.awards, tiers=own)

    def expected(self, keys):
        """Each one's place and award, if these were everyone."""
        outcomes = {}
        for key in keys:
            person = self.people[key]
            awards = self.awards_of(person.group)
            group = [self.people[other] for other in keys if self.people[other].group == person.group]
            in_field = by_hand.field_of([person], awards)
            place = by_hand.place(person, by_hand.field_of(group, awards), awards) if in_field else None
            award = self.by_hand.get(key, by_hand.award(person, group, awards))
            outcomes[key] = (place, award or None)
        return outcomes


def check_running(twin):
    contest = twin.contest
    expected = twin.expected(twin.aired)
    assert {key: (contest.rank(key), contest.award(key)) for key in twin.aired} == expected
    shown = Counter(expected[key][1] for key, aired in contest.aired.items() if aired.official)
    assert [line.awarded for line in tier_counts(contest)] == [shown[line.name] for line in contest.lines]
    for standings in contest.standings.values():
        cutoffs = [line.cutoff for line in standings.lines if line.cutoff is not None]
        assert cutoffs == sorted(cutoffs, reverse=True)


def check_final(twin):
    expected = twin.expected(twin.people)
    found = {}
    for group in final_results(twin.contest):
        standing = [placing for placing in group.placings if not placing.is_disqualified]
        found.update({placing.key: (placing.place, placing.award) for placing in standing})
        counts = Counter(placing.award for placing in standing if placing.entrant.official and placing.award)
        assert +Counter({count.name: count.awarded for count in group.counts}) == counts
    assert found == expected


@pytest.mark.parametrize("seed", range(60))
def test_places_and_awards_are_right_after_every_step(seed):
    chance = random.Random(seed)
    twin = Twin(chance, size=14)
    steps = [twin.announce] * 16 + [twin.correct] * 6 + [twin.switch_official, twin.try_and_undo] * 2
    steps += [twin.decide, twin.disqualify, twin.change_rules]
    chance.shuffle(steps)
    for step in steps:
        step()
        check_running(twin)
        check_final(twin)


@pytest.mark.parametrize("seed", range(150))
def test_what_is_called_certain_holds_whatever_scores_are_still_to_come(seed):
    chance = random.Random(seed)
    awards = replace(some_awards(chance), mention=None)
    known = [some_person(chance)._replace(official=True, group="") for _ in range(5)]
    contest = Contest()
    contest.apply(set_up.set_rules(contest, awards))
    contest.apply(edits.enqueue(contest, [*map(as_row, known), Entrant("late"), Entrant("later")]))
    contest.apply(replace(edits.announce_queued(contest, range(1, 6)), show={"lowest": "0", "highest": "6"}))
    extremes = [Decimal(-1), Decimal(9)]
    late = [
        by_hand.Person(Decimal(score), {"penalty": figure, "day2": figure})
        for score, figure in product((0, 1, 3, 6), extremes)
    ]
    outlooks = contest.outlooks()
    for future in product(late, repeat=2):
        field = by_hand.field_of([*known, *future], awards)
        for key, person in enumerate(known, 1):
            if not by_hand.field_of([person], awards):
                continue
            merit = contest.on_air(key).merit(awards)
            reached = [by_hand.reaches(person, tier, field, awards) for tier in awards.tiers]
            for at, outlook in enumerate(outlooks):
                has_it_or_better = any(reached[: at + 1])
                assert has_it_or_better or not outlook.is_safe(merit)
                assert not (has_it_or_better and outlook.is_out(merit))
