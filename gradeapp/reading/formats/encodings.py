"""Bytes to text: by byte-order mark, then UTF-8, then known header words, and only then by guessing."""

import codecs
import re
from typing import NamedTuple

from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.vocabulary import known_word_count

LEGACY = ("cp949", "gb18030", "cp950", "cp932", "cp1252")
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp949": "CP949 (한국어)",
    "gb18030": "GB18030 (简体中文)",
    "cp950": "Big5 (繁體中文)",
    "cp932": "CP932 (日本語)",
    "cp1252": "Windows-1252",
}
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 20_000


class Decoded(NamedTuple):
    text: str
    encoding: str
    guessed: bool = False


def _strictly(data: bytes, encoding: str) -> Decoded:
    try:
        return Decoded(data.decode(encoding).lstrip("\ufeff"), encoding)
    except UnicodeDecodeError as error:
        if error.end >= len(data) and error.reason.startswith(("unexpected end", "truncated", "incomplete")):
            raise InputError(_("The file ends in the middle of a character: it has been cut short.")) from None
        line = data[: error.start].decode(encoding, "ignore").count("\n") + 1
        message = _("Line {line} is not {encoding} text. Choose another encoding, or save the file again as UTF-8.")
        raise InputError(message.format(line=line, encoding=ENCODINGS.get(encoding, encoding))) from None
    except (LookupError, UnicodeError):
        raise InputError(_("“{name}” is not a known encoding.").format(name=encoding)) from None


def _sample(data: bytes, encoding: str) -> str | None:
    try:
        return codecs.getincrementaldecoder(encoding)().decode(data[:_SAMPLE])
    except UnicodeError:
        return None


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[0:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if max(even, odd) * 10 < min(len(data), _SAMPLE) or even == odd:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _is_utf8(data: bytes) -> bool:
    """Also where a few bytes are damaged: read as another encoding, every name would be wrong."""
    first = re.search(rb"[\x80-\xff]", data) if not data.isascii() else None
    if not first:
        return True
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(data[first.start() : first.start() + _SAMPLE])
    damaged = text.count("\ufffd")
    return damaged * 5 <= sum(not character.isascii() for character in text) - damaged and bool(text)


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding := encoding or marked or _unmarked_utf16(data) or ("utf-8" if _is_utf8(data) else None):
        return _strictly(data, encoding)
    samples = {name: text for name in LEGACY if (text := _sample(data, name)) is not None}
    words = {
        name: known_word_count([word for word in re.split(r'[\s,;|<>"()]+', text[:5000]) if not word.isascii()])
        for name, text in samples.items()
    }
    if any(words.values()):
        return _strictly(data, max(words, key=words.__getitem__))
    for name in _guesses(data, list(samples)):
        try:
            return _strictly(data, name)._replace(guessed=True)
        except InputError:
            continue
    raise InputError(_("This is not a spreadsheet or a text file in a known encoding."))


def _guesses(data: bytes, possible: list[str]) -> list[str]:
    if len(possible) < 2:
        return possible
    import chardet

    # Only the lines with something to tell apart, however far down they are.
    telling = b"\n".join(line for line in data[:2_000_000].splitlines() if not line.isascii())
    as_chardet = ["big5hkscs" if name == "cp950" else name for name in possible]
    found = codecs.lookup(chardet.detect(telling, include_encodings=as_chardet)["encoding"] or "cp1252").name
    best = "cp950" if found.startswith("big5") else found
    return sorted(possible, key=lambda name: name != best)
