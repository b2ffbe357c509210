"""A contest's cutoffs after each announcement."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.events import Aired, Step
from gradeapp.engine.contest.ticker import Line
from gradeapp.i18n import _
from gradeapp.reports.columns import Column, Value, needed
from gradeapp.reports.listing import Listing
from gradeapp.wording.contests import console_name, event_kind, group_label, tier_label


class _HistoryRow(NamedTuple):
    group: str
    number: int  # within the group
    step: Step
    lines: dict[str, Line]  # by the tier's name
    name: str = ""
    score: Decimal | None = None


def history_listing(contest: Contest) -> Listing:
    """Group by group. A contest's only group goes unnamed."""
    rows = [row for group in contest.groups for row in _rows_of(contest, group)]
    columns: list[Column[_HistoryRow]] = [
        Column("group", _("Group"), lambda row: row.group, words=True, needed=len(contest.groups) > 1),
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
    return Listing.from_columns(needed(columns), rows)


def _rows_of(contest: Contest, group: int) -> Iterator[_HistoryRow]:
    label = group_label(contest, group)
    steps = [step for step in contest.standings[group].steps if step.announced or isinstance(step.event, Aired)]
    for number, step in enumerate(steps, 1):
        row = _HistoryRow(group=label, number=number, step=step, lines={line.name: line for line in step.lines})
        if isinstance(step.event, Aired):
            row = row._replace(name=console_name(contest, step.event.entrant), score=step.event.score)
        yield row


def _tier_column(tier: str, key: str, title: str, figure: Callable[[Line], Value | None]) -> Column[_HistoryRow]:
    """Empty for the steps at which the awards had no such tier."""

    def value(row: _HistoryRow) -> Value | None:
        if tier not in row.lines:
            return None
        return figure(row.lines[tier])

    return Column(f"{tier} {key}", f"{tier_label(tier)}: {title}", value)
