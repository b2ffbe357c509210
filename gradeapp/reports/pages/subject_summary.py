"""A subject's statistics, histogram and grade table."""

from collections.abc import Iterator, Sequence
from functools import partial

from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.subject import Source
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.reports.grade_columns import band_columns, statistics_columns
from gradeapp.reports.pages import school
from gradeapp.reports.pages.blocks import HistogramChart, Paper, TableBlock, TextStyle
from gradeapp.reports.pages.kind import Material, PageKind, Papers, Selection
from gradeapp.wording.entries import cautions, marked_name
from gradeapp.wording.explain import explain_blank_grade, tie_break_order
from gradeapp.wording.grade_table import raw_figures_note
from gradeapp.wording.rules import method_name

_NAMES_IN_A_CAUTION = 60


def subject_summary(term: Term, key: int) -> Paper:
    results = term.results(key)
    cohort = results.cohort
    name = marked_name(term, key)
    paper = school.headed_paper(term, title=name, name=name)
    paper.say(method_name(results.subject, with_cuts=True), TextStyle.HEADING)
    for caution in cautions(term, key, _NAMES_IN_A_CAUTION):
        paper.say(caution, TextStyle.WARNING)
    paper.add(TableBlock(statistics_columns(), [cohort], type_size=10))
    paper.add(HistogramChart(cohort))
    paper.add(TableBlock(list(band_columns(cohort).values()), cohort.bands, gap=8))
    for footnote in _footnotes(results):
        paper.footnote(footnote)
    return paper


def _footnotes(results: Results) -> Iterator[str]:
    subject = results.subject
    for grade, band in enumerate(results.cohort.bands):
        if not band.students:
            yield explain_blank_grade(results.cohort, grade)
    if subject.weighted:
        weights = [f"{part.name} {number_text(part.weight)}%" for part in subject.parts if part.weight]
        yield f"{_('Parts')}: {', '.join(weights)}"
        yield raw_figures_note(results)
    if subject.tie_breaks:
        yield f"{_('Tie-breaks')}: {tie_break_order(subject)}"
    if results.has_achievement and subject.source is Source.SCORES:
        yield f"{_('Share at each level (%)')}: {' '.join(school.share_texts(results))}"
    yield _("Standard deviations are those of the population.")


def _subjects_with_scores(material: Material) -> list[int]:
    term = material.term
    scored = [key for key, subject in term.subjects.items() if subject.source is not Source.RANKS]
    return [key for key in scored if not term.is_given(key)]


def _scopes(material: Material) -> list[Selection]:
    keys = _subjects_with_scores(material)
    each = [Selection(label=material.term.subjects[key].name, keys=[key]) for key in keys]
    return [Selection(label=_("All subjects"), keys=keys), *each]


def _papers(material: Material, keys: Sequence[int]) -> Papers:
    return [partial(subject_summary, material.term, key) for key in keys]


KIND = PageKind(
    key="subject-summary",
    title=lambda: _("Subject summaries"),
    is_offered=lambda material: bool(_subjects_with_scores(material)),
    scopes=_scopes,
    papers=_papers,
)
