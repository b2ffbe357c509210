"""A contest's awards, and its cutoffs after each announcement."""

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.events import Aired
from gradeapp.i18n import _
from gradeapp.reports.blocks import Listing, Value
from gradeapp.wording.contests import console_name, event_kind, tier_label, tier_rule


def awards_listing(contest: Contest) -> Listing:
    """In the order of entry, with those never announced."""
    rules = "; ".join(f"{tier_label(tier.name)}: {tier_rule(tier)}" for tier in contest.awards.tiers)
    rows: list[list[Value]] = []
    for key, entrant in sorted(contest.entrants.items()):
        _key, score, official = contest.on_air(key)
        tier = contest.tier(key)
        if score is not None:
            rank = contest.ranking.rank(score) if official else ""
            award = "" if tier is None else tier_label(contest.lines[tier].name)
            state = _("Final") if contest.show.final else _("Provisional")
            rows.append([entrant.id, entrant.name, score, int(official), rank, award, rules, state])
        elif not entrant.withdrawn:
            rows.append([entrant.id, entrant.name, "", int(entrant.official), "", "", rules, _("Not announced")])
    titles = [_("ID"), _("Name"), _("Score"), _("Official"), _("Place"), _("Award"), _("Rule"), _("Remarks")]
    return Listing.of(titles, rows)


def history_listing(contest: Contest) -> Listing:
    steps = [step for step in contest.steps if step.announced or isinstance(step.event, Aired)]
    names = list(dict.fromkeys(line.name for step in steps for line in step.lines))
    rows: list[list[Value]] = []
    for number, step in enumerate(steps, 1):
        row: list[Value] = [number, event_kind(step), "", "", step.announced]
        if isinstance(step.event, Aired):
            row[2:4] = console_name(contest, step.event.entrant), "" if step.event.score is None else step.event.score
        lines = {line.name: line for line in step.lines}
        for line in map(lines.get, names):
            row += ["" if line.cutoff is None else line.cutoff, line.planned, line.awarded] if line else [""] * 3
        rows.append(row)
    titles = ["#", _("Event"), _("Name"), _("Score"), _("Announced")]
    titles += [
        f"{tier_label(name)}: {what}" for name in names for what in (_("Cutoff score"), _("Planned"), _("Awarded"))
    ]
    return Listing.of(titles, rows)
