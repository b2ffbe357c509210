"""A feed's list, sorted into what goes on at once and what waits for the operator."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.feed_edits import follow_feed, owners_of
from gradeapp.engine.contest.figures import sum_of
from gradeapp.engine.contest.gate import doubts_about
from gradeapp.engine.contest.matching import keys_for
from gradeapp.engine.contest.merging import Merge
from gradeapp.engine.contest.show import Scene


class Reason(IntEnum):
    """Why a change waits. Each reason has a review of its own, in this order."""

    OUT_OF_RANGE = auto()
    STRANGER = auto()
    UNSURE = auto()  # its file may be half written
    NOT_THE_SUM = auto()  # a total that their parts do not add up to
    REVIEW = auto()


@dataclass(frozen=True, kw_only=True)
class FeedList:
    rows: Sequence[Entrant]
    gone: Collection[str] = ()  # ids that the source has dropped for certain
    unsure: Collection[int] = ()  # places in `rows`
    is_partial: bool = False


@dataclass(frozen=True, kw_only=True)
class Change:
    """What the source says about one contestant."""

    subject: str  # tells them apart from one list to the next
    key: int | None  # None is someone new
    row: Entrant | None  # None where their row is missing
    entrant: Entrant  # as they would be
    reason: Reason = Reason.REVIEW

    @property
    def said(self) -> str:
        """As text, to tell whether the source has since said something else."""
        if self.row is None:
            return f"missing {self.entrant.listed_name}"
        return repr(tuple(self.row.as_fed()))


@dataclass(frozen=True)
class Intake:
    edit: ContestEdit | None = None  # all that need not wait
    waiting: list[Change] = field(default_factory=list)


def is_frozen(contest: Contest) -> bool:
    """After Final and in a ceremony, nothing changes by itself."""
    show = contest.show
    return show.final or show.scene == Scene.CEREMONY or bool(show.ceremony)


def _needs_review(contest: Contest) -> bool:
    if is_frozen(contest):
        return True
    return contest.announced_in_all_groups > 0 and not contest.show.feed_on_air


def _facts(entrant: Entrant) -> object:
    return entrant.name, entrant.school, entrant.group, entrant.official, entrant.withdrawn, set(entrant.figures)


def _is_news(contest: Contest, change: Change) -> bool:
    if change.key is None:
        return True
    if _facts(change.entrant) != _facts(contest.entrants[change.key]):
        return True
    return not change.entrant.withdrawn and change.entrant.listed not in (None, contest.score(change.key))


def _leaves_its_parts(contest: Contest, key: int | None, row: Entrant, entrant: Entrant) -> bool:
    """Once the operator has accepted that someone's total is not their sum, it follows the feed."""
    parts = contest.common_awards.parts
    if key is None or sum_of(row.figures, parts) is not None:
        return False
    old = contest.entrants[key]
    if entrant.listed == old.listed or old.differs_from(parts):
        return False
    return sum_of(entrant.figures, parts) not in (None, entrant.listed)


def _listed(contest: Contest, listed: FeedList) -> list[Change]:
    """One for each row, whether or not it says anything new."""
    keys = keys_for(contest.entrants, listed.rows)
    told = Merge(contest, listed.rows, keys, contest.common_awards.parts, feed=contest.show.feed).told
    doubts = doubts_about(contest, ContestEdit(entrants=told))
    namesakes: Counter[str] = Counter()
    changes = []
    for place, (told_key, entrant) in enumerate(told.items()):
        row = listed.rows[place]
        subject = str(told_key)
        if keys[place] is None:
            who = repr((row.id, row.name, row.school, row.listed_group))
            namesakes[who] += 1
            subject = f"{who} {namesakes[who]}"
        reason = Reason.REVIEW
        if told_key in doubts.out_of_range:
            reason = Reason.OUT_OF_RANGE
        elif told_key in doubts.strangers:
            reason = Reason.STRANGER
        elif place in listed.unsure:
            reason = Reason.UNSURE
        elif _leaves_its_parts(contest, keys[place], row, entrant):
            reason = Reason.NOT_THE_SUM
        changes.append(Change(subject=subject, key=keys[place], row=row, entrant=entrant, reason=reason))
    return changes


def _missing(contest: Contest, present: Collection[int]) -> list[Change]:
    """Only someone whom a feed has listed can be missing from it."""
    changes = []
    for key, entrant in contest.entrants.items():
        if key in present or entrant.withdrawn or not entrant.is_fed:
            continue
        if entrant.fed and not entrant.fed.withdrawn:  # or else the operator has brought them back
            changes.append(Change(subject=str(key), key=key, row=None, entrant=entrant))
    return changes


def _is_dismissed(contest: Contest, change: Change) -> bool:
    earlier = contest.show.feed_dismissed.get(change.subject)
    return earlier is not None and earlier == change.said


def _still_dismissed(contest: Contest, listed: Sequence[Change]) -> dict[str, str]:
    """A dismissal is forgotten once the source says something else."""
    dismissed = dict(contest.show.feed_dismissed)
    for change in listed:
        if change.reason is not Reason.UNSURE and not _is_dismissed(contest, change):
            dismissed.pop(change.subject, None)
    return dismissed


def edit_for(contest: Contest, changes: Sequence[Change], gone: Collection[str] = ()) -> ContestEdit:
    """Takes in the changes' rows."""
    rows = [change.row for change in changes if change.row]
    keys = [change.key for change in changes if change.row]
    edit = follow_feed(contest, rows, gone, keys=keys) or ContestEdit()
    # The feed takes the list's contestants over, and the gate must still know that there was a list.
    if edit.entrants and contest.officials.loaded and not contest.show.feed_follows_a_list:
        return replace(edit, show={"feed_follows_a_list": True})
    return edit


def take_in(contest: Contest, listed: FeedList) -> Intake:
    needs_review = _needs_review(contest)
    changes = _listed(contest, listed)
    passing = []
    waiting = []
    for change in changes:
        if _is_dismissed(contest, change):
            continue
        is_doubtful = change.reason is not Reason.REVIEW
        if (needs_review or is_doubtful) and _is_news(contest, change):
            waiting.append(change)
        elif not is_doubtful and not is_frozen(contest):
            passing.append(change)

    # A row that a file lacks may simply not be written yet, so only a source that is certain removes anyone.
    present = {change.key for change in changes if change.key is not None}
    certainly_gone = {key for each in listed.gone for key in owners_of(contest, each, still_listed=present)}
    gone = []
    for change in _missing(contest, present):
        if listed.is_partial or _is_dismissed(contest, change):
            continue
        if change.key in certainly_gone and not needs_review:
            gone.append(change.entrant.id)
        else:
            waiting.append(change)

    edit = edit_for(contest, passing, gone)
    dismissed = _still_dismissed(contest, changes)
    if dismissed != contest.show.feed_dismissed:
        edit = replace(edit, show={**edit.show, "feed_dismissed": dismissed})
    if edit == ContestEdit():
        return Intake(waiting=waiting)
    return Intake(edit=edit, waiting=waiting)


def dismissal(contest: Contest, changes: Sequence[Change]) -> Mapping[str, object]:
    """The fields of the show that keep these from coming back."""
    dismissed = {change.subject: change.said for change in changes}
    return {"feed_dismissed": contest.show.feed_dismissed | dismissed}
