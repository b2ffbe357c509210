"""The on-air state as JSON. Other people's overlays and scripts read these keys, so they never change."""

from decimal import Decimal

from gradeapp.broadcast.state import AiredPerson, HistoryPoint, LatestScore, OnAirState, TierState
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.ticker import Line
from gradeapp.engine.numbers import number_text
from gradeapp.wording.contests import score_text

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


def _person_json(person: AiredPerson) -> JsonObject:
    return {
        "name": person.name,
        "school": person.school,
        "score": score_text(person.score),
        "rank": person.rank,
        "tier": person.tier,
        "official": person.official,
    }


def _latest_json(latest: LatestScore | None) -> JsonObject | None:
    if latest is None:
        return None
    return {
        **_person_json(latest.person),
        "kind": latest.kind,
        "place": latest.place,
        "award": latest.award,
        "verdict": latest.verdict,
    }


def _tier_json(tier: TierState) -> JsonObject:
    return {
        **line_json(tier),
        "label": tier.label,
        "moved": tier.moved,
        "counts": tier.counts,
        "range": tier.final_range,
        "certainty": tier.certainty,
        "last_in": [_person_json(person) for person in tier.last_in],
        "first_out": [_person_json(person) for person in tier.first_out],
    }


def _point_json(point: HistoryPoint, tiers: tuple[TierState, ...]) -> list[object]:
    cutoffs = [_cutoff_json(point.cutoffs.get(tier.name)) for tier in tiers]
    return [point.number, *cutoffs]


def state_json(state: OnAirState) -> JsonObject:
    """For /state.json and /events."""
    return {
        "announced": state.announced,
        "tiers": [_tier_json(tier) for tier in state.tiers],
        "title": state.title,
        "group": state.group,
        "colour": state.colour,
        "logo": state.logo_address,
        "final": state.final,
        "holding": state.holding,
        "rehearsal": state.rehearsal,
        "status": state.status,
        "field_size": state.field_size,
        "progress": state.progress,
        "latest": _latest_json(state.latest),
        "history": [_point_json(point, state.tiers) for point in state.history],
        "language": state.language,
        "words": {
            "holding": state.captions.holding,
            "waiting": state.captions.waiting,
            "history": state.captions.history,
        },
    }


def latest_texts(state: OnAirState) -> dict[str, str]:
    """For vMix and the text files. They are empty before the first score."""
    latest = state.latest
    if latest is None:
        return dict.fromkeys(("latest_name", "latest_school", "latest_score", "latest_place", "latest_award"), "")
    return {
        "latest_name": latest.person.name,
        "latest_school": latest.person.school,
        "latest_score": score_text(latest.person.score),
        "latest_place": latest.place,
        "latest_award": latest.award,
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
            "title": state.title,
            "status": state.status,
            "announced": state.announced,
            "progress": state.progress,
            "group": state.group,
            **latest_texts(state),
        }
        for tier in state.tiers
    ]
