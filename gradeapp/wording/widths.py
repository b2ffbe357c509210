"""How much room text takes in a terminal or a spreadsheet column."""

from unicodedata import east_asian_width


def text_width(text: str) -> int:
    return sum(2 if east_asian_width(character) in ("W", "F") else 1 for character in text)
