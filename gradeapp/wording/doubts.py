"""Why an announcement deserves a second look."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.edits import still_to_come
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.gate import Doubts
from gradeapp.engine.contest.matching import name_key
from gradeapp.engine.contest.results import Placing
from gradeapp.engine.contest.review import differences
from gradeapp.engine.identity import code_key, names_differ
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.wording.contests import console_name, group_label, score_text, tier_label

_MOST_SENTENCES = 3


def parts_warning(placing: Placing) -> str:
    if placing.other_sum is None:
        return ""
    return _("The parts add up to {total}.").format(total=score_text(placing.other_sum))


def range_warning(contest: Contest, score: Decimal) -> str:
    if contest.show.is_in_range(score):
        return ""
    lowest, highest = contest.show.score_range
    if lowest is None:
        text = _("{score} is above the highest possible score, {high}.")
    elif highest is None:
        text = _("{score} is below the lowest possible score, {low}.")
    else:
        text = _("{score} is outside the contest’s range, {low} to {high}.")
    return text.format(score=number_text(score), low=score_text(lowest), high=score_text(highest))


def stranger_warning(contest: Contest, stranger: Entrant) -> str:
    count = contest.show.field_size or contest.officials.total
    name = stranger.name or stranger.id
    if name:
        return _("{name} is not among the {count:,} contestants, and would be one more.").format(name=name, count=count)
    return _("A score without a name would be one more contestant than the {count:,}.").format(count=count)


def doubt_sentences(contest: Contest, doubts: Doubts) -> list[str]:
    """The first few reasons why the gate holds an edit."""
    sentences = []
    if doubts.is_after_final:
        sentences.append(_("The cutoffs are already final."))
    if doubts.is_in_ceremony:
        sentences.append(_("The ceremony has begun, and this may change its results."))
    if doubts.brings_back:
        sentences.append(_("This puts back on air results that were taken off."))
    sentences += [range_warning(contest, score) for score in doubts.out_of_range.values()]
    sentences += [stranger_warning(contest, stranger) for stranger in doubts.strangers.values()]
    return first_few(sentences)


def changed_awards(contest: Contest, edit: ContestEdit) -> list[str]:
    """Whose final award an edit that drops no history would change."""
    sentences = []
    for key, difference in differences(contest, edit).items():
        if difference.changes_award and key in contest.entrants:
            before, after = (tier_label(each.award) if each and each.award else _("No award") for each in difference)
            sentences.append(f"{console_name(contest, key)}: {before} → {after}")
    return first_few(sentences) or [_("No award changes.")]


def first_few(sentences: list[str]) -> list[str]:
    rest = len(sentences) - _MOST_SENTENCES
    if rest <= 0:
        return sentences
    return [*sentences[:_MOST_SENTENCES], _("…and {count:,} more.").format(count=rest)]


def repeat_warning(name: str, earlier: Decimal | None) -> str:
    if earlier is None:
        return ""
    return _("{name} has already been announced, with {score}.").format(name=name, score=score_text(earlier))


def _last_score_of(contest: Contest, name: str) -> Decimal | None:
    for key in reversed(contest.named(name)):
        if contest.is_on_air(key):
            return contest.on_air(key).score
    return None


def listed_doubts(contest: Contest, key: int, score: Decimal) -> list[str]:
    """For a score that is typed for someone in the queue."""
    entrant = contest.entrants[key]
    name = console_name(contest, key)
    doubts = []
    if entrant.listed not in (None, score):
        doubts.append(_("{name} is in the queue with {score}.").format(name=name, score=score_text(entrant.listed)))
    if entrant.group != contest.shown.group:
        text = _("{name} is in {group}, which is not the group that is shown.")
        doubts.append(text.format(name=name, group=group_label(contest, entrant.group)))
    return doubts


def _disqualified_warning(contest: Contest, name: str) -> str:
    if any(contest.entrants[key].decision.disqualified for key in contest.named(name)):
        return _("{name} has been disqualified.").format(name=name)
    return ""


def typed_doubts(contest: Contest, name: str, score: Decimal) -> list[str]:
    """For a name that means one contestant at most."""
    doubts = [
        range_warning(contest, score),
        repeat_warning(name, _last_score_of(contest, name)),
        _disqualified_warning(contest, name),
    ]
    for key in still_to_come(contest, name):
        doubts += listed_doubts(contest, key, score)
    return [doubt for doubt in doubts if doubt]


class _Namesakes:
    """The scores announced under one name, by id. Those of another school are other people."""

    def __init__(self, contest: Contest, name: str, school: str) -> None:
        self._scores: dict[str, Decimal | None] = {}
        for key in contest.names.with_name_or_id(name):
            if contest.is_on_air(key) and not names_differ(contest.entrants[key].school, school):
                self.add(contest.entrants[key].id, contest.on_air(key).score)

    def add(self, entrant_id: str, score: Decimal | None) -> None:
        self._scores[code_key(entrant_id)] = score

    def earlier_score(self, entrant_id: str) -> Decimal | None:
        if not entrant_id:
            return next(iter(self._scores.values()), None)
        # A list that gives ids has told its namesakes apart already.
        return self._scores.get(code_key(entrant_id), self._scores.get(""))


def outdated_doubts(contest: Contest, keys: Iterable[int]) -> list[str]:
    """For those who are about to be announced or called."""
    doubts = []
    for key in keys:
        if key in contest.under_review:
            text = _("A change from the feed waits for {name}, so {score} may be out of date.")
            doubts.append(text.format(name=console_name(contest, key), score=score_text(contest.score(key))))
    return doubts


def queued_doubts(contest: Contest, scores: Mapping[int, Decimal]) -> list[str]:
    """For scores that are about to be announced, in their order."""
    doubts = []
    by_name: dict[tuple[str, str], _Namesakes] = {}
    for key, score in scores.items():
        entrant = contest.entrants[key]
        name = entrant.name or entrant.id
        doubts += outdated_doubts(contest, [key])
        if not name:
            continue
        levelled = name_key(name), name_key(entrant.school)
        if levelled not in by_name:
            by_name[levelled] = _Namesakes(contest, name, entrant.school)
        namesakes = by_name[levelled]
        doubts.append(repeat_warning(name, namesakes.earlier_score(entrant.id)))
        namesakes.add(entrant.id, score)
    return [doubt for doubt in doubts if doubt]
