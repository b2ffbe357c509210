"""Everything that may go on air. The audience window, the overlay, the routes and the text files draw this alone."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum


class Picture(StrEnum):
    """The live show has the first two. The ceremony ends on the standings, and has the rest."""

    CUTOFF = "cutoff"
    STANDINGS = "standings"
    TITLE = "title"
    AWARD = "award"
    WINNERS = "winners"
    CHAMPION = "champion"
    TOGETHER = "together"


@dataclass(frozen=True, kw_only=True)
class AiredPerson:
    """Whatever the organizer has chosen not to show is empty."""

    name: str
    school: str = ""
    score: Decimal | None = None
    rank: int | None = None  # an unofficial contestant has none
    tier: int | None = None  # the best that they reach, counted from 0
    official: bool = True
    place: str = ""  # in words: Rank 3, or Rank 3 so far
    award: str = ""  # likewise
    colour: str = ""  # of their award


@dataclass(frozen=True, kw_only=True)
class LatestScore:
    person: AiredPerson
    kind: str  # announced, corrected or new
    verdict: str = ""


@dataclass(frozen=True, kw_only=True)
class TierState:
    name: str
    label: str
    colour: str
    cutoff: Decimal | None = None
    planned: int = 0
    awarded: int = 0  # both include the higher tiers, and this has the jury's decisions
    moved: str = ""
    counts: str = ""
    final_range: str = ""
    certainty: str = ""
    last_in: tuple[AiredPerson, ...] = ()  # both best first
    first_out: tuple[AiredPerson, ...] = ()


@dataclass(frozen=True, kw_only=True)
class HistoryPoint:
    number: int  # of the event, counted from the first score
    cutoffs: tuple[Decimal | None, ...]  # one for each of the present tiers


@dataclass(frozen=True, kw_only=True)
class Card:
    """One cue of the ceremony."""

    heading: str  # the award's name, or Champion; the title's card has the name of the occasion
    detail: str = ""  # such as: Cutoff score 230 · 58 winners
    colour: str = ""
    people: tuple[AiredPerson, ...] = ()  # best first


@dataclass(frozen=True, kw_only=True)
class StandingsRow:
    person: AiredPerson
    is_recent: bool = False
    line_below: str = ""  # the tier that ends here, with its cutoff; it has the person's colour


@dataclass(frozen=True, kw_only=True)
class StandingsTable:
    rows: tuple[StandingsRow, ...]  # best first
    recent: tuple[LatestScore, ...] = ()  # newest first
    others: str = ""  # counts those who are not named


@dataclass(frozen=True, kw_only=True)
class Captions:
    holding: str
    waiting: str  # where there is no latest score
    history: str
    standings: str
    recent: str
    time_left: str


@dataclass(frozen=True, kw_only=True)
class Look:
    title: str
    colour: str
    logo_address: str
    is_light: bool
    hidden: tuple[str, ...]  # each a show.Detail
    language: str
    captions: Captions


@dataclass(frozen=True, kw_only=True)
class Content:
    """What has been revealed. It stands still behind the holding screen, and is kept in the document meanwhile."""

    picture: Picture = Picture.CUTOFF
    group: str = ""  # its name, in a contest that has several
    final: bool = False
    announced: int = 0
    field_size: int | None = None
    progress: str = ""
    tiers: tuple[TierState, ...] = ()
    latest: LatestScore | None = None
    history: tuple[HistoryPoint, ...] = ()
    card: Card | None = None
    standings: StandingsTable | None = None
    clock_end: int | None = None  # in Unix seconds


@dataclass(frozen=True, kw_only=True)
class OnAirState:
    look: Look
    content: Content
    holding: bool
    rehearsal: bool
    status: str

    @property
    def heading(self) -> str:
        return " · ".join(filter(None, (self.look.title, self.content.group)))
