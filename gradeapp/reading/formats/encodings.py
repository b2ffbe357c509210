"""Bytes to text. chardet names the encoding, unless the user has."""

import io
import re
from typing import NamedTuple

from gradeapp.errors import InputError
from gradeapp.i18n import _

# What the preview offers, by Python's name for it.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp949": "CP949 (한국어)",
    "gb18030": "GB18030 (简体中文)",
    "cp950": "Big5 (繁體中文)",
    "cp932": "CP932 (日本語)",
    "cp1252": "Windows-1252",
}
_CANDIDATES = (*ENCODINGS, "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")
_OUR_NAMES = {"utf-8-sig": "utf-8", "big5hkscs": "cp950"}
_NUMBER_CELLS = re.compile(rb"[,;\t][\d.,;\t]+(?=[,;\t\r\n])")
_ZERO = b"\0"  # UTF-16 has one beside each ASCII character


class Decoded(NamedTuple):
    text: str
    encoding: str
    guessed: bool


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    if encoding:
        return Decoded(text=_text_of(data, encoding), encoding=encoding, guessed=False)
    # A fast path for “grade, 500,000 students, CSV”: loading chardet adds a tenth to its time and its memory.
    text = _as_utf8(data)
    if text is not None:
        return Decoded(text=text, encoding="utf-8", guessed=False)
    detected = _detect(data)
    return Decoded(text=_text_of(data, detected), encoding=detected, guessed=not detected.startswith("utf"))


def _as_utf8(data: bytes) -> str | None:
    if _ZERO in data:
        return None
    try:
        return data.decode("utf-8").lstrip("\ufeff")
    except UnicodeDecodeError:
        return None


def _detect(data: bytes) -> str:
    import chardet

    # Given the whole file, chardet misses a Korean header over rows of digits, or names beside many marks.
    lines = [line for line in io.BytesIO(data) if _ZERO in line or not line.isascii()]
    telling = _NUMBER_CELLS.sub(b"", b"".join(lines))
    found = chardet.detect(telling, include_encodings=_CANDIDATES, no_match_encoding="utf-8", compat_names=False)
    name = found["encoding"]
    if name is None:
        raise InputError(_("This is not a spreadsheet or a text file in a known encoding."))
    return _OUR_NAMES.get(name, name)


def _text_of(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        raise _undecodable(data, encoding, error) from None
    except (LookupError, UnicodeError):
        raise InputError(_("“{name}” is not a known encoding.").format(name=encoding)) from None


def _undecodable(data: bytes, encoding: str, error: UnicodeDecodeError) -> InputError:
    if error.end >= len(data) and error.reason.startswith(("unexpected end", "truncated", "incomplete")):
        return InputError(_("The file ends in the middle of a character: it has been cut short."))
    line = data[: error.start].decode(encoding, "ignore").count("\n") + 1
    message = _("Line {line} is not {encoding} text. Choose another encoding, or save the file again as UTF-8.")
    return InputError(message.format(line=line, encoding=ENCODINGS.get(encoding, encoding)))
