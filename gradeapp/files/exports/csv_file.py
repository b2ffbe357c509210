"""CSV that Excel opens as UTF-8 and never runs as formulas."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path

from gradeapp.engine.numbers import number_text
from gradeapp.files.exports.blocks import Block, Listing, Value
from gradeapp.progress import Progress, batches, unwatched
from gradeapp.safe_write import replacing

# The reader takes one apostrophe off again. A dash alone is how a sheet marks an absence.
_NEEDS_GUARD = re.compile(r"\s*'*(?:[=+@]|-(?!-?$))|[\t\r]|'+\d")
_NEEDS_QUOTES = re.compile(r'[",\r\n]')
_ANY_CARE = re.compile(r"""[",\r\n\t]|\0[\s'=+@-]""")


def guarded(text: str) -> str:
    """Also for the clipboard, which a spreadsheet reads like a typed cell."""
    return "'" + text if _NEEDS_GUARD.match(text) else text


def _field(value: Value) -> str:
    if not isinstance(value, str):
        return number_text(value) if isinstance(value, Decimal) else str(value)
    text = guarded(value)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _lines(block: Block) -> Iterator[str]:
    lead = [list(map(_field, texts)) if _ANY_CARE.search("\0" + "\0".join(texts)) else texts for texts in block.lead]
    shared = dict(zip(map(id, block.tails), block.tails, strict=True))
    texts = {identity: ",".join(map(_field, tail)) for identity, tail in shared.items()}
    return map(",".join, zip(*lead, map(texts.__getitem__, map(id, block.tails)), strict=True))


def write_csv(path: Path, listings: Iterable[Listing], progress: Progress = unwatched) -> None:
    """Listings follow each other with an empty line between."""
    with replacing(path) as temporary, temporary.open("w", encoding="utf-8-sig", newline="") as file:
        for at, listing in enumerate(listings):
            file.write("\r\n" * bool(at) + ",".join(map(_field, listing.titles)) + "\r\n")
            for block in listing.blocks:
                for batch in batches(_lines(block), len(block.tails), progress):
                    file.write("\r\n".join(batch) + "\r\n")
