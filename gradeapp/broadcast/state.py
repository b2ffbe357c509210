"""Everything that may go on air. It is built from announced scores and display names alone."""

from functools import lru_cache
from typing import Any
from zlib import crc32

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.events import Aired
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _, language
from gradeapp.wording import contests as words

HISTORY_POINTS = 200
NEIGHBOURS = 3

State = dict[str, Any]


def tiers_json(contest: Contest) -> list[State]:
    return [
        {
            "name": name,
            "cutoff": None if cutoff is None else number_text(cutoff),
            "planned": planned,
            "awarded": awarded,
        }
        for name, cutoff, planned, awarded in contest.lines
    ]


def brief_state(contest: Contest) -> State:
    return {"announced": contest.announced, "tiers": tiers_json(contest)}


def history_json(contest: Contest) -> list[list[int | str | None]]:
    """Evenly spaced steps, with the first and the last: each its number, then every tier's cutoff."""
    steps, names = contest.steps, [line.name for line in contest.lines]
    first = next((at for at, step in enumerate(steps) if step.announced), len(steps))
    count, most = len(steps) - first, HISTORY_POINTS
    history: list[list[int | str | None]] = []
    for at in range(count) if count <= most else (pick * (count - 1) // (most - 1) for pick in range(most)):
        cutoffs = {line.name: number_text(line.cutoff) for line in steps[first + at].lines if line.cutoff is not None}
        if history or not cutoffs.keys().isdisjoint(names):  # earlier awards may have had other tiers
            history.append([at + 1, *map(cutoffs.get, names)])
    return history


def _person(contest: Contest, key: int) -> State:
    aired = contest.on_air(key)
    score, official = aired.score, aired.official
    return {
        "name": words.display_name(contest, key),
        "score": words.score_text(score),
        "rank": contest.ranking.rank(score) if official and score is not None else None,
        "tier": contest.tier(key),
        "official": official,
    }


def _latest(contest: Contest) -> State | None:
    step = contest.steps[-1] if contest.steps else None
    if step and isinstance(step.event, Aired) and step.event.score is not None:
        key, kind = step.event.entrant, words.event_kind(step)
    elif contest.order:
        key, kind = contest.order[-1], _("Announced")
    else:
        return None
    person = _person(contest, key)
    rank = _("Unofficial") if person["rank"] is None else _("Rank {rank:,}").format(rank=person["rank"])
    return person | {
        "kind": kind,
        "place": rank,
        "award": words.award_text(contest, key),
        "verdict": words.verdict(contest, key),
    }


def _neighbours(contest: Contest, places: range) -> list[State]:
    """The nearest few who can have an award."""
    found = []
    for place in places:
        key = contest.ranking.best(place)
        if contest.aired[key].official or contest.awards.unofficial_awarded:
            found.append(_person(contest, key))
            if len(found) == NEIGHBOURS:
                break
    return found


def _tier(contest: Contest, at: int) -> State:
    line, outlooks = contest.lines[at], contest.outlooks()
    reaching = 0 if line.cutoff is None else contest.ranking.reaching(line.cutoff)
    open_outlook = outlooks[at] if outlooks and contest.announced and not contest.show.final else None
    return {
        "label": _("Cutoff score") if line.name == "award" else words.tier_label(line.name),
        "moved": "" if contest.show.final else words.movement(contest, at),
        "counts": words.counts_text(line.planned, line.awarded),
        "range": words.range_text(open_outlook) if open_outlook else "",
        "certainty": words.certainty_text(open_outlook) if open_outlook else "",
        "last_in": _neighbours(contest, range(reaching - 1, -1, -1))[::-1],
        "first_out": _neighbours(contest, range(reaching, len(contest.aired))),
    }


@lru_cache(maxsize=1)
def _logo_address(logo: str) -> str:
    return f"logo.png?{crc32(logo.encode()):x}" if logo else ""


def full_state(contest: Contest) -> State:
    show = contest.show
    rehearsal = show.rehearsal_from is not None
    return {
        "announced": contest.announced,
        "tiers": [tier | _tier(contest, at) for at, tier in enumerate(tiers_json(contest))],
        "title": show.title,
        "colour": show.colour,
        "logo": _logo_address(show.logo),
        "final": show.final,
        "holding": show.holding,
        "rehearsal": rehearsal,
        "status": _("Rehearsal") if rehearsal else _("Final") if show.final else _("Provisional"),
        "field_size": contest.field_size,
        "progress": words.progress_text(contest),
        "latest": _latest(contest),
        "history": history_json(contest),
        "language": language().replace("_", "-"),
        "words": {
            "holding": _("Please stand by"),
            "waiting": _("Waiting for the first score"),
            "history": _("Cutoff over time"),
        },
    }


def flat_state(state: State) -> list[dict[str, str | int]]:
    """One flat object per tier, as vMix needs and as the text files hold."""
    latest = state["latest"] or {}
    shared = {key: state[key] for key in ("title", "status", "announced", "progress")}
    shared |= {"latest_name": latest.get("name", ""), "latest_score": latest.get("score", "")}
    own = ("name", "label", "planned", "awarded", "moved")
    return [{key: tier[key] for key in own} | {"cutoff": tier["cutoff"] or ""} | shared for tier in state["tiers"]]
