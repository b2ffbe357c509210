"""A contest's state in words."""

from bisect import bisect_left
from decimal import Decimal

from gradeapp.engine.contest.awards import Rounding, Tier, rate_text
from gradeapp.engine.contest.certainty import Outlook
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.events import Aired, Step
from gradeapp.engine.numbers import EXACT, number_text
from gradeapp.i18n import _


def score_text(score: Decimal | None) -> str:
    return "–" if score is None else number_text(score)


def tier_label(name: str) -> str:
    return {"award": _("Award"), "gold": _("Gold"), "silver": _("Silver"), "bronze": _("Bronze")}.get(name, name)


def rounding_name(rounding: Rounding) -> str:
    return {
        Rounding.FLOOR: _("Round down, ties in"),
        Rounding.AT_LEAST: _("At least, ties in"),
        Rounding.AT_MOST: _("At most, ties out"),
    }[rounding]


def tier_rule(tier: Tier) -> str:
    if tier.line is not None:
        text = _("line set at {score}").format(score=number_text(tier.line))
    else:
        limit = rate_text(tier.share) if tier.share is not None else _("{count} places").format(count=tier.places)
        text = f"{limit} ({rounding_name(tier.rounding)})"
    return text if tier.minimum is None else f"{text}, " + _("minimum {score}").format(score=number_text(tier.minimum))


def movement(contest: Contest, tier: int) -> str:
    """How the last event moved a cutoff: ▲ 5, ▼ 2.5, or nothing."""
    before = contest.steps[-2].lines if len(contest.steps) > 1 else ()
    line = contest.lines[tier]
    old = next((other.cutoff for other in before if other.name == line.name), None)
    if old is None or line.cutoff is None or old == line.cutoff:
        return ""
    return f"{'▲' if line.cutoff > old else '▼'} {number_text(EXACT.subtract(line.cutoff, old).copy_abs())}"


def counts_text(planned: int, awarded: int) -> str:
    return _("{planned:,} planned · {awarded:,} awarded").format(planned=planned, awarded=awarded)


def progress_text(contest: Contest) -> str:
    if size := contest.field_size:
        return _("{count:,} of {size:,} announced").format(count=contest.announced, size=size)
    return _("{count:,} announced").format(count=contest.announced)


def range_text(outlook: Outlook) -> str:
    low, high = outlook.final_range() or (None, None)
    if low is not None and high is not None:
        text = _("Final cutoff: {low}") if low == high else _("Final cutoff: {low} to {high}")
    elif low is not None or high is not None:
        text = _("Final cutoff: {high} at most") if low is None else _("Final cutoff: {low} at least")
    else:
        return ""
    return text.format(low=score_text(low), high=score_text(high))


def certainty_text(outlook: Outlook) -> str:
    scores = outlook.scores
    safe = len(scores) - bisect_left(scores, True, key=outlook.is_safe)
    out = bisect_left(scores, True, key=lambda score: not outlook.is_out(score))
    return _("{safe:,} safe · {out:,} out").format(safe=safe, out=out)


def verdict(contest: Contest, key: int) -> str:
    """What is certain for a contestant, if anything is."""
    _key, score, official = contest.on_air(key)
    outlooks = contest.outlooks()
    if score is None or not official or not outlooks or contest.show.final:
        return ""
    if safe := next((outlook.tier for outlook in outlooks if outlook.is_safe(score)), None):
        current = contest.tier(key)
        is_current = len(outlooks) == 1 or (current is not None and contest.lines[current].name == safe.name)
        return _("Safe") if is_current else _("{award} is safe").format(award=tier_label(safe.name))
    return _("Out") if all(outlook.is_out(score) for outlook in outlooks) else ""


def award_text(contest: Contest, key: int) -> str:
    tier = contest.tier(key)
    if tier is None:
        return ""
    return _("In") if contest.lines[tier].name == "award" else tier_label(contest.lines[tier].name)


def console_name(contest: Contest, key: int) -> str:
    """For the operator, who may see ids."""
    entrant = contest.entrants[key]
    return entrant.name or entrant.id or display_name(contest, key)


def display_name(contest: Contest, key: int) -> str:
    """For the audience: never an id or an e-mail address."""
    name = contest.entrants[key].name
    local, at, domain = name.partition("@")
    is_address = bool(at and local) and "." in domain and " " not in name
    return name if name and not is_address else _("Contestant {number}").format(number=key)


def event_kind(step: Step) -> str:
    if not isinstance(step.event, Aired) or not isinstance(step.replaced, Aired):
        return _("Awards changed")
    if step.event.score is None:
        return _("Removed")
    return _("Announced") if step.replaced.score is None else _("Corrected")


def field_size_warning(contest: Contest) -> str:
    if not contest.show.field_size or contest.field_size:
        return ""
    text = _("There are more official contestants than the {count:,} stated, so nobody is shown as safe or out.")
    return text.format(count=contest.show.field_size)


def never_announced(contest: Contest) -> str:
    """Those still in the queue, or else the shortfall against the field's size."""
    if to_come := contest.to_come:
        names = ", ".join(console_name(contest, key) for key in to_come[:-6:-1]) + ", …" * (len(to_come) > 5)
        return _("Never announced ({count:,}): {names}").format(count=len(to_come), names=names)
    missing = (contest.show.field_size or 0) - contest.announced
    return (
        _("The field has {count:,} more contestants than were announced.").format(count=missing) if missing > 0 else ""
    )
