"""The set-up of a broadcast."""

from dataclasses import dataclass, field
from decimal import Decimal

from gradeapp.engine.contest.group import FIRST_GROUP

# What next year's contest takes over from this one.
LASTING_FIELDS = ("title", "colour", "logo", "lowest", "highest")


def _bound(text: str) -> Decimal | None:
    return Decimal(text) if text else None


@dataclass(frozen=True)
class Show:
    """The set-up of a broadcast. Every value is JSON as it stands."""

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

    @property
    def score_range(self) -> tuple[Decimal | None, Decimal | None]:
        return _bound(self.lowest), _bound(self.highest)

    def is_in_range(self, score: Decimal) -> bool:
        lowest, highest = self.score_range
        if lowest is not None and score < lowest:
            return False
        return highest is None or score <= highest
