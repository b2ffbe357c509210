"""A further list, matched with the contestants, and what accepting it would do."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.contest import days
from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.events import around
from gradeapp.engine.contest.figures import sum_of
from gradeapp.engine.contest.matching import keys_for
from gradeapp.engine.contest.merging import Merge, changed_only, events_for
from gradeapp.engine.contest.results import Placing, copy_of, final_results
from gradeapp.errors import InputError
from gradeapp.i18n import _


class Difference(NamedTuple):
    """One contestant's final result, before and after. None where they are not in the results."""

    before: Placing | None
    after: Placing | None

    @property
    def placing(self) -> Placing:
        placing = self.after or self.before
        assert placing
        return placing

    @property
    def changes_award(self) -> bool:
        before = self.before.award if self.before else None
        after = self.after.award if self.after else None
        return before != after


class Overruled(NamedTuple):
    """The list repeats a score that has since been corrected by hand. The correction stays."""

    placing: Placing
    listed: Decimal


@dataclass(frozen=True)
class Review:
    edit: ContestEdit
    listed: Mapping[int, Decimal | None]  # each row's key, with the total that the row gives, if it gives one
    matched: int  # rows that are someone already here
    changed: list[Difference]  # in a score, a figure that the rules use, or anything else that a list says
    new: list[Difference]
    missing: list[Difference]  # those whom the list does not have
    award_changes: list[Difference]
    overruled: list[Overruled]
    lost_corrections: list[Difference]  # made by hand, where the list now says something new


def review_rejudge(
    contest: Contest, rows: Sequence[Entrant], *, remove_missing: bool, within: int | None = None
) -> Review:
    """The rows replace what earlier lists said. `within` is the group that they are all of, if that is known."""
    held = members(contest, within)
    merge = Merge(contest, rows, keys_for(held, rows), contest.common_awards.parts)
    edit = _edit(contest, merge.told, merge, awards=None)
    listed = {key: _listed_total(contest, row) for key, row in zip(merge.told, rows, strict=True)}
    review = review_of(contest, edit, listed, missing_from(held, listed))
    return removing_missing(contest, review) if remove_missing else review


def review_addition(contest: Contest, rows: Sequence[Entrant]) -> Review:
    """Every row is someone new, as when each division has its own file."""
    merge = Merge(contest, rows, [None] * len(rows), contest.common_awards.parts)
    return review_of(contest, _edit(contest, merge.told, merge, awards=None), dict.fromkeys(merge.told), missing=[])


def review_part(
    contest: Contest, rows: Sequence[Entrant], part: str, *, first_part: str, within: int | None = None
) -> Review:
    """Each row's score is one day's, new or rejudged. Scores that were not in parts yet become `first_part`."""
    must_split = has_whole_scores(contest)
    if not part or (must_split and first_part in ("", part)):
        raise InputError(_("Give each part a name of its own."))
    split = days.split_into_days(contest, first_part if must_split else "")
    rows = days.as_day(split, rows, part)
    parts = list(contest.common_awards.parts)
    if must_split:
        parts.append(first_part)
    held = members(split, within)
    keys = keys_for(held, rows)
    rows = [days.with_sums(row, held.get(key or 0)) for row, key in zip(rows, keys, strict=True)]
    # Where the day's tasks are the parts, the day itself would count twice.
    if not any(sum_of(row.figures, parts) is not None for row in rows):
        parts.append(part)
    awards = replace(contest.common_awards, parts=tuple(dict.fromkeys(parts)))
    merge = Merge(split, rows, keys, awards.parts)
    new_awards = None if awards == contest.common_awards else awards
    edit = _edit(contest, {**split.entrants, **merge.told}, merge, awards=new_awards)
    return review_of(contest, edit, dict.fromkeys(merge.told), missing_from(held, merge.told))


def removing_missing(contest: Contest, review: Review) -> Review:
    """What the same list would do if those whom it lacks were removed."""
    trial = copy_of(contest)
    trial.apply(review.edit)
    keys = [each.placing.key for each in review.missing]
    dropped = {key: _dropped(trial.entrants[key]) for key in keys}
    removal = ContestEdit(entrants=dropped, events=tuple(events_for(trial, dropped)))
    removed = review_of(contest, followed_by(review.edit, removal), review.listed, missing=[])
    return replace(removed, missing=review.missing)


def followed_by(first: ContestEdit, second: ContestEdit) -> ContestEdit:
    """Two edits of entrants and events, as one."""
    return replace(first, entrants={**first.entrants, **second.entrants}, events=first.events + second.events)


