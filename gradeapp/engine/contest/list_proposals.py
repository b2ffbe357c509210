"""What a further list most likely is. The organizer always has the last word."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import count

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.figures import value_of
from gradeapp.engine.contest.matching import keys_for
from gradeapp.engine.contest.results import copy_of
from gradeapp.engine.contest.review import has_whole_scores, members
from gradeapp.engine.contest.score_lists import Kind, ScoreList, has_contestants, load_first
from gradeapp.engine.identity import names_differ
from gradeapp.i18n import _

_DAY = re.compile(r"(?<![a-z])(?:day|d)[ _-]?(\d)(?!\d)|(?<!\d)(\d) ?일차|第([1-9一二三四])[天试]", re.IGNORECASE)
_CHINESE_DIGITS = str.maketrans("一二三四", "1234")
_BETWEEN_WORDS = re.compile(r"[\s_.-]+")

# A list that is shorter than this share of the field is more likely late entries than a division.
_FIELD_PER_LATE_ENTRY = 10


@dataclass(frozen=True)
class Overlap:
    """How one list compares with the contestants."""

    rows: int
    matched: int  # rows that are someone already here
    repeated: int  # of those, the ones that give the same score again, or a first one
    part: str = ""  # the part whose scores most of them repeat
    group: int | None = None  # the one of several that they are all in

    @property
    def is_same_people(self) -> bool:
        return self.matched * 2 > self.rows

    @property
    def is_same_scores(self) -> bool:
        return bool(self.part) or self.repeated * 2 > self.matched


def _pairs(contest: Contest, rows: Sequence[Entrant], group: int | None) -> dict[int, Entrant]:
    """Rows by whom they mean. Divisions are often each numbered from 1, so an id alone proves little."""
    pairs = {}
    for key, row in zip(keys_for(members(contest, group), rows), rows, strict=True):
        if key is None or names_differ(contest.entrants[key].listed_name, row.name):
            continue
        if row.name or row.id or row.listed == contest.score(key):
            pairs[key] = row
    return pairs


def _likely_group(contest: Contest, each: ScoreList) -> int | None:
    if len(contest.groups) == 1 or each.names_groups:
        return None
    matched = Counter({group: len(_pairs(contest, each.rows, group)) for group in contest.groups})
    (group, most), (_second, next_most) = matched.most_common(2)
    covers_the_list = most >= len(_pairs(contest, each.rows, None))
    return group if most > next_most and covers_the_list else None


def _repeats(row: Entrant, held: Decimal | None) -> bool:
    return held is None or held == row.listed


def _repeated_part(contest: Contest, pairs: dict[int, Entrant]) -> str:
    repeats: Counter[str] = Counter()
    for key, row in pairs.items():
        for part in contest.common_awards.parts:
            value = value_of(contest.entrants[key].figures, part)
            repeats[part] += value is not None and value == row.listed
    for part, times in repeats.most_common(1):
        if times * 2 > len(pairs):
            return part
    return ""


def _overlap(contest: Contest, each: ScoreList) -> Overlap:
    group = _likely_group(contest, each)
    pairs = _pairs(contest, each.rows, group)
    return Overlap(
        rows=len(each.rows),
        matched=len(pairs),
        repeated=sum(_repeats(row, contest.score(key)) for key, row in pairs.items()),
        part=_repeated_part(contest, pairs),
        group=group,
    )


def overlaps(contest: Contest, lists: Sequence[ScoreList]) -> list[Overlap]:
    """Where there is nobody yet, the others are compared with the first list."""
    if has_contestants(contest):
        return [_overlap(contest, each) for each in lists]
    with_first = copy_of(contest)
    with_first.apply(load_first(contest, lists[0]))
    of_first = Overlap(rows=len(lists[0].rows), matched=0, repeated=0)
    return [of_first, *(_overlap(with_first, each) for each in lists[1:])]


def possible_kinds(contest: Contest, lists: Sequence[ScoreList]) -> list[Kind]:
    kinds = list(Kind)
    if not has_contestants(contest):
        kinds.remove(Kind.REJUDGE)
    if any(each.names_groups for each in lists):
        kinds.remove(Kind.GROUP)
    return kinds


def likely_kind(contest: Contest, lists: Sequence[ScoreList], found: Sequence[Overlap]) -> Kind:
    possible = possible_kinds(contest, lists)
    same_people = [overlap for overlap in found if overlap.is_same_people]
    if same_people:
        is_one_list = len(same_people) == 1 or all(overlap.part or overlap.group for overlap in same_people)
        is_repeat = is_one_list and all(overlap.is_same_scores for overlap in same_people)
        return Kind.REJUDGE if is_repeat and Kind.REJUDGE in possible else Kind.PART
    if len(contest.groups) > 1 and not has_contestants(contest):  # the groups are set up, and wait for their lists
        return Kind.MORE
    are_late_entries = all(overlap.rows * _FIELD_PER_LATE_ENTRY <= len(contest.entrants) for overlap in found)
    return Kind.GROUP if Kind.GROUP in possible and not are_late_entries else Kind.MORE


def _day_name(number: int) -> str:
    return _("Day {number}").format(number=number)


def _day_in(name: str) -> int | None:
    found = _DAY.search(name)
    if found is None:
        return None
    digit = "".join(found.groups(""))
    return int(digit.translate(_CHINESE_DIGITS))


def _part_in(name: str, parts: Sequence[str]) -> str:
    """The day that a file's name tells, as the contest calls it."""
    day = _day_in(name)
    if day is None:
        return ""
    return next((part for part in parts if _day_in(part) == day), _day_name(day))


def part_names(contest: Contest, lists: Sequence[ScoreList]) -> tuple[str, list[str]]:
    """A name for the scores that are there, if they need one, and one for each list."""
    parts = contest.common_awards.parts
    told = [_part_in(each.name, parts) for each in lists]
    taken = set(told)
    for entrant in contest.entrants.values():
        taken.update(figure.name for figure in entrant.figures if figure.name in parts)
    unfilled = (part for part in parts if part not in taken)
    further = (name for name in map(_day_name, count(len(parts) + 1)) if name not in taken)

    def next_name() -> str:
        return next(unfilled, "") or next(further)

    held = next_name() if has_whole_scores(contest) else ""
    return held, [name or next_name() for name in told]


def group_names(lists: Sequence[ScoreList]) -> list[str]:
    """The words that tell each file's name from the others'."""
    stems = [each.name.rsplit(".", 1)[0] for each in lists]
    if len(stems) == 1:
        return stems
    words = [_BETWEEN_WORDS.split(stem) for stem in stems]
    common = set(words[0]).intersection(*words)
    own_words = [[word for word in found if word not in common] for found in words]
    return [" ".join(own) or stem for own, stem in zip(own_words, stems, strict=True)]
