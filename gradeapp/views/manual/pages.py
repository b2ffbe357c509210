"""The manual's pages as text: their sections, their links, and the search through them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QTextBlock, QTextDocument, QTextFragment

from gradeapp.paths import manual_folder

START = "start.md"

_Feature = QTextDocument.MarkdownFeature


class Place(NamedTuple):
    """It is the same in every language, because a translation keeps the headings in their order."""

    page: str
    section: int = 0  # the page's title is the first


@dataclass(frozen=True)
class Section:
    place: Place
    title: str
    text: str

    @property
    def anchor(self) -> str:
        """As GitHub makes it, so that a link works both there and here."""
        return re.sub(r"[^\w\- ]", "", self.title.lower()).replace(" ", "-")


def page_path(page: str, language: str) -> Path:
    if language == "en":
        return manual_folder() / page
    return manual_folder() / language / page


def read_page(page: str, language: str) -> QTextDocument:
    document = QTextDocument()
    document.setUndoRedoEnabled(False)
    text = page_path(page, language).read_text(encoding="utf-8")
    document.setMarkdown(text, _Feature.MarkdownDialectGitHub | _Feature.MarkdownNoHTML)
    return document


def blocks_of(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def fragments_of(document: QTextDocument) -> list[QTextFragment]:
    fragments = []
    for block in blocks_of(document):
        piece = block.begin()
        while not piece.atEnd():
            fragments.append(piece.fragment())
            piece += 1
    return fragments


def is_heading(block: QTextBlock) -> bool:
    return block.blockFormat().headingLevel() > 0


@cache
def sections_of(page: str, language: str) -> list[Section]:
    document = read_page(page, language)
    passages: list[list[str]] = []
    for block in blocks_of(document):
        if is_heading(block):
            passages.append([])
        passages[-1].append(block.text())
    return [
        Section(place=Place(page, number), title=lines[0], text="\n".join(lines))
        for number, lines in enumerate(passages)
    ]


@cache
def contents(language: str) -> dict[str, str]:
    """Each page's title: the start page, then the pages that it links to, in its order."""
    titles = {START: sections_of(START, language)[0].title}
    document = read_page(START, language)
    for fragment in fragments_of(document):
        link = fragment.charFormat().anchorHref()
        if link.endswith(".md"):
            titles.setdefault(link, fragment.text())
    return titles


def place_of(link: str, language: str) -> Place:
    """Where a link such as rules.md#ties leads, among the pages of that language."""
    page, _hash, anchor = link.partition("#")
    if not anchor:
        return Place(page)
    places = {section.anchor: section.place for section in sections_of(page, language)}
    return places[anchor]


def words_of(query: str) -> list[str]:
    return _folded(query).split()


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


def _has_all(text: str, words: list[str]) -> bool:
    folded = _folded(text)
    return all(word in folded for word in words)


def search(query: str, language: str) -> list[Section]:
    """The sections that have every word. Those that have them in their heading come first."""
    words = words_of(query)
    found = []
    for page in contents(language):
        found += [section for section in sections_of(page, language) if _has_all(section.text, words)]
    return sorted(found, key=lambda section: not _has_all(section.title, words))
