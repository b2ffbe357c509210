"""Which of a contest's columns is the score: the total that the values show, or else the one that its heading names."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.contest.columns import CandidateColumn
from gradeapp.reading.contest.ranks import follows_ranks
from gradeapp.reading.questions import Answer, Question
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn
from gradeapp.reading.vocabulary import bare, is_average, role_of, total_strength

_SAMPLE_ROWS = 60
_AGREEING_SHARE = Decimal("0.9")  # a jury may have changed a few totals by hand
_ROUNDING = Decimal("0.02")
_MOST_ANSWERS = 5
_SCORE_WORDS = frozenset("score scores points pts result 점수 성적 득점 分数 分數 成绩 成績 得分 得点".split())
_ASIDE = re.compile(r"(?<![\d\s])\s*[%％]|^[%％]|percent|penalt|\btime\b|백분|비율|페널티|패널티|百分|罚时|罰時|用时")


class Total(NamedTuple):
    likely: list[CandidateColumn]  # the likeliest first
    is_certain: bool


def find_total(candidates: list[CandidateColumn]) -> Total:
    scored = [each for each in candidates if not _is_aside(each.column)] or candidates
    if len(scored) == 1:
        return Total(likely=scored, is_certain=True)
    sums = _Sums([each.column for each in scored])
    headed = _headed_as_total(scored)
    plain = [each for each in scored if bare(each.column.name) in _SCORE_WORDS]
    shown = [each for each in scored if each.column is sums.whole]
    found = _by_values(shown[0], sums, headed, plain) if shown else _by_headings(headed, plain)
    if found:
        return Total(likely=[found], is_certain=True)

    def likelihood(each: CandidateColumn) -> tuple[bool, ...]:
        name = each.column.name
        return (follows_ranks(each), _is_among(name, plain), _is_among(name, shown), _is_among(name, headed))

    return Total(likely=sorted(scored, key=likelihood, reverse=True), is_certain=False)


def total_question(total: Total, names: list[str]) -> Question:
    answers = []
    for each in total.likely[:_MOST_ANSWERS]:
        answers.append(Answer(each.column.name, choices=Choices(score_column=each.column.name)))
    remedy = _("Name it with --column. It is probably “{likely}”, of: {names}")
    return Question(
        key="contest-total",
        text=_("Which column is the total?"),
        answers=tuple(answers),
        remedy=remedy.format(likely=total.likely[0].column.name, names=", ".join(names)),
    )


def _is_among(name: str, lists: list[CandidateColumn]) -> bool:
    return any(each.column.name == name for each in lists)


def _is_aside(column: MarkColumn) -> bool:
    """A percentage, a mean, a penalty or a time. The 40% of a weighted task is none of those."""
    return is_average(column.name) or bool(_ASIDE.search(column.label.casefold()))


def _headed_as_total(scored: list[CandidateColumn]) -> list[CandidateColumn]:
    """Those most plainly named so. Of several such as Day 1 total, each is only a piece."""
    totals = [each for each in scored if role_of(each.column.name) is Role.TOTAL]
    strongest = max((total_strength(each.column.name) for each in totals), default=0)
    if not strongest and len(totals) > 1:
        return []
    return [each for each in totals if total_strength(each.column.name) == strongest]


def _by_headings(headed: list[CandidateColumn], plain: list[CandidateColumn]) -> CandidateColumn | None:
    """Beside Score, a Total that is no sum may be what the score is out of."""
    named = headed + plain
    if len(named) == 1:
        return named[0]
    return None


def _by_values(
    shown: CandidateColumn, sums: "_Sums", headed: list[CandidateColumn], plain: list[CandidateColumn]
) -> CandidateColumn | None:
    if _is_among(shown.column.name, headed) and total_strength(shown.column.name):
        return shown
    rivals = [each for each in headed + plain if each is not shown and not sums.is_piece(each.column)]
    if not rivals:
        is_named = _is_among(shown.column.name, headed + plain)
        if is_named or sums.explains_all:
            return shown
        return None
    if len(rivals) == 1 and sums.may_be_piece_of(rivals[0].column):
        return rivals[0]
    return None


class _Sums:
    """Which columns add up others, on a sample of the rows. A blank adds nothing."""

    def __init__(self, columns: list[MarkColumn]) -> None:
        places = list(columns[0].cells)
        places = places[:: max(1, len(places) // _SAMPLE_ROWS)]
        self._values = {column.name: [_points(column, place) for place in places] for column in columns}
        self._pieces: dict[str, list[str]] = {}
        for name in self._values:
            if pieces := self._run_beside(name):
                self._pieces[name] = pieces
        self._find_sum_of_sums()
        outermost = [column for column in columns if self._is_outermost(column.name)]
        self.whole = outermost[0] if len(outermost) == 1 else None

    def _adds_up(self, name: str, added: Sequence[Decimal]) -> bool:
        rows = [(total, part) for total, part in zip(self._values[name], added, strict=True) if total or part]
        agreeing = sum(abs(total - part) <= _ROUNDING for total, part in rows)
        return bool(rows) and agreeing >= _AGREEING_SHARE * len(rows)

    def _run_beside(self, name: str) -> list[str]:
        """The longest run of columns, just before or after this one, that adds up to it."""
        names = list(self._values)
        at = names.index(name)
        longest: list[str] = []
        for side in (names[:at][::-1], names[at + 1 :]):
            added = [Decimal(0)] * len(self._values[name])
            for count, other in enumerate(side, 1):
                added = [so_far + value for so_far, value in zip(added, self._values[other], strict=True)]
                if count > max(1, len(longest)) and self._adds_up(name, added):
                    longest = side[:count]
        return longest

    def _find_sum_of_sums(self) -> None:
        """A total over days, each of which stands beside its own tasks."""
        days = list(self._pieces)
        if len(days) < 2:
            return
        for name in self._values:
            others = [day for day in days if day != name]
            added = [sum(row, Decimal(0)) for row in zip(*(self._values[day] for day in others), strict=True)]
            if len(others) > 1 and self._adds_up(name, added):
                self._pieces[name] = others

    def _is_outermost(self, name: str) -> bool:
        return name in self._pieces and not any(name in pieces for pieces in self._pieces.values())

    def is_piece(self, column: MarkColumn) -> bool:
        """A column headed Total is not, even if it is added to something: what that gives is for the user to say."""
        if total_strength(column.name) > 1:
            return False
        return any(column.name in pieces for pieces in self._pieces.values())

    @property
    def explains_all(self) -> bool:
        explained = set(self._pieces).union(*self._pieces.values())
        return explained == set(self._values)

    def may_be_piece_of(self, column: MarkColumn) -> bool:
        """Whether the sum is nowhere above a column that differs from row to row, as no maximum does."""
        assert self.whole
        values = self._values[column.name]
        pairs = zip(self._values[self.whole.name], values, strict=True)
        return len(set(values)) > 1 and all(piece <= value for piece, value in pairs)


def _points(column: MarkColumn, place: int) -> Decimal:
    cell = column.cells.get(place)
    if isinstance(cell, Decimal):
        return cell
    return Decimal(0)
