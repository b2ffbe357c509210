"""The set-up of a broadcast, and of a contest's papers."""

from dataclasses import dataclass, field
from decimal import Decimal

from gradeapp.engine.contest.group import FIRST_GROUP

# What next year's contest takes over from this one.
LASTING_FIELDS = (
    "title",
    "colour",
    "logo",
    "lowest",
    "highest",
    "paper",
    "issuer",
    "award_wording",
    "participation_wording",
    "background",
    "landscape",
)


def _bound(text: str) -> Decimal | None:
    return Decimal(text) if text else None


@dataclass(frozen=True)
class Show:
    """The set-up of a broadcast and its papers. Every value is JSON as it stands."""

    title: str = ""
    colour: str = "#3b6ff0"
    logo: str = ""  # a PNG in base64
    field_size: int | None = None  # as the operator stated it
    lowest: str = ""
    highest: str = ""
    group: int = FIRST_GROUP  # the one that is shown
    final: bool = False
    holding: bool = False
    rehearsal_from: int | None = None  # the number of events before the rehearsal
    serving: bool = False
    port: int = 8473
    secret: str = ""  # set while the overlay is shared with other computers
    text_folder: str = ""
    feed: str = ""  # a file's path or a ranking server's address
    feed_column: str = ""
    feed_answers: dict[str, str] = field(default_factory=dict)  # the key of the answer, by that of the question
    feed_on_air: bool = False
    feed_paused: bool = False
    paper: str = "A4"
    date: str = ""  # as it is printed; empty is today
    issuer: str = ""  # who signs the certificates
    award_wording: str = ""  # of a certificate; empty is the usual one in the window's language
    participation_wording: str = ""
    background: str = ""  # of a certificate: a JPEG in base64
    landscape: bool = True  # of a certificate

    @property
    def score_range(self) -> tuple[Decimal | None, Decimal | None]:
        return _bound(self.lowest), _bound(self.highest)

    def is_in_range(self, score: Decimal) -> bool:
        lowest, highest = self.score_range
        if lowest is not None and score < lowest:
            return False
        return highest is None or score <= highest
