"""What accepting a feed's waiting changes would do."""

from collections.abc import Sequence

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.feed_intake import Change, Reason, edit_for
from gradeapp.engine.contest.review import Review, review_of


def to_review(waiting: Sequence[Change], reason: Reason | None = None) -> list[Change]:
    """Those that wait for one reason, the gravest by default, so that a sound rejudge never brings a 5000 with it."""
    if reason is None:
        reason = min((change.reason for change in waiting), default=Reason.REVIEW)
    return [change for change in waiting if change.reason is reason]


def review_feed(contest: Contest, changes: Sequence[Change]) -> Review:
    """With those who are missing still kept."""
    edit = edit_for(contest, changes)
    missing = [change.key for change in changes if change.key is not None and not change.row]
    return review_of(contest, edit, dict.fromkeys(edit.entrants), missing)
