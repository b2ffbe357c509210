"""The choices made for a file, offered again for the next one with the same header."""

import hashlib
import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gradeapp.errors import StorageError
from gradeapp.paths import data_folder
from gradeapp.reading.cells import is_mark
from gradeapp.reading.grid import Row, filled
from gradeapp.reading.roles import Role
from gradeapp.reading.table import Choices, Reading
from gradeapp.reading.vocabulary import bare
from gradeapp.safe_write import replacing

_KEPT = 200
_FIELDS = ("encoding", "separator", "sheet", "header_row", "decimal_mark", "as_ranks")


def _load() -> dict[str, Any]:
    with suppress(OSError, ValueError):
        return dict(json.loads((data_folder() / "imports.json").read_text(encoding="utf-8")))
    return {}


def _signature(row: Row) -> str:
    """A hash, so that nothing of the file is kept."""
    words = "\0".join(map(bare, row)).rstrip("\0")
    return hashlib.sha256(words.encode("utf-8", "replace")).hexdigest()[:20] if words else ""


def _header_signature(reading: Reading) -> str:
    sheet = reading.sheets[0]
    first = next((row for row in sheet.sheet.rows if filled(row)), [])
    row = sheet.sheet.rows[sheet.header_rows[0]] if sheet.header_rows else first
    return "" if not sheet.header_rows and any(map(is_mark, row)) else _signature(row)


def remember(unaided: Reading, final: Reading, choices: Choices) -> None:
    """Under the header as first recognised and as finally chosen, since the next file is first read unaided."""
    entry = {name: getattr(choices, name) for name in _FIELDS} | {"roles": dict(choices.roles)}
    known, keys = _load(), {_header_signature(unaided), _header_signature(final)} - {""}
    others = {key: value for key, value in known.items() if key not in keys}
    entry["header"] = _header_signature(final)
    chosen = dict.fromkeys(keys, entry) if choices.roles or any(entry[name] is not None for name in _FIELDS) else {}
    if others | chosen != known:
        with suppress(StorageError), replacing(data_folder() / "imports.json", durable=False) as temporary:
            temporary.write_text(json.dumps(dict(list((others | chosen).items())[-_KEPT:])), encoding="utf-8")


def recall(unaided: Reading, choices: Choices) -> Choices | None:
    known = _load()
    rows = [_signature(row) for row in unaided.sheets[0].sheet.rows[:40]] if known else []
    by_hand = (key for key in rows if key in known and known[key].get("header") == key)
    entry = known.get(_header_signature(unaided)) or known.get(next(by_hand, ""))
    if entry is None:
        return None
    with suppress(KeyError, ValueError, TypeError):
        found = {name: entry[name] for name in _FIELDS if entry[name] is not None}
        if found.get("header_row", -1) >= 0 and entry["header"] in rows:  # there may be more titles this time
            found["header_row"] = rows.index(entry["header"])
        if found.get("sheet") not in ("*", *(sheet.name for sheet in unaided.loaded.sheets)):
            found.pop("sheet", None)
        if not unaided.loaded.encoding_guessed:
            found.pop("encoding", None)
        return replace(choices, roles={int(at): Role(role) for at, role in entry["roles"].items()}, **found)
    return None
