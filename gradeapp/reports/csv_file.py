"""CSV that Excel opens as UTF-8 and never runs as formulas.

Lines are joined here and not by `csv`, as a fast path for “grade, 500,000 students, CSV”.
"""

import re
from collections.abc import Hashable, Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path

from gradeapp.engine.identity import without_controls
from gradeapp.progress import Progress, unwatched
from gradeapp.reports.columns import Value, value_text
from gradeapp.reports.listing import Listing, RowGroup
from gradeapp.safe_write import replacing

# The reader takes one apostrophe off again. A dash alone is how a sheet marks an absence.
_NEEDS_GUARD = re.compile(r"\s*'*(?:[=+@]|-(?!-?$))|[\t\r]|'+\d")
_NEEDS_QUOTES = re.compile(r'[",\r\n]')
_MARKS_THAT_NEED_CARE = "\",'=+@-"
_LINE_END = "\r\n"
_LINES_PER_CHUNK = 1000
_RECENT_VALUES = 1000


def guarded(text: str) -> str:
    """Also for the clipboard, which a spreadsheet reads like a typed cell."""
    text = without_controls(text)
    if _NEEDS_GUARD.match(text):
        return "'" + text
    return text


def _field(text: str) -> str:
    text = guarded(text)
    if _NEEDS_QUOTES.search(text):
        return '"' + text.replace('"', '""') + '"'
    return text


def _fields(texts: list[str]) -> list[str]:
    """Looking for each mark in the whole column is far quicker than looking at each cell."""
    joined = "".join(texts)
    if joined.isprintable() and not any(mark in joined for mark in _MARKS_THAT_NEED_CARE):
        return texts
    return list(map(cache(_field), texts))


def _value_field(value: Value) -> str:
    if isinstance(value, str):
        return _field(value)
    return value_text(value)


def _written_tails(group: RowGroup) -> dict[Hashable, str]:
    field_of = lru_cache(maxsize=_RECENT_VALUES)(_value_field)  # all but the score and the rank repeat
    return {key: ",".join(map(field_of, tail)) + _LINE_END for key, tail in group.tails.items()}


def _chunks(group: RowGroup, progress: Progress) -> Iterator[str]:
    """One join for a thousand lines, of pieces laid side by side by slices, spares making each line."""
    tails = _written_tails(group)
    pieces_per_line = 2 * len(group.lead) + 1  # each leading field and its comma, then the tail
    for start in range(0, len(group.keys), _LINES_PER_CHUNK):
        progress(start, len(group.keys))
        lines = slice(start, start + _LINES_PER_CHUNK)
        keys = group.keys[lines]
        pieces = [","] * (pieces_per_line * len(keys))
        for at, texts in enumerate(group.lead):
            pieces[2 * at :: pieces_per_line] = _fields(texts[lines])
        pieces[pieces_per_line - 1 :: pieces_per_line] = map(tails.__getitem__, keys)
        yield "".join(pieces)


def write_csv(path: Path, listings: Iterable[Listing], progress: Progress = unwatched) -> None:
    """Listings follow each other with an empty line between."""
    with replacing(path) as temporary, temporary.open("w", encoding="utf-8-sig", newline="") as file:
        for at, listing in enumerate(listings):
            if at:
                file.write(_LINE_END)
            file.write(",".join(map(_field, listing.titles)) + _LINE_END)
            for group in listing.groups:
                file.writelines(_chunks(group, progress))
