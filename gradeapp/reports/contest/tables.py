"""The columns and the words that the results sheet, the script and the workbook share."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial

from gradeapp.engine.contest.awards import MENTION, Awards, Mention
from gradeapp.engine.contest.counts import AwardCount
from gradeapp.engine.contest.figures import value_of
from gradeapp.engine.contest.merit import TieBreak
from gradeapp.engine.contest.results import GroupResults, Placing
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _, pgettext
from gradeapp.reports.columns import Column, by_key, needed
from gradeapp.reports.contest.outcome import printed_name
from gradeapp.wording.contests import tier_label, tier_rule
from gradeapp.wording.doubts import parts_warning
from gradeapp.wording.jury import by_hand_text


def placing_columns(placings: Sequence[Placing], awards: Awards) -> dict[str, Column[Placing]]:
    """Those that not every contest has say whether they are needed."""
    has_ids = any(placing.entrant.id for placing in placings)
    has_schools = any(placing.entrant.school for placing in placings)
    has_prizes = any(placing.prize for placing in placings)
    has_remarks = any(map(remarks, placings))
    # Beside other numbers, only this title tells the reader of the file which is the score.
    score_title = _("Total") if awards.figure_names else _("Score")
    return by_key(
        Column("place", _("Place"), lambda placing: placing.place),
        Column("id", pgettext("contest", "ID"), lambda placing: placing.entrant.id, needed=has_ids),
        Column("name", _("Name"), lambda placing: placing.entrant.name, words=True, shown_as=printed_name),
        Column("school", _("School"), lambda placing: placing.entrant.school, needed=has_schools, words=True),
        Column("score", score_title, _counted_score, strong=True),
        Column("official", _("Official"), lambda placing: int(placing.entrant.official)),
        Column("award", _("Award"), lambda placing: tier_label(placing.award or ""), words=True, strong=True),
        Column("prize", _("Special prize"), lambda placing: placing.prize, needed=has_prizes, words=True),
        Column("remarks", _("Remarks"), lambda placing: "; ".join(remarks(placing)), needed=has_remarks, words=True),
    )


def figure_columns(awards: Awards) -> list[Column[Placing]]:
    return [Column(f"figure {name}", name, partial(_counted_figure, name)) for name in awards.figure_names]


def score_columns(awards: Awards, score: Column[Placing]) -> list[Column[Placing]]:
    """The parts, their sum, and then the tie-breaks."""
    figures = figure_columns(awards)
    return [*figures[: len(awards.parts)], score, *figures[len(awards.parts) :]]


def _counted_score(placing: Placing) -> Decimal | None:
    """The disqualified have none, or a file that is read back would rank them again."""
    return None if placing.is_disqualified else placing.score


def _counted_figure(name: str, placing: Placing) -> Decimal | None:
    return None if placing.is_disqualified else value_of(placing.entrant.figures, name)


def remarks(placing: Placing) -> list[str]:
    if placing.is_disqualified:
        return [_("Disqualified")]
    found = []
    if not placing.entrant.official:
        found.append(_("Guest"))
    if placing.score is None:
        found.append(_("No score"))
    elif placing.is_by_hand:
        found.append(by_hand_text(placing.by_rules))
    if warning := parts_warning(placing):
        found.append(warning)
    return found


def count_columns(results: GroupResults, *, with_guests: bool) -> list[Column[AwardCount]]:
    """Each award's own count, not a cumulative one."""
    columns: list[Column[AwardCount]] = [
        Column("award", _("Award"), lambda count: tier_label(count.name), words=True, strong=True),
        Column("cutoff", _("Cutoff score"), lambda count: count.cutoff, strong=True),
        Column("awarded", _("Awarded"), lambda count: count.awarded),
        Column("guests", _("Guests"), lambda count: count.guests, needed=with_guests),
        Column("rule", pgettext("contest", "Rule"), lambda count: _rule_of(results.awards, count.name), words=True),
    ]
    return needed(columns)


def _rule_of(awards: Awards, name: str) -> str:
    for tier in awards.tiers:
        if tier.name == name:
            return tier_rule(tier)
    if name == MENTION and awards.mention:
        return _mention_rule(awards.mention, has_parts=bool(awards.parts))
    return _("By hand")


def _mention_rule(mention: Mention, *, has_parts: bool) -> str:
    if mention.score is None:
        return _("In the top half on some part") if has_parts else _("In the top half")
    rule = _("At least {score} on some part") if has_parts else _("At least {score}")
    return rule.format(score=number_text(mention.score))


def _tie_break_text(tie_break: TieBreak) -> str:
    text = _("lower {name}") if tie_break.lower_wins else _("higher {name}")
    return text.format(name=tie_break.figure)


def field_text(results: GroupResults) -> str:
    return _("Ranked contestants: {count:,}").format(count=results.field)


def rule_sentences(results: GroupResults) -> list[str]:
    """What the table of cutoffs leaves unsaid."""
    awards = results.awards
    sentences = []
    if sum(tier.line is None for tier in awards.tiers) > 1:
        sentences.append(_("Each rule’s limit includes the awards above it. Each count is of that award alone."))
    if awards.parts:
        sentences.append(_("The score is the sum of {parts}.").format(parts=", ".join(awards.parts)))
    if awards.tie_breaks:
        order = ", ".join(map(_tie_break_text, awards.tie_breaks))
        sentences.append(_("Equal scores are decided, in this order, by: {order}.").format(order=order))
    if awards.without_zeros:
        sentences.append(_("Those who scored nothing are not ranked, and get no award."))
    if not all(placing.entrant.official for placing in results.placings):
        sentences.append(_guests_sentence(awards))
    if any(placing.is_by_hand for placing in results.placings):
        sentences.append(_("An award that the jury decided by hand changes nobody else’s."))
    return sentences


def _guests_sentence(awards: Awards) -> str:
    if awards.unofficial_awarded:
        return _("Guests take no place, and are awarded by the same cutoffs.")
    return _("Guests take no place, and the rules give them no award.")
