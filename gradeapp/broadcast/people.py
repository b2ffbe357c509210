"""A contestant as the audience may see them."""

from dataclasses import replace

from gradeapp.broadcast.colours import award_colour
from gradeapp.broadcast.state import AiredPerson
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.results import Placing
from gradeapp.engine.contest.show import Detail
from gradeapp.i18n import _
from gradeapp.wording import contests as words


def _place_text(placing: Placing, *, so_far: bool) -> str:
    if not placing.entrant.official:
        return _("Unofficial")
    if placing.place is None:
        return ""
    text = _("Rank {rank:,} so far") if so_far else _("Rank {rank:,}")
    return text.format(rank=placing.place)


def _award_text(placing: Placing, *, so_far: bool) -> str:
    if not placing.award:
        return ""
    label = words.tier_label(placing.award)
    return _("{award} so far").format(award=label) if so_far else label


def aired_person(contest: Contest, placing: Placing, *, so_far: bool = False) -> AiredPerson:
    awards = contest.standings_of(placing.key).awards
    tiers = [tier.name for tier in awards.tiers]
    person = AiredPerson(
        name=words.display_name(contest, placing.key),
        school=placing.entrant.school,
        score=placing.score,
        rank=placing.place,
        tier=tiers.index(placing.award) if placing.award in tiers else None,
        official=placing.entrant.official,
        place=_place_text(placing, so_far=so_far),
        award=_award_text(placing, so_far=so_far),
        colour=award_colour(placing.award, awards, contest.show.colour),
    )
    hidden = contest.show.hidden
    if Detail.SCHOOL in hidden:
        person = replace(person, school="")
    if Detail.SCORE in hidden:
        person = replace(person, score=None)
    if Detail.PLACE in hidden:
        person = replace(person, rank=None, place="")
    return person
