"""How far a term has come, and what is remembered of the cards that were handed out."""

from enum import StrEnum
from typing import NamedTuple


class Stage(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    REOPENED = "reopened"  # every change is logged, with a reason


class CardDigest(NamedTuple):
    """Tells whether a card's figures have changed, without holding them."""

    own: str
    cohort: str  # the means, deviations and shares that are printed beside the student's own figures
