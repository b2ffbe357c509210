"""CSV that Excel opens as UTF-8 and never runs as formulas."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache
from pathlib import Path

from gradeapp.engine.numbers import number_text
from gradeapp.progress import Progress, unwatched
from gradeapp.reports.blocks import Block, Listing
from gradeapp.safe_write import replacing

# The reader takes one apostrophe off again. A dash alone is how a sheet marks an absence.
_NEEDS_GUARD = re.compile(r"\s*'*(?:[=+@]|-(?!-?$))|[\t\r]|'+\d")
_NEEDS_QUOTES = re.compile(r'[",\r\n]')
_MARKS_THAT_NEED_CARE = "\",\r\n\t'=+@-"
_CHUNK = 4000


def guarded(text: str) -> str:
    """Also for the clipboard, which a spreadsheet reads like a typed cell."""
    return "'" + text if _NEEDS_GUARD.match(text) else text


def _field(text: str) -> str:
    text = guarded(text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _number(value: int | Decimal) -> str:
    return number_text(value) if isinstance(value, Decimal) else str(value)


def _fields(texts: list[str]) -> list[str]:
    """Looking for each mark in the whole column is far quicker than looking at each cell."""
    joined = "".join(texts)
    if not any(mark in joined for mark in _MARKS_THAT_NEED_CARE):
        return texts
    return list(map(cache(_field), texts))


def _chunks(block: Block, progress: Progress) -> Iterator[str]:
    """One join for thousands of lines, of pieces laid side by side by slices, spares making each line."""
    field = cache(_field)  # texts repeat; numbers may all differ, and are quicker written than looked up
    tails = {
        key: ",".join([field(value) if isinstance(value, str) else _number(value) for value in tail]) + "\r\n"
        for key, tail in block.tails.items()
    }
    step = 2 * len(block.lead) + 1
    for start in range(0, len(block.keys), _CHUNK):
        progress(start, len(block.keys))
        keys = block.keys[start : start + _CHUNK]
        pieces = [","] * (step * len(keys))
        for at, column in enumerate(block.lead):
            pieces[2 * at :: step] = _fields(column[start : start + _CHUNK])
        pieces[step - 1 :: step] = map(tails.__getitem__, keys)
        yield "".join(pieces)


def write_csv(path: Path, listings: Iterable[Listing], progress: Progress = unwatched) -> None:
    """Listings follow each other with an empty line between."""
    with replacing(path) as temporary, temporary.open("w", encoding="utf-8-sig", newline="") as file:
        for at, listing in enumerate(listings):
            file.write("\r\n" * bool(at) + ",".join(map(_field, listing.titles)) + "\r\n")
            for block in listing.blocks:
                file.writelines(_chunks(block, progress))
