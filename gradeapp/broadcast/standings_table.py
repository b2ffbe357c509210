"""The standings: those who are named, with each tier's line drawn in."""

from collections.abc import Container, Sequence
from dataclasses import replace

from gradeapp.broadcast.people import aired_person
from gradeapp.broadcast.state import StandingsRow, StandingsTable, TierState
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.results import Placing
from gradeapp.i18n import ngettext
from gradeapp.wording.contests import score_text

MOST_ROWS = 600  # more would take over five minutes to page through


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
    # An award by hand may lie anywhere, so it does not move a line.
    last_in = {placing.award: at for at, placing in enumerate(named) if not placing.is_by_hand}
    for tier in tiers:
        at = last_in.get(tier.name, MOST_ROWS)
        if at < MOST_ROWS and tier.cutoff is not None:
            rows[at] = replace(rows[at], line_below=f"{tier.label} · {score_text(tier.cutoff)}")
    others = of - len(rows)
    text = ngettext("and {count:,} more contestant", "and {count:,} more contestants", others)
    return StandingsTable(rows=tuple(rows), others=text.format(count=others) if others else "")
