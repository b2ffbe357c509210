"""File names that are made from what users typed."""

from functools import partial
from pathlib import PureWindowsPath
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradeapp.reports.pages.blocks import Paper, Text
from gradeapp.views.printing.output import write_pdf_each
from gradeapp.views.widgets.dialogs import file_name

PIECES = ["CON", "nul", "Aux", "COM1", ".", " ", "\t", "\x00", "\u3000", "\ud800", "/", "\\", ":", "a", "김", "𠮷" * 26]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('1/2\\3:"김"?', "1_2_3__김__"),
        ("a\tb. ", "a_b"),
        ("..", "_"),
        ("x" * 99, "x" * 70),
        ("𠮷" * 99, "𠮷" * 52),
        ("CON", "CON_"),
        ("nul.2", "nul_.2"),
        ("Connie", "Connie"),
    ],
    ids=range(8),
)
def test_a_suggested_file_name(text, name):
    assert file_name(text) == name


@given(st.lists(st.sampled_from(PIECES), max_size=5).map("".join))
def test_any_text_gives_a_name_that_every_system_takes(text):
    name = file_name(text) + ".pdf"
    assert name.partition(".")[0].rstrip(" ").upper() not in ("", "CON", "NUL", "AUX", "COM1")
    assert PureWindowsPath(name).name == name
    assert not set(name) & set("\t\x00:")
    assert len(name.encode()) <= 240


def papers_named(*names):
    return [partial(Paper, name, [Text(name)]) for name in names]


def test_one_pdf_each_gives_everyone_a_file_whatever_their_name(application, tmp_path):
    names = ["김" * 300, "김" * 301, "𠮷" * 99, "AUX", "aux", "a/b", "", "Last"]
    write_pdf_each(tmp_path, papers_named(*names), "A4")
    written = {normalize("NFC", path.stem) for path in tmp_path.iterdir()}
    assert written == {"김" * 70, "김" * 70 + " (2)", "𠮷" * 52, "AUX_", "aux_ (2)", "a_b", "_", "Last"}


def test_one_pdf_each_keeps_clear_of_what_macos_takes_for_the_same_name(application, tmp_path):
    (tmp_path / normalize("NFD", "김철수.pdf")).touch()
    (tmp_path / "ANN.PDF").touch()
    write_pdf_each(tmp_path, papers_named("김철수", "Ann"), "A4")
    written = {normalize("NFC", path.name) for path in tmp_path.iterdir() if path.stat().st_size}
    assert written == {"김철수 (2).pdf", "Ann (2).pdf"}
