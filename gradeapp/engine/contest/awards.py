"""How a contest gives its awards: tiers, roundings and presets."""

from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction

from gradeapp.engine.contest.merit import TieBreak
from gradeapp.engine.numbers import MAX_DIGITS, number_text, parse_number, parse_whole, round_half_up, shortened
from gradeapp.errors import InputError
from gradeapp.i18n import _

MENTION = "hm"  # the name of the award that an honourable mention is


class Rounding(StrEnum):
    FLOOR = "floor"
    AT_LEAST = "at-least"
    AT_MOST = "at-most"


@dataclass(frozen=True)
class Tier:
    """An award with one cumulative limit: a share of the field, a head-count, or a line set by hand."""

    name: str
    share: Fraction | None = None
    places: int | None = None
    line: Decimal | None = None
    rounding: Rounding = Rounding.FLOOR
    minimum: Decimal | None = None

    def __post_init__(self) -> None:
        if [self.share, self.places, self.line].count(None) != 2:
            raise InputError(_("An award needs exactly one limit: a share, a head-count or a score."))
        if self.share is not None and not 0 < self.share <= 1:
            raise InputError(_("An award rate must be above 0 and at most 100%."))
        if self.places is not None and self.places < 1:
            raise InputError(_("An award needs at least one place."))

    def planned(self, count: int) -> int:
        """How many of `count` official contestants are meant to get it. A line set by hand plans none."""
        if self.share is None:
            return min(self.places or 0, count)
        whole, rest = divmod(count * self.share.numerator, self.share.denominator)
        if self.rounding == Rounding.FLOOR:
            return whole or min(1, count)
        if rest and self.rounding == Rounding.AT_LEAST:
            return whole + 1
        return whole


@dataclass(frozen=True)
class Mention:
    """For someone without another award, who on some part has at least `score`, or else is in the top half."""

    score: Decimal | None = None


@dataclass(frozen=True)
class Awards:
    """A contest's rules. Its tiers are best first."""

    tiers: tuple[Tier, ...]
    unofficial_awarded: bool = False  # by the same cutoffs
    parts: tuple[str, ...] = ()  # the figures that add up to the score
    tie_breaks: tuple[TieBreak, ...] = ()
    without_zeros: bool = False
    mention: Mention | None = None

    def __post_init__(self) -> None:
        names = self.names
        if not all(names) or len(set(names)) < len(names):
            raise InputError(_("Give each award a name of its own."))
        if not self._is_cumulative():
            raise InputError(_("Limits are cumulative: each award’s limit must include the awards above it."))

    @property
    def names(self) -> list[str]:
        """Of all the awards that these rules give, best first."""
        names = [tier.name for tier in self.tiers]
        if self.mention:
            names.append(MENTION)
        return names

    @property
    def figure_names(self) -> list[str]:
        """Those that the rules need."""
        names = [*self.parts, *(tie_break.figure for tie_break in self.tie_breaks)]
        return list(dict.fromkeys(names))

    def _is_cumulative(self) -> bool:
        shares = [tier.share for tier in self.tiers if tier.share is not None]
        places = [tier.places for tier in self.tiers if tier.places is not None]
        lines = [tier.line for tier in self.tiers if tier.line is not None]
        return shares == sorted(shares) and places == sorted(places) and lines == sorted(lines, reverse=True)

    def with_share(self, share: Fraction) -> "Awards":
        """For awards of one tier."""
        return replace(self, tiers=(replace(self.tiers[0], share=share),))

    @staticmethod
    def at_rate(share: Fraction) -> "Awards":
        return Awards((Tier("award", share=share),))


def parse_rate(text: str) -> Fraction:
    """Read a percentage (30, 1.5%) or a fraction (1/12) as a share."""
    top, slash, bottom = text.strip().removesuffix("%").partition("/")
    try:
        whole = parse_number(bottom) if slash else 100
        share = Fraction(parse_number(top)) / Fraction(whole)
    except (InputError, ZeroDivisionError):
        message = _("“{text}” is not an award rate. Type a percentage such as 30, or a fraction such as 1/12.")
        raise InputError(message.format(text=shortened(text))) from None
    if not 0 < share <= 1:
        raise InputError(_("An award rate must be above 0 and at most 100%, not {text}.").format(text=text.strip()))
    return share


def rate_text(share: Fraction) -> str:
    """The text that parse_rate reads back."""
    percentage = round_half_up(share * 100, MAX_DIGITS - 3)
    return f"{number_text(percentage)}%" if Fraction(percentage) == share * 100 else str(share)


def parse_tier(name: str, limit: str, rounding: Rounding = Rounding.FLOOR) -> Tier:
    """Read a limit: 10%, 1/12, top:33 or score:502. A bare number is a score."""
    text = limit.strip()
    kind, colon, number = text.partition(":")
    kind = kind.strip().casefold()
    if colon and kind == "top":
        return Tier(name, places=parse_whole(number), rounding=rounding)
    if colon and kind == "score":
        return Tier(name, line=parse_number(number))
    if not colon and ("%" in text or "/" in text):
        return Tier(name, share=parse_rate(text), rounding=rounding)
    try:
        return Tier(name, line=parse_number(text))
    except InputError:
        message = _("“{text}” is not a limit. Write it as 10%, 1/12, top:33 or score:502.")
        raise InputError(message.format(text=shortened(text))) from None


def limit_text(tier: Tier) -> str:
    """The text that parse_tier reads back."""
    if tier.share is not None:
        return rate_text(tier.share)
    if tier.line is not None:
        return number_text(tier.line)
    return f"top:{tier.places}"


def _medals(bronze: Rounding) -> Awards:
    gold = Tier("gold", share=Fraction(1, 12), rounding=Rounding.AT_LEAST)
    silver = Tier("silver", share=Fraction(1, 4), rounding=Rounding.AT_LEAST)
    return Awards((gold, silver, Tier("bronze", share=Fraction(1, 2), rounding=bronze)), unofficial_awarded=True)


PRESETS = {"ioi": _medals(Rounding.AT_LEAST), "ioi-2021": _medals(Rounding.AT_MOST)}
DEFAULT_AWARDS = Awards.at_rate(Fraction(30, 100))
