"""A contest's cutoffs after each announcement."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.events import Aired, Step
from gradeapp.engine.contest.ticker import Line
from gradeapp.i18n import _
from gradeapp.reports.columns import Column, Value
from gradeapp.reports.listing import Listing
from gradeapp.wording.contests import console_name, event_kind, tier_label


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
