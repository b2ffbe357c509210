"""The set-up of a broadcast, and of a contest's papers."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Any

from gradeapp.engine.contest.group import FIRST_GROUP

# What next year's contest takes over from this one.
LASTING_FIELDS = (
    "title",
    "colour",
    "logo",
    "is_light",
    "hidden",
    "paged_awards",
    "names_everyone",
    "lowest",
    "highest",
    "paper",
    "issuer",
    "award_wording",
    "participation_wording",
    "background",
    "landscape",
)


class Scene(StrEnum):
    CUTOFF = "cutoff"
    STANDINGS = "standings"
    CEREMONY = "ceremony"


class Rehearsal(StrEnum):
    MADE_UP = "made-up"
    REAL = "real"


class Detail(StrEnum):
    """What the organizer may keep off the screen."""

    SCHOOL = "school"
    SCORE = "score"
    PLACE = "place"
    COUNTS = "counts"
    OUTLOOK = "outlook"
    NEIGHBOURS = "neighbours"
    CHART = "chart"


def _bound(text: str) -> Decimal | None:
    return Decimal(text) if text else None


@dataclass(frozen=True)
class Show:
    """The set-up of a broadcast and its papers. Every value is JSON as it stands."""

    title: str = ""
    colour: str = "#3b6ff0"
    logo: str = ""  # a PNG in base64
    is_light: bool = False
    hidden: list[str] = field(default_factory=list)  # each a Detail
    field_size: int | None = None  # as the operator stated it
    lowest: str = ""
    highest: str = ""
    group: int = FIRST_GROUP  # the one that is shown
    final: bool = False
    holding: bool = False
    held: str = ""  # what was on air when the holding screen went up, as JSON
    scene: str = Scene.CUTOFF
    queue_seed: int | None = None  # it shuffles the queue; none leaves it as listed
    ceremony: list[dict[str, Any]] = field(default_factory=list)  # the cues that have been given
    paged_awards: list[str] = field(default_factory=list)  # their winners are called a page at a time
    names_everyone: bool = False  # final standings name those without an award too
    rehearsal: str = ""  # a Rehearsal, while one runs
    before_rehearsal: dict[str, Any] = field(default_factory=dict)  # how far the real show had come
    clock_end: int | None = None  # as a feed gives it, in Unix seconds
    audience: str = ""  # where the audience window is, while it is open
    serving: bool = False
    port: int = 8473
    secret: str = ""  # set while the overlay is shared with other computers
    text_folder: str = ""
    feed: str = ""  # a file's path or a ranking server's address
    feed_column: str = ""
    feed_answers: dict[str, str] = field(default_factory=dict)  # the key of the answer, by that of the question
    feed_on_air: bool = False
    feed_paused: bool = False
    feed_dismissed: dict[str, str] = field(default_factory=dict)  # what it said, by whom it was about
    feed_follows_a_list: bool = False  # it has taken over contestants who were loaded from one
    paper: str = "A4"
    date: str = ""  # as it is printed; empty is today
    issuer: str = ""  # who signs the certificates
    award_wording: str = ""  # of a certificate; empty is the usual one in the window's language
    participation_wording: str = ""
    background: str = ""  # of a certificate: a JPEG in base64
    landscape: bool = True  # of a certificate

    @property
    def has_running_feed(self) -> bool:
        return bool(self.feed) and not self.final and self.rehearsal != Rehearsal.MADE_UP

    @property
    def score_range(self) -> tuple[Decimal | None, Decimal | None]:
        return _bound(self.lowest), _bound(self.highest)

    def is_in_range(self, score: Decimal) -> bool:
        lowest, highest = self.score_range
        if lowest is not None and score < lowest:
            return False
        return highest is None or score <= highest
