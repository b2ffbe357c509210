"""A contest's state in words."""

from bisect import bisect_left
from decimal import Decimal

from gradeapp.engine.contest.awards import MENTION, Rounding, Tier, rate_text
from gradeapp.engine.contest.certainty import Outlook
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.edits import to_come_in_all_groups
from gradeapp.engine.contest.events import Aired, Step
from gradeapp.engine.contest.show import Rehearsal, Show
from gradeapp.engine.numbers import EXACT, number_text
from gradeapp.i18n import _, ngettext

_MOST_NAMED = 5


def score_text(score: Decimal | None) -> str:
    return "–" if score is None else number_text(score)


def tier_label(name: str) -> str:
    labels = {
        "award": _("Award"),
        "gold": _("Gold"),
        "silver": _("Silver"),
        "bronze": _("Bronze"),
        MENTION: _("Honourable mention"),
    }
    return labels.get(name, name)


def award_named(typed: str) -> str:
    """A medal is stored by its untranslated name."""
    for known in ("award", "gold", "silver", "bronze"):
        if tier_label(known).casefold() == typed.casefold():
            return known
    return typed


def group_label(contest: Contest, key: int) -> str:
    return contest.groups[key].name or _("Group {number}").format(number=key)


def champion_title(count: int) -> str:
    """Two messages, because Korean and Chinese have no plural to tell them apart."""
    return _("Champion") if count == 1 else _("Joint champions")


def group_on_air(contest: Contest, key: int) -> str:
    """A contest's only group goes unnamed."""
    return group_label(contest, key) if len(contest.groups) > 1 else ""


def rounding_name(rounding: Rounding) -> str:
    return {
        Rounding.FLOOR: _("Round down, ties in"),
        Rounding.AT_LEAST: _("At least, ties in"),
        Rounding.AT_MOST: _("At most, ties out"),
    }[rounding]


def _limit_text(tier: Tier) -> str:
    if tier.line is not None:
        return _("line set at {score}").format(score=number_text(tier.line))
    if tier.share is not None:
        return f"{rate_text(tier.share)} ({rounding_name(tier.rounding)})"
    places = ngettext("{count} place", "{count} places", tier.places or 0).format(count=tier.places)
    ties = _("ties out") if tier.rounding == Rounding.AT_MOST else _("ties in")
    return f"{places} ({ties})"


def limit_in_words(tier: Tier) -> str:
    """Short enough for a cell, and plain about whether a number is a score or a head-count."""
    if tier.share is not None:
        return rate_text(tier.share)
    if tier.line is not None:
        return _("Score ≥ {score}").format(score=number_text(tier.line))
    return _("Top {count}").format(count=tier.places)


def tier_rule(tier: Tier) -> str:
    if tier.minimum is None:
        return _limit_text(tier)
    minimum = _("minimum {score}").format(score=number_text(tier.minimum))
    return f"{_limit_text(tier)}, {minimum}"


def _previous_cutoff(contest: Contest, name: str) -> Decimal | None:
    if len(contest.steps) < 2:
        return None
    cutoffs = {line.name: line.cutoff for line in contest.steps[-2].lines}
    return cutoffs.get(name)


def movement(contest: Contest, tier: int) -> str:
    """How the last event moved a cutoff: ▲ 5, ▼ 2.5, or nothing."""
    line = contest.lines[tier]
    old = _previous_cutoff(contest, line.name)
    if old is None or line.cutoff is None or old == line.cutoff or contest.is_unearned(old):
        return ""
    arrow = "▲" if line.cutoff > old else "▼"
    distance = EXACT.subtract(line.cutoff, old).copy_abs()
    return f"{arrow} {number_text(distance)}"


def counts_text(planned: int, awarded: int) -> str:
    return _("{planned:,} planned · {awarded:,} awarded").format(planned=planned, awarded=awarded)


def progress_text(contest: Contest) -> str:
    if size := contest.field_size:
        return _("{count:,} of {size:,} announced").format(count=contest.announced, size=size)
    return _("{count:,} announced").format(count=contest.announced)


def range_text(outlook: Outlook) -> str:
    low, high = outlook.final_range() or (None, None)
    if low is None and high is None:
        return ""
    if low is None:
        text = _("Final cutoff: {high} at most")
    elif high is None:
        text = _("Final cutoff: {low} at least")
    elif low == high:
        text = _("Final cutoff: {low}")
    else:
        text = _("Final cutoff: {low} to {high}")
    return text.format(low=score_text(low), high=score_text(high))


def _decided_by_hand(contest: Contest) -> list[int]:
    """Those in the field that is shown."""
    in_field = [key for key in contest.decided if contest.shown.on_air(key).is_in_field(contest.awards)]
    return [key for key in in_field if contest.entrants[key].decision.award is not None]


