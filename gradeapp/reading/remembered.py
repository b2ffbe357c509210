"""The choices made for a file, offered again for the next one with the same header."""

import hashlib
import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from gradeapp.errors import StorageError
from gradeapp.paths import data_folder
from gradeapp.reading.cells import is_mark
from gradeapp.reading.choices import ALL_SHEETS, NO_HEADER, Choices
from gradeapp.reading.grid import Row, filled
from gradeapp.reading.roles import Role
from gradeapp.reading.table import Reading
from gradeapp.reading.vocabulary import bare
from gradeapp.safe_write import replacing

_KEPT = 200
_ROWS_SEARCHED = 40
_FIELDS = ("encoding", "separator", "sheet", "header_row", "decimal_mark", "as_ranks")


def _path() -> Path:
    return data_folder() / "imports.json"


def _load() -> dict[str, Any]:
    """Entries by the signature of a header, oldest first."""
    with suppress(OSError, ValueError):
        return dict(json.loads(_path().read_text(encoding="utf-8")))
    return {}


def _save(entries: dict[str, Any]) -> None:
    newest = dict(list(entries.items())[-_KEPT:])
    with suppress(StorageError), replacing(_path(), durable=False) as temporary:
        temporary.write_text(json.dumps(newest), encoding="utf-8")


def _signature(row: Row) -> str:
    """A hash, so that nothing of the file is kept."""
    words = "\0".join(map(bare, row)).rstrip("\0")
    if not words:
        return ""
    return hashlib.sha256(words.encode("utf-8", "replace")).hexdigest()[:20]


def _header_signature(reading: Reading) -> str:
    """Where no header was recognised, the first row stands for one unless it holds marks."""
    first_sheet = reading.sheets[0]
    rows = first_sheet.sheet.rows
    if first_sheet.header_rows:
        return _signature(rows[first_sheet.header_rows[0]])
    first_row = next(filter(filled, rows), [])
    if any(map(is_mark, first_row)):
        return ""
    return _signature(first_row)


def remember(unaided: Reading, final: Reading, choices: Choices) -> None:
    """Under the header as first recognised and as finally chosen, since the next file is first read unaided."""
    known = _load()
    signatures = {_header_signature(unaided), _header_signature(final)} - {""}
    entries = {signature: entry for signature, entry in known.items() if signature not in signatures}
    chosen = {name: getattr(choices, name) for name in _FIELDS}
    if choices.roles or any(value is not None for value in chosen.values()):
        entry = {**chosen, "roles": dict(choices.roles), "header": _header_signature(final)}
        entries |= dict.fromkeys(signatures, entry)
    if entries != known:
        _save(entries)


def _entry_for(known: dict[str, Any], unaided: Reading, top_rows: list[str]) -> Any:
    """That of the recognised header, or else of a row that was once made the header by hand."""
    entry = known.get(_header_signature(unaided))
    if entry:
        return entry
    for signature in top_rows:
        if signature in known and known[signature].get("header") == signature:
            return known[signature]
    return None


def _still_fitting(entry: dict[str, Any], unaided: Reading, top_rows: list[str]) -> dict[str, Any]:
    """The fields of Choices that apply to this file too."""
    fitting = {name: entry[name] for name in _FIELDS if entry[name] is not None}
    if fitting.get("header_row", NO_HEADER) != NO_HEADER and entry["header"] in top_rows:
        fitting["header_row"] = top_rows.index(entry["header"])  # there may be more titles this time
    sheet_names = [sheet.name for sheet in unaided.loaded.sheets]
    if fitting.get("sheet") not in (ALL_SHEETS, *sheet_names):
        fitting.pop("sheet", None)
    if not unaided.loaded.encoding_guessed:
        fitting.pop("encoding", None)
    return fitting


def recall(unaided: Reading, choices: Choices) -> Choices | None:
    known = _load()
    if not known:
        return None
    top_rows = [_signature(row) for row in unaided.sheets[0].sheet.rows[:_ROWS_SEARCHED]]
    entry = _entry_for(known, unaided, top_rows)
    if entry is None:
        return None
    with suppress(KeyError, ValueError, TypeError):
        roles = {int(at): Role(role) for at, role in entry["roles"].items()}
        return replace(choices, roles=roles, **_still_fitting(entry, unaided, top_rows))
    return None
