import ast
import gettext
import io
import re
from string import Formatter

import pytest

from gradeapp import i18n
from gradeapp.paths import resource
from gradeapp.reports.gradebook_files import export_results
from tests import catalogues
from tests.support.books import SUBJECT, imported, term_with
from tests.support.commands import ROOT

each_language = pytest.mark.parametrize("code", catalogues.TRANSLATED)


def placeholders(text):
    fields = {(name, spec) for _text, name, spec, _conversion in Formatter().parse(text) if name}
    return fields | set(re.findall(r"%(?:\(\w+\))?[sr]", text))


def looked_up(translations, message):
    if message.pluralizable:
        return translations.ngettext(*message.id, 1)
    if message.context:
        return translations.pgettext(message.context, message.id)
    return translations.gettext(message.id)


@each_language
def test_no_message_is_untranslated_or_stale(code):
    catalogue = [message for message in catalogues.read_catalogue(code) if message.id]
    listed = {(message.id, message.context) for message in catalogue}
    assert listed == set(catalogues.source_messages()), "run: python tasks.py translate"
    shipped = gettext.GNUTranslations(io.BytesIO(catalogues.path_of(code, "mo").read_bytes()))
    for message in catalogue:
        english, text = catalogues.singular(message.id), catalogues.singular(message.string)
        assert text and not message.fuzzy, english
        assert placeholders(text) == placeholders(english), english
        assert looked_up(shipped, message) == text


def test_no_sentence_in_the_source_misses_the_catalogue():
    """A string that starts with a capital and goes on in words is meant for a person."""
    known = {
        text
        for message, _context in catalogues.source_messages()
        for text in ([message] if isinstance(message, str) else message)
    }
    found = set()
    for path in (ROOT / "gradeapp").rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        strings = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in docstrings)
        found |= {
            node.value
            for node in strings
            if isinstance(node.value, str) and re.match(r"[A-Z][a-z]+ [a-z]+", node.value)
        }
    assert found - known == set()


@each_language
def test_samples_and_exports_are_read_in_each_language(code, tmp_path):
    i18n.set_language(code)
    assert len(imported({"a": resource("samples", code, "cohort.csv").read_bytes()}).subjects) == 3
    ranks = imported({"a": resource("samples", code, "ranks.csv").read_bytes()}, as_ranks=True)
    assert [(s.head_count, s.credits) for s in ranks.subjects.values()][:2] == [(255, 4), (128, 3)]
    term = term_with(
        [[9, 7], [7, 9], [5, "미이수"]], [(50, 10), (50, 10)], tie_breaks=((2,),), standard_centre=50, rule="neis"
    )
    imported({"counts": "Subject,Score,Count\nLaw,90,5\n"}, term)
    export_results(path := tmp_path / "out.csv", term, list(term.subjects))
    i18n.set_language("en")
    again = imported({"a": path.read_bytes()})
    assert [subject.name for subject in again.subjects.values()] == ["Maths", "Law"]
    assert [again.outcome(1, key) for key in (1, 2, 3)] == [term.outcome(SUBJECT, key) for key in (1, 2, 3)]


def test_the_commands_follow_the_language(run):
    i18n.set_language("ko_KR")
    assert "숫자가 아닙니다" in run.refusal("counts", stdin="1 x")
    assert "필요합니다" in run.refusal("grade")
    assert run("ranks", stdin="255 1 30").out == "2\n"


@pytest.mark.parametrize(
    ("tags", "code"),
    [(["ko-KR"], "ko_KR"), (["fr", "zh-Hans-CN"], "zh_CN"), (["zh_CN.UTF-8"], "zh_CN"), (["kok", "C"], None)],
)
def test_language_tags(tags, code):
    assert i18n.first_supported(tags) == code