def certainty_text(contest: Contest, outlook: Outlook) -> str:
    """Whatever their score, someone is safe or out once the jury has decided."""
    merits = outlook.merits
    safe = len(merits) - bisect_left(merits, True, key=outlook.is_safe)
    out = bisect_left(merits, True, key=lambda merit: not outlook.is_out(merit))
    for key in _decided_by_hand(contest):
        merit = contest.aired[key].merit(contest.awards)
        held = contest.tier(key)
        is_within = held is not None and held <= contest.awards.tiers.index(outlook.tier)
        safe += is_within - outlook.is_safe(merit)
        out += (not is_within) - outlook.is_out(merit)
    return _("{safe:,} safe · {out:,} out").format(safe=safe, out=out)


def verdict(contest: Contest, key: int) -> str:
    """What is certain for a contestant of the group that is shown, if anything is."""
    aired = contest.shown.on_air(key)
    outlooks = contest.outlooks()
    if not aired.is_in_field(contest.awards) or not outlooks or contest.show.final:
        return ""
    if contest.entrants[key].decision.award is not None:
        return ""
    merit = aired.merit(contest.awards)
    for outlook in outlooks:
        if outlook.is_safe(merit):
            return _safe_text(contest, key, outlook.tier)
    # Someone beyond every line may yet have a mention.
    if outlooks[-1].is_out(merit) and not contest.awards.mention:
        return _("Out")
    return ""


def _safe_text(contest: Contest, key: int, safe: Tier) -> str:
    if len(contest.awards.tiers) == 1 or contest.award(key) == safe.name:
        return _("Safe")
    return _("{award} is safe").format(award=tier_label(safe.name))


def safe_verdict(contest: Contest, key: int) -> str:
    """For the audience, which is never told that a child is out."""
    text = verdict(contest, key)
    return "" if text == _("Out") else text


def award_text(contest: Contest, key: int) -> str:
    award = contest.award(key)
    if award is None:
        return ""
    if award == "award":
        return _("In")
    return tier_label(award)


def console_name(contest: Contest, key: int) -> str:
    """For the operator, who may see ids."""
    entrant = contest.entrants[key]
    return entrant.name or entrant.id or display_name(contest, key)


def full_name(contest: Contest, key: int) -> str:
    """For the operator, with all that tells namesakes apart."""
    entrant = contest.entrants[key]
    parts = [console_name(contest, key), entrant.school, entrant.id]
    if len(contest.groups) > 1:
        parts.append(group_label(contest, entrant.group))
    return " · ".join(dict.fromkeys(filter(None, parts)))


def _is_email_address(name: str) -> bool:
    local, _at, domain = name.partition("@")
    return bool(local) and "." in domain and " " not in name


def display_name(contest: Contest, key: int) -> str:
    """For the audience: never an id or an e-mail address."""
    name = contest.entrants[key].name
    if name and not _is_email_address(name):
        return name
    return _("Contestant {number}").format(number=key)


def event_kind(step: Step) -> str:
    if not isinstance(step.event, Aired) or not isinstance(step.replaced, Aired):
        return _("Awards changed")
    if step.event.score is None:
        return _("Removed")
    if step.replaced.score is None:
        return _("Announced")
    return _("Corrected")


def field_size_warning(contest: Contest) -> str:
    if not contest.exceeds_stated_size:
        return ""
    text = _("There are more official contestants than the {count:,} stated, so nobody is shown as safe or out.")
    return text.format(count=contest.show.field_size)


def rehearsal_notice(show: Show) -> str:
    if not show.rehearsal:
        return ""
    if show.rehearsal == Rehearsal.REAL:
        kind = _("Rehearsal with the real names and scores.")
    else:
        kind = _("Rehearsal with made-up names and scores.")
    return kind + " " + _("Changes to contestants are thrown away when it ends; the set-up stays.")


def some_names(contest: Contest, keys: list[int]) -> str:
    names = [console_name(contest, key) for key in keys[:_MOST_NAMED]]
    if len(keys) > _MOST_NAMED:
        names.append("…")
    return ", ".join(names)


def names_by_group(contest: Contest, keys: list[int]) -> str:
    """In a contest with groups, each of the first few has a line of its own."""
    if len(contest.groups) == 1:
        return some_names(contest, keys)
    members: dict[int, list[int]] = {}
    for key in keys:
        members.setdefault(contest.entrants[key].group, []).append(key)
    lines = []
    for group, own in list(members.items())[:_MOST_NAMED]:
        lines.append(f"{group_label(contest, group)} ({len(own):,}): {some_names(contest, own)}")
    if len(members) > _MOST_NAMED:
        lines.append("…")
    return "\n" + "\n".join(lines)


def never_announced(contest: Contest) -> str:
    """Those still in any group's queue, or else the shortfall against the field's size."""
    to_come = to_come_in_all_groups(contest)
    if to_come:
        names = names_by_group(contest, to_come)
        return _("Never announced ({count:,}): {names}").format(count=len(to_come), names=names)
    missing = (contest.show.field_size or 0) - contest.announced_in_all_groups
    if missing > 0:
        return _("The field has {count:,} more contestants than were announced.").format(count=missing)
    return ""
