"""The jury's lines and decisions in words."""

from gradeapp.engine.contest.jury import LineHelp, TieAcross
from gradeapp.i18n import _
from gradeapp.wording.contests import score_text, tier_label, tier_rule


def by_hand_text(by_rules: str | None) -> str:
    award = _("No award") if by_rules is None else tier_label(by_rules)
    return _("Decided by hand. By the rules: {award}").format(award=award)


def _tie_text(tie: TieAcross) -> str:
    text = _("Places {first:,} to {last:,} are tied on {score}, and the planned places end at {planned:,}.")
    text = text.format(first=tie.first_place, last=tie.last_place, score=score_text(tie.score), planned=tie.planned)
    if tie.is_awarded:
        return text + " " + _("All of them are within the line.")
    return text + " " + _("None of them is within the line.")


def line_text(line: LineHelp) -> str:
    """The rule, and what lies across its line."""
    sentences = [_("Rule: {rule}.").format(rule=tier_rule(line.tier))]
    if line.tie is not None:
        sentences.append(_tie_text(line.tie))
    if line.split_score is not None:
        split = _("The tie-breaks divide those on {score}. A line set at that score takes them all in.")
        sentences.append(split.format(score=score_text(line.split_score)))
    if line.tie is None and line.split_score is None:
        sentences.append(_("No tie lies across the line."))
    return "\n".join(sentences)