def members(contest: Contest, group: int | None) -> dict[int, Entrant]:
    """Of one group, or of all."""
    return {key: entrant for key, entrant in contest.entrants.items() if group in (None, entrant.group)}


def has_whole_scores(contest: Contest) -> bool:
    """Whether there are scores, and none is in parts yet. Last year's rules may name parts that nobody has."""
    parts = contest.common_awards.parts
    present = {key: entrant for key, entrant in contest.entrants.items() if not entrant.withdrawn}
    if any(sum_of(entrant.figures, parts) is not None for entrant in present.values()):
        return False
    return any(contest.score(key) is not None for key in present)


def _listed_total(contest: Contest, row: Entrant) -> Decimal | None:
    """None for a row that has only some of the parts."""
    parts = contest.common_awards.parts
    given = [figure for figure in row.figures if figure.name in parts]
    if not given:
        return row.listed
    return sum_of(row.figures, parts) if len(given) == len(parts) else None


def missing_from(held: Mapping[int, Entrant], listed: Iterable[int]) -> list[int]:
    absent = held.keys() - set(listed)
    return [key for key in sorted(absent) if not held[key].withdrawn]


def _dropped(entrant: Entrant) -> Entrant:
    """It counts as the list's word, so that a later list that has them brings them back."""
    fed = entrant.fed or entrant.as_fed()
    return entrant._replace(withdrawn=True, fed=fed._replace(withdrawn=True))


def _edit(contest: Contest, entrants: dict[int, Entrant], merge: Merge, awards: Awards | None) -> ContestEdit:
    changed = changed_only(contest, entrants)
    events = around(events_for(contest, changed), groups=merge.groups, awards=awards)
    return ContestEdit(_("Load a list"), entrants=changed, events=events)


def _placings(contest: Contest) -> dict[int, Placing]:
    placings = {}
    for group in final_results(contest):
        placings.update({placing.key: placing for placing in group.placings})
    return placings


def differences(contest: Contest, edit: ContestEdit) -> dict[int, Difference]:
    """Everyone's final result before and after an edit that drops no history, best first in each group."""
    before = _placings(contest)
    trial = copy_of(contest)
    trial.apply(edit)
    after = _placings(trial)
    return {key: Difference(before=before.get(key), after=after.get(key)) for key in {**after, **before}}


def review_of(
    contest: Contest, edit: ContestEdit, listed: Mapping[int, Decimal | None], missing: Sequence[int]
) -> Review:
    everyone = differences(contest, edit)
    in_list = [each for key, each in everyone.items() if key in listed]
    used = contest.common_awards.figure_names
    overruled = []
    for each in in_list:
        score = listed[each.placing.key]
        if each.after and score is not None and score != each.after.score:
            overruled.append(Overruled(placing=each.after, listed=score))
    return Review(
        edit=edit,
        listed=listed,
        matched=sum(key in contest.entrants for key in listed),
        changed=[each for each in in_list if each.before and _facts(each.before, used) != _facts(each.after, used)],
        new=[each for each in in_list if each.before is None],
        missing=[everyone[key] for key in missing],
        award_changes=[each for each in everyone.values() if each.changes_award],
        overruled=overruled,
        lost_corrections=[each for each in in_list if _loses_a_correction(each, contest.common_awards.parts)],
    )


def _loses_a_correction(difference: Difference, parts: Sequence[str]) -> bool:
    before, after = difference
    if before is None or after is None:
        return False
    was = before.entrant
    if was.fed is None:  # they were typed in
        return before.score is not None and not was.position and not _is_kept(before.score, after)
    by_hand = set(was.figures) - set(was.fed.figures)
    if not by_hand <= set(after.entrant.figures):
        return True
    untouched = sum_of(was.figures, parts)
    if untouched is None:
        untouched = was.fed.listed
    return before.score != untouched and not _is_kept(before.score, after)


def _is_kept(score: Decimal | None, after: Placing) -> bool:
    """As the score, or as the part that it has become."""
    fed = after.entrant.fed or after.entrant.as_fed()
    by_hand = set(after.entrant.figures) - set(fed.figures)
    return score == after.score or any(figure.value == score for figure in by_hand)


def _facts(placing: Placing | None, used: Sequence[str]) -> object:
    if placing is None:
        return None
    entrant = placing.entrant
    figures = {figure for figure in entrant.figures if figure.name in used}
    return placing.score, entrant.name, entrant.school, entrant.group, entrant.official, figures
