"""Someone in a contest, and what a list or a feed has said of them."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from gradeapp.engine.contest.events import Aired
from gradeapp.engine.contest.figures import Figures, sum_of, with_values
from gradeapp.engine.contest.group import FIRST_GROUP
from gradeapp.engine.numbers import EXACT

# The fields of an entrant that a list or a feed can set.
_TOLD_FIELDS = ("name", "listed", "official", "withdrawn", "school", "listed_group")


class Fed(NamedTuple):
    """What a list or a feed last said of an entrant. Only a change in it overrides the operator."""

    name: str = ""
    listed: Decimal | None = None
    official: bool = True
    withdrawn: bool = False
    feed: str | None = None  # its path or address; a list has none
    school: str = ""
    listed_group: str = ""
    figures: Figures = ()

    @property
    def is_from_server(self) -> bool:
        return "://" in (self.feed or "")

    def rounding(self, parts: Sequence[str]) -> Decimal:
        """What a ranking server's total adds to the parts, because it rounds each day's sum of tasks."""
        total = sum_of(self.figures, parts)
        if not self.is_from_server or total is None or self.listed is None:
            return Decimal(0)
        return EXACT.subtract(self.listed, total)


class Decision(NamedTuple):
    """What the jury has decided by hand."""

    award: str | None = None  # None leaves it to the rules, and "" takes their award away
    prize: str = ""  # a special prize, beside any award
    disqualified: bool = False


NO_DECISION = Decision()


class Entrant(NamedTuple):
    """`listed` is the score that waits in the queue, and corrections keep it equal to the one on air.

    Someone whom the operator typed in has no listed score and no position.
    """

    name: str = ""
    id: str = ""
    listed: Decimal | None = None
    official: bool = True
    position: int = 0
    withdrawn: bool = False
    fed: Fed | None = None
    group: int = FIRST_GROUP
    school: str = ""  # or country
    listed_group: str = ""  # what a list or a feed calls their group
    figures: Figures = ()
    decision: Decision = NO_DECISION

    @property
    def listed_name(self) -> str:
        """What a list or a feed calls them, whatever the operator has renamed them."""
        return self.fed.name if self.fed else self.name

    @property
    def listed_school(self) -> str:
        return self.fed.school if self.fed else self.school

    @property
    def is_fed(self) -> bool:
        return self.fed is not None and self.fed.feed is not None

    @property
    def can_queue(self) -> bool:
        return bool(self.position) or self.listed is not None

    def differs_from(self, parts: Sequence[str]) -> bool:
        """Whether their score is not the sum of the parts that they have, a server's rounding aside."""
        total = sum_of(self.figures, parts)
        if total is None or self.listed in (None, total):
            return False
        rounding = self.fed.rounding(parts) if self.fed else Decimal(0)
        is_no_rounding = abs(rounding) >= 1
        return is_no_rounding or self.listed != EXACT.add(total, rounding)

    def as_fed(self, feed: str | None = None) -> Fed:
        """What this row of a list or a feed says."""
        return Fed(
            name=self.name,
            listed=self.listed,
            official=self.official,
            withdrawn=self.withdrawn,
            feed=feed,
            school=self.school,
            listed_group=self.listed_group,
            figures=self.figures,
        )

    def told(self, fed: Fed, parts: Sequence[str] = ()) -> "Entrant":
        """Where the row has any of the `parts`, the score is their sum, with those from earlier lists."""
        before = self.fed or Fed()
        has_parts = sum_of(fed.figures, parts) is not None
        rounding = fed.rounding(parts)
        fed = _with_blanks_filled(fed, before)
        if has_parts:  # with the days that other lists gave, and a server's rounding
            fed = fed._replace(listed=_rounded_sum(fed.figures, parts, rounding))
        changes: dict[str, Any] = {}
        for field in _TOLD_FIELDS:
            if getattr(fed, field) != getattr(before, field):
                changes[field] = getattr(fed, field)
        news = [figure for figure in fed.figures if figure not in before.figures]
        if news:
            changes["figures"] = with_values(self.figures, news)
        if has_parts:
            changes.pop("listed", None)
        replaces_a_fed_total = self.is_fed and fed.listed != before.listed
        sums_differently = has_parts and (replaces_a_fed_total or rounding != before.rounding(parts))
        if sums_differently or any(figure.name in parts for figure in news):
            changes["listed"] = _rounded_sum(changes.get("figures", self.figures), parts, rounding)
        if self.decision.disqualified:
            changes["withdrawn"] = True
        return self._replace(fed=fed, **changes)

    def aired_as(self, key: int, score: Decimal | None) -> Aired:
        """The event that agrees with this record, for someone who would otherwise be on air with `score`."""
        if self.withdrawn or score is None:
            return Aired(key, score=None, group=self.group)
        if self.listed is not None:
            score = self.listed
        return Aired(key, score=score, official=self.official, group=self.group, figures=self.figures)


def _rounded_sum(figures: Figures, parts: Sequence[str], rounding: Decimal) -> Decimal | None:
    total = sum_of(figures, parts)
    if total is None:
        return None
    return EXACT.add(total, rounding)


def _with_blanks_filled(fed: Fed, before: Fed) -> Fed:
    """A blank, or a column that this list lacks, takes nothing away."""
    if fed.listed is None:
        fed = fed._replace(listed=before.listed)
    if before.school and not fed.school:
        fed = fed._replace(school=before.school)
    if before.listed_group and not fed.listed_group:
        fed = fed._replace(listed_group=before.listed_group)
    if before.figures:
        fed = fed._replace(figures=with_values(before.figures, fed.figures))
    return fed
