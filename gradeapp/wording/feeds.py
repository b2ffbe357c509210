"""What waits from a feed, in words."""

from collections.abc import Sequence

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.feed_intake import Change, Reason, is_frozen
from gradeapp.engine.contest.figures import sum_of
from gradeapp.i18n import _, ngettext
from gradeapp.wording.contests import score_text
from gradeapp.wording.doubts import first_few, range_warning, stranger_warning


def change_sentence(contest: Contest, change: Change) -> str:
    entrant = change.entrant
    name = entrant.name or entrant.id or _("A row without a name")
    if change.row is None:
        return _("{name} is no longer in the feed, and still counts.").format(name=name)
    if change.reason is Reason.OUT_OF_RANGE and entrant.listed is not None:
        return f"{name}: {range_warning(contest, entrant.listed)}"
    if change.reason is Reason.STRANGER:
        return stranger_warning(contest, entrant)
    score = score_text(entrant.listed)
    if change.reason is Reason.UNSURE:
        return _("{name} has {score} in a file that may be half written.").format(name=name, score=score)
    if change.reason is Reason.NOT_THE_SUM:
        total = score_text(sum_of(entrant.figures, contest.common_awards.parts))
        text = _("{name} would have {score}, but their parts add up to {total}.")
        return text.format(name=name, score=score, total=total)
    if change.key is None:
        return _("{name} is new, with {score}.").format(name=name, score=score)
    if entrant.listed in (None, contest.score(change.key)):
        return _("The feed says something new about {name}.").format(name=name)
    text = _("{name} would go from {old} to {new}.")
    return text.format(name=name, old=score_text(contest.score(change.key)), new=score)


def frozen_sentence(contest: Contest) -> str:
    if contest.show.final:
        return _("The cutoffs are already final.")
    if is_frozen(contest):
        return _("The ceremony has begun, and this may change its results.")
    return ""


def changes_text(contest: Contest, changes: Sequence[Change]) -> str:
    in_order = sorted(changes, key=lambda change: change.reason)
    sentences = first_few([change_sentence(contest, change) for change in in_order])
    return " ".join([frozen_sentence(contest), *sentences]).strip()


def waiting_text(contest: Contest, waiting: Sequence[Change]) -> str:
    count = len(waiting)
    if not count:
        return ""
    text = ngettext("{count:,} change from the feed waits.", "{count:,} changes from the feed wait.", count)
    return f"{text.format(count=count)} {changes_text(contest, waiting)}"
