"""The manual's text: that it leads where it says, names real controls, and is the same in each language."""

import importlib
import pkgutil
import re
import tomllib
from functools import cache

import pytest
from PySide6.QtGui import QImage

from gradeapp import views
from gradeapp.i18n import LANGUAGES
from gradeapp.paths import manual_folder
from gradeapp.views.manual.pages import (
    blocks_of,
    contents,
    fragments_of,
    is_heading,
    page_path,
    place_of,
    read_page,
    sections_of,
)
from gradeapp.views.manual.topics import TOPICS
from gradeapp.views.widgets.dialogs import Dialog
from gradeapp.views.widgets.view import View
from tests.catalogues import TRANSLATED, read_catalogue, singular
from tests.support.commands import ROOT

pytestmark = pytest.mark.usefixtures("application")

FOR_DEVELOPERS = {"architecture.md", "commands.md", "format.md", "performance.md", "releasing.md"}
PAGES = sorted({path.name for path in manual_folder().glob("*.md")} - FOR_DEVELOPERS)
ONLY_BASES = {"PaperDialog", "_GradeListDialog"}
MOST_PICTURE_BYTES = 3_000_000

every_page = pytest.mark.parametrize("page", PAGES)
every_language = pytest.mark.parametrize("language", LANGUAGES)


def source_of(page, language):
    return page_path(page, language).read_text(encoding="utf-8")


def links_in(text):
    return re.findall(r"(?<!!)\[[^\]]+\]\(([^)]+)\)", text)


def pictures_in(text):
    return re.findall(r"!\[[^\]]+\]\(([^)]+)\)", text)


def places_linked_from(page, language):
    links = [page + link if link.startswith("#") else link for link in links_in(source_of(page, language))]
    return [place_of(link, language) for link in links]


def as_named(text):
    """A control's text without its dots or its menu key."""
    return re.sub(r"\(&\w\)|&|…", "", text)


@cache
def texts_of_the_app(language):
    if language == "en":
        texts = [message.id for message in read_catalogue(TRANSLATED[0])]
    else:
        texts = [message.string for message in read_catalogue(language)]
    return {as_named(singular(text)) for text in texts}


def outline(page, language):
    document = read_page(page, language)
    return {
        "headings": [block.blockFormat().headingLevel() for block in blocks_of(document) if is_heading(block)],
        "items": sum(block.textList() is not None for block in blocks_of(document)),
        "tables": [(table.rows(), table.columns()) for table in document.rootFrame().childFrames()],
        "pictures": [name.rpartition("/")[2] for name in pictures_in(source_of(page, language))],
        "links": sorted(places_linked_from(page, language)),
    }


@every_language
def test_the_start_page_lists_every_page_in_one_order(language):
    assert sorted(contents(language)) == PAGES
    assert list(contents(language)) == list(contents("en"))


@every_page
@every_language
def test_a_page_has_the_title_that_the_contents_give_it(page, language):
    assert sections_of(page, language)[0].title == contents(language)[page]


@every_page
@every_language
def test_links_and_pictures_lead_somewhere_in_the_manual(page, language):
    assert {place.page for place in places_linked_from(page, language)} <= set(PAGES)
    for name in pictures_in(source_of(page, language)):
        path = (page_path(page, language).parent / name).resolve()
        assert path.parent == manual_folder() / "images" / language
        assert not QImage(str(path)).isNull(), name


@every_page
@every_language
def test_what_is_bold_is_a_text_of_the_app(page, language):
    bold = re.findall(r"\*\*(.+?)\*\*", source_of(page, language), re.DOTALL)
    names = {" ".join(name.split()) for name in bold}
    assert names - texts_of_the_app(language) == set()


@every_page
@every_language
def test_no_markup_is_misread(page, language):
    """Bold that ends in punctuation fails before a Korean or Chinese letter, and two tildes strike text out."""
    document = read_page(page, language)
    assert "**" not in document.toPlainText()
    assert [piece.text() for piece in fragments_of(document) if piece.charFormat().fontStrikeOut()] == []


@every_page
@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_has_all_that_the_english_has(page, language):
    assert outline(page, language) == outline(page, "en")


@every_language
def test_every_picture_is_used(language):
    used = {name.rpartition("/")[2] for page in PAGES for name in pictures_in(source_of(page, "en"))}
    assert {path.name for path in (manual_folder() / "images" / language).iterdir()} == used


def test_the_pictures_stay_small():
    assert sum(path.stat().st_size for path in manual_folder().rglob("*.png")) < MOST_PICTURE_BYTES


def test_the_manual_ships_without_the_developers_pages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    shipped = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    in_docs = {name.removeprefix("docs/") for name in shipped if name.startswith("docs/")}
    assert in_docs == {*PAGES, *TRANSLATED, "images"}


def test_the_developers_pages_link_to_what_exists():
    for page in [*FOR_DEVELOPERS, "../README.md"]:
        for link in links_in(source_of(page, "en")):
            if not link.startswith("https://"):
                target, _hash, anchor = link.partition("#")
                path = page_path(page, "en").parent / target if target else page_path(page, "en")
                anchors = {section.anchor for section in sections_of(str(path), "en")}
                assert anchor in {"", *anchors}, (page, link)


def kinds_of(base):
    for kind in base.__subclasses__():
        if kind.__module__.startswith(views.__name__):
            yield kind.__name__
            yield from kinds_of(kind)


def test_every_view_and_dialog_has_a_section():
    for module in pkgutil.walk_packages(views.__path__, f"{views.__name__}."):
        importlib.import_module(module.name)
    assert {*kinds_of(View), *kinds_of(Dialog)} - ONLY_BASES == set(TOPICS)
    assert {place_of(link, "en").page for link in TOPICS.values()} <= set(PAGES)
