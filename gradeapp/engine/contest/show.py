"""The set-up of a broadcast."""

from dataclasses import dataclass
from decimal import Decimal


@dataclass(frozen=True)
class Show:
    """The set-up of a broadcast. Every value is JSON as it stands."""

    title: str = ""
    colour: str = "#3b6ff0"
    logo: str = ""  # a PNG in base64
    field_size: int | None = None  # as the operator stated it
    lowest: str = ""
    highest: str = ""
    final: bool = False
    holding: bool = False
    rehearsal_from: int | None = None  # the number of events before the rehearsal
    serving: bool = False
    port: int = 8473
    secret: str = ""  # set while the overlay is shared with other computers
    text_folder: str = ""
    feed: str = ""  # a file's path or a ranking server's address
    feed_column: str = ""
    feed_on_air: bool = False
    feed_paused: bool = False

    @property
    def score_range(self) -> tuple[Decimal | None, Decimal | None]:
        return Decimal(self.lowest) if self.lowest else None, Decimal(self.highest) if self.highest else None
