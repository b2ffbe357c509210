"""Who gets a certificate, and what it says."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from gradeapp.engine.contest.results import Placing, Winners
from gradeapp.engine.contest.show import Show
from gradeapp.i18n import _
from gradeapp.reports.contest import wording
from gradeapp.reports.contest.outcome import Outcome, dotted, printed_name, took_part
from gradeapp.reports.pages.blocks import Certificate, Paper
from gradeapp.reports.pages.kind import Papers
from gradeapp.wording.contests import score_text, tier_label

_WINNERS_LISTED = 2000
_NAME_IN_A_FILE_NAME = 40


class Recipient(NamedTuple):
    placing: Placing
    group: str
    honour: str  # the award or the special prize, in words
    award: str | None = None  # its name, unless this is for a special prize or for taking part


class Batch(NamedTuple):
    """One answer to “for whom?”."""

    label: str
    recipients: Sequence[Recipient]
    is_for_taking_part: bool = False


def _honour(award: str | None) -> str:
    """A contest with one rate has an award without a name."""
    if award == "award":
        return _("Prize Winner")
    return tier_label(award or "")


def _recipients_of(winners: Winners, group: str) -> list[Recipient]:
    if winners.is_prize:
        return [Recipient(placing, group=group, honour=winners.name) for placing in winners.placings]
    honour = _honour(winners.name)
    return [Recipient(placing, group=group, honour=honour, award=winners.name) for placing in winners.placings]


def batches(outcome: Outcome) -> list[Batch]:
    """Winners come in the ceremony's order, so the pile is handed out from the top."""
    winners: list[Recipient] = []
    present: list[Recipient] = []
    for group in outcome.groups:
        for of_one_award in group.results.in_ceremony_order():
            winners += _recipients_of(of_one_award, group.name)
        for placing in filter(took_part, group.results.placings):
            present.append(Recipient(placing, group=group.name, honour=_honour(placing.award)))
    others = [one for one in present if not one.placing.award and not one.placing.prize]

    found = [Batch(_("All awards and special prizes"), winners)]
    for honour in dict.fromkeys(one.honour for one in winners):
        found.append(Batch(honour, [one for one in winners if one.honour == honour]))
    found.append(Batch(_("Everyone who took part"), present, is_for_taking_part=True))
    found.append(Batch(_("Those without an award"), others, is_for_taking_part=True))
    for one in winners[:_WINNERS_LISTED]:
        found.append(Batch(dotted(printed_name(one.placing), one.placing.entrant.school, one.honour), [one]))
    return [batch for batch in found if batch.recipients]


def wording_for(show: Show, batch: Batch) -> str:
    if batch.is_for_taking_part:
        return show.participation_wording or wording.usual_participation_wording()
    return show.award_wording or wording.usual_award_wording()


def _values(outcome: Outcome, recipient: Recipient) -> dict[str, str]:
    placing = recipient.placing
    return {
        "name": printed_name(placing),
        "school": placing.entrant.school,
        "award": recipient.honour,
        "place": str(placing.place or ""),
        "score": "" if placing.score is None else score_text(placing.score),
        "group": recipient.group,
        "contest": outcome.show.title,
        "date": outcome.date,
    }


def certificate_cautions(outcome: Outcome, batch: Batch) -> list[str]:
    text = wording_for(outcome.show, batch)
    cautions = []
    if "name" not in wording.placeholders_in(text):
        cautions.append(_("The wording has no {placeholder}.").format(placeholder=wording.braced(["name"])))
    nameless = sum(not one.placing.entrant.name for one in batch.recipients)
    if nameless:
        cautions.append(_("Certificates without a name: {count:,}").format(count=nameless))
    for one in batch.recipients:
        if gaps := wording.gaps_in(text, _values(outcome, one)):
            caution = _("{placeholder} is empty for {name}, and leaves a gap. On a line of its own, it is left out.")
            cautions.append(caution.format(placeholder=wording.braced(gaps[:1]), name=printed_name(one.placing)))
            break
    return cautions


def certificate(outcome: Outcome, recipient: Recipient, text: str) -> Paper:
    show = outcome.show
    is_dated = "date" in wording.placeholders_in(text)
    face = Certificate(
        lines=wording.filled_lines(text, _values(outcome, recipient)),
        date="" if is_dated else outcome.date,
        issuer=show.issuer,
        award=recipient.award,
        colour=show.colour,
        logo=show.logo,
        background=show.background,
    )
    name = printed_name(recipient.placing)[:_NAME_IN_A_FILE_NAME]
    file_name = " - ".join(filter(None, (name, recipient.honour, recipient.placing.entrant.school)))
    return Paper(file_name, [face], landscape=show.landscape, has_footer=False)


def certificates(outcome: Outcome, batch: Batch) -> Papers:
    text = wording_for(outcome.show, batch)
    return [partial(certificate, outcome, recipient, text) for recipient in batch.recipients]
