"""Small contests to put on air."""

from decimal import Decimal

from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.awards import Awards, Mention, Tier
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.rehearsal import end_rehearsal, start_rehearsal
from gradeapp.engine.contest.show import Rehearsal

MEDALS = Awards((Tier("gold", places=1), Tier("silver", places=3), Tier("bronze", places=6)))
TOP_FOUR = Awards((Tier("award", places=4),))
# In the order announced. Dan and Eve tie.
SCORES = {"Gus": 310, "Ann": 910, "Ivy": 110, "Cat": 710, "Hal": 210, "Dan": 610, "Eve": 610, "Fay": 410, "Bob": 810.5}


def announce(document, name, score):
    document.edit_contest(contest_edits.announce(document.contest, Decimal(score), name))


def play(document, awards):
    document.edit_contest(contest_edits.set_awards(awards))
    for name, score in SCORES.items():
        announce(document, name, score)


def play_a_mention(document):
    """Two divisions. The latest score on air is a junior's, and earns a mention."""
    awards = Awards((Tier("gold", places=1),), mention=Mention(score=Decimal(50)))
    listed = [
        Entrant("Ann", listed=Decimal(90), school="North School", listed_group="Junior"),
        Entrant("Bob", listed=Decimal(60), school="South School", listed_group="Junior"),
        Entrant("Cat", listed=Decimal(70), school="North School", listed_group="Senior"),
    ]
    contest = document.contest
    document.edit_contest(contest_edits.set_awards(awards))
    document.edit_contest(contest_edits.enqueue(contest, listed))
    document.edit_contest(contest_edits.announce_queued(contest, contest.waiting[::-1]))


def rehearsal_switched(contest, chance):
    if contest.show.rehearsal:
        return end_rehearsal(contest)
    return start_rehearsal(contest, chance.choice(list(Rehearsal)), chance)
