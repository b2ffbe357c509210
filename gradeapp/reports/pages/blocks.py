"""What a paper is made of. How it is laid out and painted is up to views/printing."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Generic

from gradeapp.engine.grades.cohort import Cohort
from gradeapp.reports.columns import Column, Row
from gradeapp.reports.student_tables import Trend


class TextStyle(Enum):
    TITLE = auto()
    SUBTITLE = auto()
    SIDE_TITLE = auto()
    SPOKEN = auto()
    HEADING = auto()
    KEY_FIGURE = auto()
    LEAD = auto()
    BODY = auto()
    DETAIL = auto()
    WARNING = auto()
    FOOTNOTE = auto()
    WARNING_FOOTNOTE = auto()


@dataclass(frozen=True)
class Text:
    text: str
    style: TextStyle = TextStyle.BODY


@dataclass(frozen=True)
class TableBlock(Generic[Row]):
    """Its titles repeat on every page."""

    columns: Sequence[Column[Row]]
    rows: Sequence[Row]
    type_size: float = 9  # in points
    gap: float = 12  # points below it
    # The keys of columns whose cells hold a line for each part. Those lines stay level with each other.
    stacked: Collection[str] = ()
    compact: bool = False
    dense: bool = False  # as close as it can be set, both ways
    shares: Mapping[str, float] | None = None  # of the width, by the column's key, so that several tables line up
    caption: Sequence[Text] = ()  # above its titles, on every page

    def texts(self) -> list[list[str]]:
        return [self._texts_of(row) for row in self.rows]

    def _texts_of(self, row: Row) -> list[str]:
        return [column.text(row) for column in self.columns]


@dataclass(frozen=True)
class HistogramChart:
    cohort: Cohort
    height: float = 210  # in points


@dataclass(frozen=True)
class Panel:
    """Words in a frame, under a title."""

    title: str
    text: str


@dataclass(frozen=True)
class SigningBoxes:
    """Empty boxes at the right, each under the title of whoever signs or stamps it, with words beside them."""

    titles: Sequence[str]
    beside: Sequence[Text] = ()


@dataclass(frozen=True)
class SigningLines:
    """Lines side by side, each over the title of whoever signs on it."""

    titles: Sequence[str]
    above: Sequence[Text] = ()


@dataclass(frozen=True)
class Slip:
    """It is never split between pages, and ends in a line to cut along."""

    head: SigningBoxes
    tables: Sequence[TableBlock[Any]]


@dataclass(frozen=True)
class TrendChart:
    trend: Trend
    height: float = 120  # in points


Abreast = Text | TableBlock[Any] | TrendChart


@dataclass(frozen=True)
class SideBySide:
    """Two stacks of blocks. They are never split between pages."""

    left: Sequence[Abreast]
    right: Sequence[Abreast]
    left_share: float = 0.5  # of the width
    space_above: float = 0  # in points


@dataclass(frozen=True)
class WritingRoom:
    """Ruled lines, down to the foot of the page."""

    title: str = ""


class Emphasis(Enum):
    HEADING = auto()
    NAME = auto()
    AWARD = auto()
    PLAIN = auto()


@dataclass(frozen=True)
class CertificateLine:
    text: str
    emphasis: Emphasis


@dataclass(frozen=True)
class Certificate:
    """It fills a page."""

    lines: Sequence[CertificateLine]
    date: str
    issuer: str
    award: str | None  # its name, by which a medal has its metal
    colour: str
    logo: str  # pictures in base64
    background: str


Block = (
    Text
    | TableBlock[Any]
    | HistogramChart
    | Panel
    | SigningBoxes
    | SigningLines
    | Slip
    | SideBySide
    | WritingRoom
    | Certificate
)


@dataclass
class Paper:
    """Its pages are numbered on their own, so that one student's card says nothing about the others."""

    name: str
    blocks: list[Block] = field(default_factory=list)
    one_page: bool = False  # whether it is set a little smaller where that saves a second page
    least_scale: float = 0.75  # how much smaller, at most
    landscape: bool = False
    has_footer: bool = True

    def add(self, block: Block) -> None:
        self.blocks.append(block)

    def say(self, text: str, style: TextStyle) -> None:
        self.blocks.append(Text(text, style))

    def footnote(self, text: str) -> None:
        self.say(text, TextStyle.FOOTNOTE)
