"""The rules that the flags of the awards command state."""

from argparse import Namespace
from dataclasses import replace

from gradeapp.cli.reading import load
from gradeapp.cli.streams import STANDARD_INPUT, naming
from gradeapp.engine.contest.awards import PRESETS, Awards, Mention, Rounding, Tier, parse_rate, parse_tier
from gradeapp.engine.contest.merit import TieBreak
from gradeapp.engine.identity import tidy
from gradeapp.engine.limits import check_tier_count
from gradeapp.engine.scores import is_number, parse_score
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.contest.group_tiers import read_group_tiers


def check_combination(arguments: Namespace) -> None:
    if not (arguments.preset or arguments.percent is not None or arguments.tier or arguments.group_tiers):
        message = _("For a file of scores, say how the awards are given: --percent or --preset.")
        raise InputError(message + " " + _("For other awards, use --tier or --group-tiers."))
    if arguments.group_tiers and not arguments.group_column:
        raise _needs("--group-tiers", "--group-column")
    if arguments.mention and not arguments.part:
        raise _needs("--mention", "--part")
    if arguments.part and arguments.column:
        raise InputError(_("With --part the score is the sum of the parts. Leave out --column."))
    if arguments.rounding and arguments.preset and not arguments.group_tiers:
        raise InputError(_("A preset has its own rounding. Leave out --rounding, or state each award with --tier."))
    if arguments.file == arguments.group_tiers == STANDARD_INPUT:
        raise InputError(_("Only one file can come from standard input."))


def _needs(flag: str, other: str) -> InputError:
    return InputError(_("{flag} needs {other}.").format(flag=flag, other=other))


def _rounding(arguments: Namespace) -> Rounding:
    return Rounding(arguments.rounding or Rounding.FLOOR)


def asked_tiers(arguments: Namespace) -> Awards:
    """The awards alone, of which there may be none."""
    if arguments.preset:
        return PRESETS[arguments.preset]
    rounding = _rounding(arguments)
    if arguments.percent is not None:
        (tier,) = Awards.at_rate(parse_rate(arguments.percent)).tiers
        return Awards((replace(tier, rounding=rounding),))
    check_tier_count(len(arguments.tier))
    return Awards(tuple(_tier(text, rounding) for text in arguments.tier))


def asked_awards(arguments: Namespace) -> Awards:
    awards = asked_tiers(arguments)
    return replace(
        awards,
        unofficial_awarded=awards.unofficial_awarded or arguments.award_guests,
        parts=tuple(arguments.part),
        tie_breaks=tuple(map(_tie_break, arguments.tie_break)),
        without_zeros=arguments.without_zeros,
        mention=_mention(arguments.mention),
    )


def asked_group_tiers(arguments: Namespace) -> dict[str, tuple[Tier, ...]]:
    if not arguments.group_tiers:
        return {}
    loaded = load(arguments.group_tiers, Choices())
    with naming(arguments.group_tiers):
        return read_group_tiers(loaded, _rounding(arguments))


def _tier(text: str, rounding: Rounding) -> Tier:
    name, _equals, limit = text.rpartition("=")
    if not name.strip():
        raise InputError(_("“{text}” is not an award and its limit, such as gold=10%.").format(text=text))
    try:
        return parse_tier(tidy(name), limit, rounding)
    except InputError as error:
        raise InputError(f"--tier {text}: {error}") from None


def _tie_break(text: str) -> TieBreak:
    column, _colon, direction = text.rpartition(":")
    direction = direction.strip().casefold()
    if column and direction in ("low", "high"):
        return TieBreak(column, lower_wins=direction == "low")
    return TieBreak(text)


def _mention(text: str | None) -> Mention | None:
    if text is None:
        return None
    if text == "top-half":
        return Mention()
    kind, _colon, score = text.partition(":")
    if kind == "score" and is_number(score):
        return Mention(score=parse_score(score))
    raise InputError(_("“{text}” is not a mention. Write top-half, or a score such as score:7.").format(text=text))
