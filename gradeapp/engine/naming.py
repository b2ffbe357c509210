"""Names that are not yet taken."""

from collections.abc import Collection


def unused_name(name: str, taken: Collection[str]) -> str:
    """The name itself, else the first free one of “name (2)”, “name (3)”…"""
    candidate = name
    number = 1
    while candidate in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate


def unused_name_in_any_case(name: str, taken: Collection[str]) -> str:
    """For files and sheets, whose names ignore case. `taken` is casefolded."""
    lower = name.casefold()
    suffix = unused_name(lower, taken).removeprefix(lower)
    return name + suffix
