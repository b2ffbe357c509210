"""A made-up contest with everything that its papers have to show."""

from decimal import Decimal

from gradeapp.engine.contest import edits, record_edits, set_up
from gradeapp.engine.contest.awards import Awards, Mention, Tier
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.figures import Figure
from gradeapp.engine.contest.merit import TieBreak

LONG_NAME = "Maximiliana Wilhelmina Featherstonehaugh-Cholmondeley de la Santísima Trinidad y Quintanilla"
LONG_SCHOOL = "The International Academy of Mathematics, Natural Sciences and Informatics of Upper Exampleshire"
RULES = Awards(
    (Tier("gold", places=1), Tier("silver", places=3), Tier("bronze", places=4)),
    unofficial_awarded=True,
    parts=("Day 1", "Day 2"),
    tie_breaks=(TieBreak("Penalty", lower_wins=True),),
    mention=Mention(Decimal(50)),
)
# Name, school, group, the two days and the penalty.
ROWS = [
    ("Mia Mention", "Hill School", "Senior", 50, 5, 0),
    ("남궁가람", "한빛과학고등학교", "Senior", 90, 80, 30),
    (LONG_NAME, LONG_SCHOOL, "Senior", 100, 95, 10),
    ("欧阳星河", "云杉市第一实验中学", "Senior", 80, 90, 20),
    ("Bo Bronze", "Hill School", "Senior", 70, 60, 0),
    ("Gus Guest", "Far School", "Senior", 90, 85, 0),
    ("Dee Cheat", "Hill School", "Senior", 100, 100, 0),
    ("Hal Hand", "Dale School", "Senior", 20, 20, 0),
    ("Pia Prize", "Dale School", "Senior", 15, 15, 0),
    ("Ned Nothing", "Dale School", "Senior", 10, 10, 0),
    ("Kim Twin", "Hill School", "Junior", 60, 60, 0),
    ("Kim Twin", "Hill School", "Junior", 60, 60, 0),
    ("=1+1 <b>a/b</b>", "Dale School", "Junior", 40, 40, 0),
]


def _entrant(number, name, school, group, *values):
    figures = tuple(Figure(title, Decimal(value)) for title, value in zip(RULES.figure_names, values, strict=True))
    return Entrant(
        name,
        id=f"c{number:02}",
        listed=Decimal(values[0] + values[1]),
        official=name != "Gus Guest",
        school=school,
        listed_group=group,
        figures=figures,
    )


def set_up_jury_sheet(contest, apply, more=()):
    """Nothing is announced."""

    def keys_of(name):
        return [key for key, entrant in contest.entrants.items() if entrant.name == name]

    apply(set_up.set_rules(contest, RULES))
    apply(edits.enqueue(contest, [_entrant(number, *row) for number, row in enumerate([*ROWS, *more], 1)]))
    apply(record_edits.disqualify(contest, keys_of("Dee Cheat")))
    apply(record_edits.give_award(contest, keys_of("Hal Hand"), "bronze"))
    apply(record_edits.give_prize(contest, keys_of("Pia Prize"), "Youngest Finalist"))
    apply(ContestEdit(show={"title": "Spring Olympiad", "date": "3 May 2031"}))
