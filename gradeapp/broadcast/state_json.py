"""The on-air state as JSON. Other people's overlays and scripts read these keys, so they never change."""

from dataclasses import asdict
from decimal import Decimal

from gradeapp.broadcast.state import AiredPerson, Card, HistoryPoint, LatestScore, OnAirState, StandingsTable, TierState
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.ticker import Line
from gradeapp.engine.numbers import number_text

JsonObject = dict[str, object]


def _cutoff_json(cutoff: Decimal | None) -> str | None:
    """As text, because a reader would make a float of a number."""
    if cutoff is None:
        return None
    return number_text(cutoff)


def line_json(line: Line | TierState) -> JsonObject:
    return {"name": line.name, "cutoff": _cutoff_json(line.cutoff), "planned": line.planned, "awarded": line.awarded}


def tiers_json(contest: Contest) -> list[JsonObject]:
    return [line_json(line) for line in contest.lines]


def brief_json(contest: Contest) -> JsonObject:
    """What the broadcast command prints after each score."""
    return {"announced": contest.announced, "tiers": tiers_json(contest)}


def _score_text(person: AiredPerson) -> str:
    return _cutoff_json(person.score) or ""


def _person_json(person: AiredPerson) -> JsonObject:
    return {
        "name": person.name,
        "school": person.school,
        "score": _score_text(person),
        "rank": person.rank,
        "tier": person.tier,
        "official": person.official,
        "place": person.place,
        "award": person.award,
        "colour": person.colour,
    }


def _latest_json(latest: LatestScore | None) -> JsonObject | None:
    if latest is None:
        return None
    return {
        **_person_json(latest.person),
        "kind": latest.kind,
        "verdict": latest.verdict,
    }


def _tier_json(tier: TierState) -> JsonObject:
    return {
        **line_json(tier),
        "label": tier.label,
        "colour": tier.colour,
        "moved": tier.moved,
        "counts": tier.counts,
        "range": tier.final_range,
        "certainty": tier.certainty,
        "last_in": [_person_json(person) for person in tier.last_in],
        "first_out": [_person_json(person) for person in tier.first_out],
    }


def _point_json(point: HistoryPoint) -> list[object]:
    return [point.number, *map(_cutoff_json, point.cutoffs)]


def _card_json(card: Card | None) -> JsonObject | None:
    if card is None:
        return None
    people = [_person_json(person) for person in card.people]
    return {"heading": card.heading, "detail": card.detail, "colour": card.colour, "people": people}


def _standings_json(table: StandingsTable | None) -> JsonObject | None:
    if table is None:
        return None
    rows = [{**_person_json(row.person), "recent": row.is_recent, "line_below": row.line_below} for row in table.rows]
    return {"rows": rows, "recent": [_latest_json(latest) for latest in table.recent], "others": table.others}


def state_json(state: OnAirState) -> JsonObject:
    """For /state.json and /events."""
    look = state.look
    content = state.content
    return {
        "announced": content.announced,
        "tiers": [_tier_json(tier) for tier in content.tiers],
        "picture": content.picture,
        "title": look.title,
        "group": content.group,
        "colour": look.colour,
        "logo": look.logo_address,
        "light": look.is_light,
        "hidden": list(look.hidden),
        "final": content.final,
        "holding": state.holding,
        "rehearsal": state.rehearsal,
        "status": state.status,
        "field_size": content.field_size,
        "progress": content.progress,
        "latest": _latest_json(content.latest),
        "history": [_point_json(point) for point in content.history],
        "card": _card_json(content.card),
        "standings": _standings_json(content.standings),
        "clock_end": content.clock_end,
        "language": look.language,
        "words": asdict(look.captions),
    }


def latest_texts(state: OnAirState) -> dict[str, str]:
    """For vMix and the text files. They are empty before the first score."""
    latest = state.content.latest
    if latest is None:
        return dict.fromkeys(("latest_name", "latest_school", "latest_score", "latest_place", "latest_award"), "")
    return {
        "latest_name": latest.person.name,
        "latest_school": latest.person.school,
        "latest_score": _score_text(latest.person),
        "latest_place": latest.person.place,
        "latest_award": latest.person.award,
    }


def vmix_json(state: OnAirState) -> list[JsonObject]:
    """One flat object per tier, as vMix needs."""
    return [
        {
            "name": tier.name,
            "label": tier.label,
            "planned": tier.planned,
            "awarded": tier.awarded,
            "moved": tier.moved,
            "cutoff": _cutoff_json(tier.cutoff) or "",
            "title": state.look.title,
            "status": state.status,
            "announced": state.content.announced,
            "progress": state.content.progress,
            "group": state.content.group,
            **latest_texts(state),
        }
        for tier in state.content.tiers
    ]
