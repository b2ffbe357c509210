"""The one state that is on air, and the holding screen that stops it."""

from contextlib import suppress
from functools import lru_cache
from zlib import crc32

from gradeapp.broadcast.ceremony_content import ceremony_content
from gradeapp.broadcast.live_content import live_content, unrevealed_tier
from gradeapp.broadcast.state import Captions, Content, Look, OnAirState
from gradeapp.document import codec
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.show import Scene, Show
from gradeapp.i18n import _, language


@lru_cache(maxsize=1)
def _logo_address(logo: str) -> str:
    """It changes with the logo, so that a page loads the new one."""
    if not logo:
        return ""
    return f"logo.png?{crc32(logo.encode()):x}"


def _look(show: Show, content: Content) -> Look:
    return Look(
        title=show.title,
        colour=show.colour,
        logo_address=_logo_address(show.logo),
        is_light=show.is_light,
        hidden=tuple(show.hidden),
        language=language().replace("_", "-"),
        captions=Captions(
            holding=_("Please stand by"),
            waiting=_("Congratulations to everyone") if content.final else _("Waiting for the first score"),
            history=_("Cutoff over time"),
            standings=_("Standings"),
            recent=_("Recent changes"),
            time_left=_("Time left"),
        ),
    )


def _status(show: Show, content: Content) -> str:
    if show.rehearsal:
        return _("Rehearsal")
    if content.final:
        return _("Final")
    return _("Provisional")


def revealed_content(contest: Contest) -> Content:
    """What is on air, or will be when the holding screen goes."""
    if contest.show.scene == Scene.CEREMONY:
        return ceremony_content(contest)
    return live_content(contest)


def _held_content(contest: Contest) -> Content:
    """Where none was kept, or another version kept it in another form, nothing is shown."""
    with suppress(ValueError, TypeError, LookupError):
        return codec.load(Content, contest.show.held)
    group = contest.shown.group
    return Content(tiers=tuple(unrevealed_tier(contest, group, tier.name) for tier in contest.awards.tiers))


def on_air_state(contest: Contest) -> OnAirState:
    show = contest.show
    content = _held_content(contest) if show.holding else revealed_content(contest)
    return OnAirState(
        look=_look(show, content),
        content=content,
        holding=show.holding,
        rehearsal=bool(show.rehearsal),
        status=_status(show, content),
    )


def holding_toggled(contest: Contest) -> ContestEdit:
    if contest.show.holding:
        return ContestEdit(show={"holding": False, "held": ""})
    return ContestEdit(show={"holding": True, "held": codec.dump(revealed_content(contest))})
