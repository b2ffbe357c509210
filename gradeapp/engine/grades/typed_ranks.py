"""Ranks as people type them: 30, 4(15) or 4(15)/532."""

import re
import unicodedata

from gradeapp.engine.grades.standing import Standing, check_standing
from gradeapp.engine.numbers import shortened
from gradeapp.errors import InputError
from gradeapp.i18n import _

_RANK = re.compile(r"(\d{1,12})(?:\.0+)? ?[등위名位]? ?(?:\( ?(\d{1,12}) ?\))? ?(?:/ ?(\d{1,12}))?", re.ASCII)


def split_rank(text: str) -> tuple[int, int | None, int | None] | None:
    """The rank, number tied and head-count, as far as the text gives them."""
    found = _RANK.fullmatch(unicodedata.normalize("NFKC", text).strip())
    if not found:
        return None
    rank, tied, size = found.groups()
    return int(rank), int(tied) if tied else None, int(size) if size else None


def split_rank_beside(text: str, tied: str, head_count: str) -> tuple[int | None, int | None, int | None]:
    """What the rank's own text leaves out comes from the two columns beside it."""
    rank, own_tied, own_size = split_rank(text) or (None, None, None)
    beside = [(split_rank(other) or (None,))[0] for other in (tied, head_count)]
    return rank, own_tied or beside[0], own_size or beside[1]


def parse_standing(text: str, head_count: int | None) -> Standing:
    """A head-count in the text wins over the subject's."""
    pieces = split_rank(text)
    if pieces is None:
        raise InputError(_("“{text}” is not a rank. Type 30, 4(15) or 4(15)/532.").format(text=shortened(text)))
    rank, tied, size = pieces
    if size is None:
        size = head_count
    if size is None:
        raise InputError(_("This subject has no head-count yet. Set one, or type it after the rank: 30/255."))
    standing = Standing(rank, size, 1 if tied is None else tied)
    check_standing(standing)
    return standing
