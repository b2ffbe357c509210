"""A ceremony in words, for the operator alone."""

from gradeapp.engine.contest.ceremony import Cue, CueKind, ceremony_results, winners_to_call
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.show import Scene
from gradeapp.i18n import _
from gradeapp.wording.contests import group_label, names_by_group, never_announced, some_names, tier_label


def _cue_within_group(contest: Contest, cue: Cue) -> str:
    award = cue.award if cue.is_prize else tier_label(cue.award)
    if cue.kind is CueKind.TITLE:
        return _("Awards ceremony")
    if cue.kind is CueKind.STANDINGS:
        return _("Standings")
    if cue.kind is CueKind.AWARD:
        return award
    if cue.kind is CueKind.TOGETHER:
        return _("{award}: all together").format(award=award)
    names = some_names(contest, [key for key in cue.keys if key in contest.entrants])
    if cue.kind is CueKind.CHAMPION:
        return _("First place: {names}").format(names=names)
    return f"{award}: {names}"


def cue_text(contest: Contest, cue: Cue) -> str:
    text = _cue_within_group(contest, cue)
    if len(contest.groups) > 1 and cue.group in contest.groups:
        return f"{group_label(contest, cue.group)} · {text}"
    return text


def _without_a_score(contest: Contest) -> str:
    keys = []
    for results in ceremony_results(contest):
        keys += [each.key for each in results.placings if each.score is None and not each.is_disqualified]
    if not keys:
        return ""
    return _("No score yet ({count:,}): {names}").format(count=len(keys), names=names_by_group(contest, keys))


def ceremony_doubts(contest: Contest) -> list[str]:
    """Why the awards may not be the last word yet."""
    doubts = [_without_a_score(contest)]
    if contest.show.has_running_feed:
        doubts.append(_("A feed is still running, so the awards may yet change."))
    return [doubt for doubt in doubts if doubt]


def left_unsaid(contest: Contest) -> str:
    """Whom the show has missed. A ceremony calls the winners alone, and leaves the queue as it is."""
    if contest.show.scene != Scene.CEREMONY and not contest.show.ceremony:
        return never_announced(contest)
    keys = winners_to_call(contest)
    if not keys:
        return _without_a_score(contest)
    return _("Winners not yet called ({count:,}): {names}").format(count=len(keys), names=names_by_group(contest, keys))
