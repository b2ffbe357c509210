"""What accepting a further list would do, in words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.figures import Figures, value_of
from gradeapp.engine.contest.results import Placing, copy_of
from gradeapp.engine.contest.review import Difference, Review
from gradeapp.i18n import _, ngettext, pgettext
from gradeapp.wording.contests import group_label, score_text, tier_label


class ReviewColumn(NamedTuple):
    title: str
    text: Callable[[Difference], str]
    is_figure: bool = False


def _arrow(old: str, new: str) -> str:
    return new if old == new else f"{old or '–'} → {new or '–'}"


def _score(placing: Placing | None) -> str:
    return score_text(placing.score if placing else None)


def _award(placing: Placing | None) -> str:
    if placing is None or placing.award is None:
        return _("No award")
    return tier_label(placing.award)


def _score_change(each: Difference) -> str:
    if each.before is None:
        return _score(each.after)
    return _arrow(_score(each.before), _score(each.after))


def _award_change(each: Difference) -> str:
    if each.before is None:
        return _award(each.after)
    return _arrow(_award(each.before), _award(each.after))


def _standing(placing: Placing) -> str:
    return _("official") if placing.entrant.official else _("unofficial")


def changes_nothing(review: Review) -> bool:
    return not (review.changed or review.new or review.award_changes or review.lost_corrections)


def review_headline(review: Review) -> str:
    if review.new and not review.matched and not any(each.before for each in review.award_changes):
        count = len(review.new)
        return ngettext("{count:,} contestant is added", "{count:,} contestants are added", count).format(count=count)
    if count := len(review.award_changes):
        text = ngettext("{count:,} contestant’s award changes", "{count:,} contestants’ awards change", count)
        return text.format(count=count)
    if changes_nothing(review):
        return _("No score or award changes")
    return _("Nobody’s award changes")


class ReviewColumns:
    """Who each row is, in enough detail to tell namesakes apart, and what happens to them."""

    def __init__(self, contest: Contest, review: Review) -> None:
        self._after = copy_of(contest)
        self._after.apply(review.edit)
        self._listed = {each.placing.key: each.listed for each in review.overruled}

    def of(self, rows: Sequence[Difference]) -> list[ReviewColumn]:
        """A column that would be empty is left out."""
        columns = [
            ReviewColumn(_("Name"), lambda each: each.placing.entrant.name),
            ReviewColumn(pgettext("contest", "ID"), lambda each: each.placing.entrant.id),
            ReviewColumn(_("School"), lambda each: each.placing.entrant.school),
            ReviewColumn(_("Group"), lambda each: self._group(each.placing)),
            ReviewColumn(_("Score"), _score_change, is_figure=True),
            ReviewColumn(_("Award"), _award_change),
            ReviewColumn(_("Details"), self._details),
        ]
        return [column for column in columns if any(map(column.text, rows))]

    def _group(self, placing: Placing) -> str:
        if len(self._after.groups) == 1:
            return ""
        return group_label(self._after, placing.entrant.group)

    def _details(self, each: Difference) -> str:
        before, after = each
        if after is None:
            return _("Removed")
        if before is None:
            return " · ".join([_("Newly listed"), *self._figure_changes((), after.entrant.figures)])
        texts = self._figure_changes(before.entrant.figures, after.entrant.figures)
        texts += self._record_changes(before, after)
        if after.key in self._listed:
            texts.append(_("the list says {score}").format(score=score_text(self._listed[after.key])))
        return " · ".join(texts)

    def _figure_changes(self, before: Figures, after: Figures) -> list[str]:
        texts = []
        for name in self._after.common_awards.figure_names:
            old = value_of(before, name)
            new = value_of(after, name)
            if old is None and new is not None:
                texts.append(f"{name}: {score_text(new)}")
            elif old != new:
                texts.append(f"{name}: {_arrow(score_text(old), score_text(new))}")
        return texts

    def _record_changes(self, before: Placing, after: Placing) -> list[str]:
        pairs = [
            (before.entrant.name, after.entrant.name),
            (before.entrant.school, after.entrant.school),
            (self._group(before), self._group(after)),
            (_standing(before), _standing(after)),
        ]
        return [_arrow(old, new) for old, new in pairs if old != new]
