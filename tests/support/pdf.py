"""The text of a PDF. For hundreds of pages, pdftotext is far quicker than pypdf."""

import re
import shutil
import subprocess
import unicodedata

import pytest

needs_pdftotext = pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")


def squeezed(text):
    """Spaces, and the form of a character, depend on the fonts."""
    return unicodedata.normalize("NFKC", re.sub(r"\s", "", text))


def page_texts(path):
    command = ["pdftotext", "-raw", "-enc", "UTF-8", path, "-"]
    text = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    return [squeezed(page) for page in text.split("\f")[:-1]]


def assert_in_order(page, *texts):
    at = 0
    for text in map(squeezed, texts):
        assert text in page[at:]
        at = page.index(text, at) + len(text)
