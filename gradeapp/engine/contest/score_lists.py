"""Lists of scores, what the organizer says that they are, and the one edit that loads them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum, auto

from gradeapp.engine.contest import days
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.edits import enqueue
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.group import FIRST_GROUP
from gradeapp.engine.contest.group_edits import change_group
from gradeapp.engine.contest.results import copy_of
from gradeapp.engine.contest.review import (
    Review,
    followed_by,
    members,
    missing_from,
    review_addition,
    review_of,
    review_part,
    review_rejudge,
)
from gradeapp.engine.contest.set_up import set_rules
from gradeapp.engine.identity import folded
from gradeapp.errors import InputError
from gradeapp.i18n import _


@dataclass(frozen=True)
class ScoreList:
    name: str  # of its file
    rows: Sequence[Entrant]
    parts: tuple[str, ...] = ()  # the columns that its score was chosen to be the sum of

    @property
    def names_groups(self) -> bool:
        return any(row.listed_group for row in self.rows)

    def carried(self, parts: Sequence[str]) -> set[str]:
        """Those of the parts that it has a column for."""
        return {figure.name for row in self.rows for figure in row.figures if figure.name in parts}


class Kind(Enum):
    REJUDGE = auto()
    PART = auto()
    GROUP = auto()  # new people, ranked by themselves
    MORE = auto()  # new people, ranked with the rest

    @property
    def adds_everyone(self) -> bool:
        return self in (Kind.GROUP, Kind.MORE)


@dataclass(frozen=True)
class Place:
    """Where one list goes."""

    part: str = ""  # none if its scores are totals
    new_group: str = ""
    group: int | None = None  # one that is there already; none if the list is of any


@dataclass(frozen=True)
class Meaning:
    kind: Kind
    places: Sequence[Place]  # one for each list
    held: Place = Place()  # names for the scores and the people that are there already


def has_contestants(contest: Contest) -> bool:
    return any(not entrant.withdrawn for entrant in contest.entrants.values())


def is_plainly_first(contest: Contest, lists: Sequence[ScoreList]) -> bool:
    """Whether there is nothing to ask: one list, nobody to match it with, and no doubt about its group."""
    if len(lists) > 1 or has_contestants(contest):
        return False
    return len(contest.groups) == 1 or lists[0].names_groups


class _Trial:
    """A private copy of the contest that takes edits in turn, and all of them as one."""

    def __init__(self, contest: Contest) -> None:
        self.contest = copy_of(contest)
        self.edit = ContestEdit(_("Load a list"))

    def take(self, edit: ContestEdit) -> None:
        self.contest.apply(edit)
        self.edit = followed_by(self.edit, edit)

    def sum_up(self, each: ScoreList) -> None:
        """A list of only some of the contest's parts leaves the others in the sum."""
        awards = self.contest.common_awards
        if each.parts and set(each.parts) != each.carried(awards.parts):
            self.take(set_rules(self.contest, replace(awards, parts=each.parts)))


def load_first(contest: Contest, first: ScoreList) -> ContestEdit:
    """Into a contest that has nobody to match it with."""
    trial = _Trial(contest)
    trial.sum_up(first)
    return followed_by(trial.edit, enqueue(trial.contest, first.rows))


def review_lists(contest: Contest, lists: Sequence[ScoreList], meaning: Meaning) -> Review:
    """Those who are missing are kept."""
    trial = _Trial(contest)
    _name_groups(trial, meaning)
    listed: dict[int, Decimal | None] = {}
    sources: dict[str, dict[int, str]] = {}  # for each part, the list that had each contestant
    in_order = sorted(zip(lists, meaning.places, strict=True), key=lambda pair: pair[1].part)  # Day 1 first
    for each, place in in_order:
        if not place.part:
            trial.sum_up(each)
        step = _review_one(trial.contest, each, place, meaning)
        trial.take(step.edit)
        listed.update(step.listed)
        _note_source(trial.contest, sources.setdefault(place.part, {}), step, each.name)
    missing: set[int] = set()
    if not meaning.kind.adds_everyone:
        for place in meaning.places:
            missing.update(missing_from(members(trial.contest, place.group), sources[place.part]))
    return review_of(contest, trial.edit, listed, sorted(missing))


def _name_groups(trial: _Trial, meaning: Meaning) -> None:
    held_name = meaning.held.new_group
    new_names = {folded(place.new_group) for place in meaning.places}
    if meaning.kind is Kind.GROUP and new_names & {"", folded(held_name)}:
        raise InputError(_("Give each group a name of its own."))
    if held_name:
        first = trial.contest.groups[FIRST_GROUP]
        trial.take(change_group(trial.contest, FIRST_GROUP, replace(first, name=held_name)))


def _review_one(contest: Contest, each: ScoreList, place: Place, meaning: Meaning) -> Review:
    rows = list(each.rows)
    if place.new_group:
        rows = [row._replace(listed_group=place.new_group) for row in rows]
    if place.group is not None:
        rows = [row._replace(group=place.group) for row in rows]
    if meaning.kind.adds_everyone:
        if place.part:
            rows = [days.with_sums(row, held=None) for row in days.as_day(contest, rows, place.part)]
        return review_addition(contest, rows)
    if place.part or meaning.kind is Kind.PART:
        return review_part(contest, rows, place.part, first_part=meaning.held.part, within=place.group)
    return review_rejudge(contest, rows, remove_missing=False, within=place.group)


def _note_source(contest: Contest, sources: dict[int, str], step: Review, name: str) -> None:
    """Of two lists that give someone the same score or part, one would be lost without a word."""
    for key in step.listed:
        if key in sources:
            entrant = contest.entrants[key]
            text = _("{first} and {second} both give this score for {name}. Only one of them can count.")
            raise InputError(text.format(first=sources[key], second=name, name=entrant.name or entrant.id))
        sources[key] = name
