"""When two ways of writing a name or an id mean the same person. Gradebooks and contests both ask here."""

import re
import unicodedata

_CODE_DRESSING = re.compile(r"^0+(?=.)|(\.0|[반번班組])$")
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffe\uffff]")


def without_controls(text: str) -> str:
    """With a space for each character that no spreadsheet can hold. It is still the same name."""
    if text.isprintable() or not _CONTROLS.search(text):
        return text
    return _CONTROLS.sub(" ", text).strip()


def tidy(text: str) -> str:
    """Text as it is kept: trimmed, with Hangul composed."""
    return unicodedata.normalize("NFC", text).strip()


def folded(text: str) -> str:
    """Text with width, case and spaces levelled. Names and known words are compared in this form."""
    levelled = unicodedata.normalize("NFKC", without_controls(text)).casefold()
    return "".join(levelled.split())


def code_key(text: str) -> str:
    """Ids, classes and numbers are compared in this form. 0007, 7 and 7반 are one: spreadsheets drop zeros."""
    if text.isascii() and text.isalnum():
        return text.lower().lstrip("0") or "0"
    return _CODE_DRESSING.sub("", folded(text))


def codes_differ(one: str, other: str) -> bool:
    """A code that is not known differs from none."""
    return bool(one and other) and code_key(one) != code_key(other)


def names_differ(one: str, other: str) -> bool:
    """A name that is not known differs from none."""
    return bool(one and other) and one != other and folded(one) != folded(other)
