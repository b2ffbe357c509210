"""Ranks as people type them: 30, 4(15) or 4(15)/532."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from gradeapp.engine.grades.marks import Cell, TypedRank
from gradeapp.engine.grades.standing import Standing, check_standing
from gradeapp.engine.numbers import shortened
from gradeapp.errors import InputError
from gradeapp.i18n import _

_RANK = re.compile(
    r"(?P<rank>\d{1,12})(?:\.0+)? ?[등위名位]? ?"
    r"(?:\( ?(?P<tied>\d{1,12}) ?\))? ?(?:/ ?(?P<size>\d{1,12}))?",
    re.ASCII,
)


class RankPieces(NamedTuple):
    """As far as a text gives them."""

    rank: int | None = None
    tied: int | None = None
    size: int | None = None


def split_rank(text: str) -> RankPieces | None:
    found = _RANK.fullmatch(unicodedata.normalize("NFKC", text).strip())
    if not found:
        return None
    return RankPieces(**{name: int(digits) for name, digits in found.groupdict().items() if digits})


def split_rank_beside(text: str, tied: str, head_count: str) -> RankPieces:
    """What the rank's own text leaves out comes from the two columns beside it."""
    own = split_rank(text) or RankPieces()
    return RankPieces(rank=own.rank, tied=own.tied or _count_in(tied), size=own.size or _count_in(head_count))


def rank_text(pieces: RankPieces, known_size: int | None = None) -> str:
    """4(15)/532, without whatever goes without saying."""
    text = str(pieces.rank or 0)
    if (pieces.tied or 1) > 1:
        text += f"({pieces.tied})"
    if pieces.size and pieces.size != known_size:
        text += f"/{pieces.size}"
    return text


def _count_in(text: str) -> int | None:
    return (split_rank(text) or RankPieces()).rank


def least_head_count(cells: Iterable[Cell | None]) -> int:
    """The smallest that has room for the ranks that state none of their own; 0 if there are no such ranks."""
    last = 0
    for text in {cell.text for cell in cells if isinstance(cell, TypedRank)}:
        pieces = split_rank(text)
        if pieces and pieces.rank and pieces.size is None:
            last = max(last, pieces.rank + (pieces.tied or 1) - 1)
    return last


def parse_standing(text: str, head_count: int | None) -> Standing:
    """A head-count in the text wins over the subject's."""
    pieces = split_rank(text)
    if pieces is None or pieces.rank is None:
        raise InputError(_("“{text}” is not a rank. Type 30, 4(15) or 4(15)/532.").format(text=shortened(text)))
    size = head_count if pieces.size is None else pieces.size
    if size is None:
        raise InputError(_("This subject has no head-count yet. Set one, or type it after the rank: 30/255."))
    standing = Standing(rank=pieces.rank, size=size, tied=1 if pieces.tied is None else pieces.tied)
    check_standing(standing)
    return standing
