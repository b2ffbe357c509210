"""The standings: those who are named, with each tier's line drawn in."""

from collections.abc import Container, Sequence
from dataclasses import replace

from gradeapp.broadcast.people import aired_person
from gradeapp.broadcast.state import StandingsRow, StandingsTable, TierState
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.results import Placing
from gradeapp.i18n import _, ngettext
from gradeapp.wording.contests import score_text

MOST_ROWS = 600  # more would take over five minutes to page through


def _last_above_line(named: Sequence[Placing], award: str) -> int | None:
    """The jury's winners who follow on directly are above the line too. One who lies further off does not move it."""
    by_rules = [at for at, placing in enumerate(named) if placing.award == award and not placing.is_overruled]
    if not by_rules:
        return None
    last = by_rules[-1]
    while last + 1 < len(named) and named[last + 1].award == award:
        last += 1
    return last


def _line_text(tier: TierState, last: Placing) -> str:
    text = f"{tier.label} · {score_text(tier.cutoff)}"
    if last.is_overruled:  # or a score under the cutoff would stand above it unexplained
        return _("{line}, and by the jury").format(line=text)
    return text


def standings_table(
    contest: Contest,
    named: Sequence[Placing],
    tiers: Sequence[TierState],
    *,
    of: int,
    so_far: bool = False,
    recent: Container[int] = (),
) -> StandingsTable:
    """`named` is best first, and `of` counts the unnamed too."""
    shown = named[:MOST_ROWS]
    rows = []
    for placing in shown:
        rows.append(StandingsRow(person=aired_person(contest, placing, so_far=so_far), is_recent=placing.key in recent))
    for tier in tiers:
        at = _last_above_line(named, tier.name)
        if at is not None and at < MOST_ROWS and tier.cutoff is not None:
            rows[at] = replace(rows[at], line_below=_line_text(tier, named[at]))
    others = of - len(rows)
    text = ngettext("and {count:,} more contestant", "and {count:,} more contestants", others)
    return StandingsTable(rows=tuple(rows), others=text.format(count=others) if others else "")
