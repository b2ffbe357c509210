"""A contest's awards, and its cutoffs after each announcement."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.events import Aired, Step
from gradeapp.engine.contest.ticker import Line
from gradeapp.i18n import _
from gradeapp.reports.columns import Column, Value
from gradeapp.reports.listing import Listing
from gradeapp.wording.contests import console_name, event_kind, group_label, tier_label, tier_rule


class _Placing(NamedTuple):
    entrant: Entrant
    official: bool
    remarks: str
    score: Decimal | None = None
    place: int | None = None
    award: str = ""


def awards_listing(contest: Contest) -> Listing:
    """In the order of entry, with those never announced."""
    rules = {group: _rules_of(standings.awards) for group, standings in contest.standings.items()}
    columns: list[Column[_Placing]] = [
        Column("id", _("ID"), lambda placing: placing.entrant.id),
        Column("name", _("Name"), lambda placing: placing.entrant.name, words=True),
        Column("score", _("Score"), lambda placing: placing.score),
        Column("official", _("Official"), lambda placing: int(placing.official)),
        Column("place", _("Place"), lambda placing: placing.place),
        Column("award", _("Award"), lambda placing: placing.award, strong=True),
        Column("rule", _("Rule"), lambda placing: rules[placing.entrant.group], words=True),
        Column("remarks", _("Remarks"), lambda placing: placing.remarks, words=True),
    ]
    if len(contest.groups) > 1:
        columns.append(Column("group", _("Group"), lambda placing: group_label(contest, placing.entrant.group)))
    placings = [_placing_of(contest, key) for key in sorted(contest.entrants)]
    return Listing.from_columns(columns, filter(None, placings))


def _rules_of(awards: Awards) -> str:
    return "; ".join(f"{tier_label(tier.name)}: {tier_rule(tier)}" for tier in awards.tiers)


def _placing_of(contest: Contest, key: int) -> _Placing | None:
    """None for someone who was withdrawn."""
    entrant = contest.entrants[key]
    aired = contest.on_air(key)
    if aired.score is None:
        if entrant.withdrawn:
            return None
        return _Placing(entrant=entrant, official=entrant.official, remarks=_("Not announced"))
    return _Placing(
        entrant=entrant,
        official=aired.official,
        remarks=_("Final") if contest.show.final else _("Provisional"),
        score=aired.score,
        place=contest.rank(key),
        award=tier_label(contest.award(key) or ""),
    )


class _HistoryRow(NamedTuple):
    number: int
    step: Step
    lines: dict[str, Line]  # by the tier's name
    name: str = ""
    score: Decimal | None = None


def history_listing(contest: Contest) -> Listing:
    steps = [step for step in contest.steps if step.announced or isinstance(step.event, Aired)]
    rows = [_history_row(contest, number, step) for number, step in enumerate(steps, 1)]
    columns: list[Column[_HistoryRow]] = [
        Column("number", "#", lambda row: row.number),
        Column("event", _("Event"), lambda row: event_kind(row.step)),
        Column("name", _("Name"), lambda row: row.name, words=True),
        Column("score", _("Score"), lambda row: row.score),
        Column("announced", _("Announced"), lambda row: row.step.announced),
    ]
    ever_used: dict[str, Line] = {}
    for row in rows:
        ever_used.update(row.lines)
    for tier in ever_used:
        columns.append(_tier_column(tier, "cutoff", _("Cutoff score"), lambda line: line.cutoff))
        columns.append(_tier_column(tier, "planned", _("Planned"), lambda line: line.planned))
        columns.append(_tier_column(tier, "awarded", _("Awarded"), lambda line: line.awarded))
    return Listing.from_columns(columns, rows)


def _history_row(contest: Contest, number: int, step: Step) -> _HistoryRow:
    lines = {line.name: line for line in step.lines}
    if not isinstance(step.event, Aired):
        return _HistoryRow(number=number, step=step, lines=lines)
    name = console_name(contest, step.event.entrant)
    return _HistoryRow(number=number, step=step, lines=lines, name=name, score=step.event.score)


def _tier_column(tier: str, key: str, title: str, figure: Callable[[Line], Value | None]) -> Column[_HistoryRow]:
    """Empty for the steps at which the awards had no such tier."""

    def value(row: _HistoryRow) -> Value | None:
        if tier not in row.lines:
            return None
        return figure(row.lines[tier])

    return Column(f"{tier} {key}", f"{tier_label(tier)}: {title}", value)
