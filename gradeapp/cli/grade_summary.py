"""The grade command's answer for people to read."""

from collections.abc import Sequence

from gradeapp.cli.reading import aligned
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.subject import Source
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.typed_results import typed_results
from gradeapp.i18n import _
from gradeapp.wording.explain import explain_blank_grade
from gradeapp.wording.given import given_notice
from gradeapp.wording.grade_table import figures, grade_table, grade_table_titles, neis_difference
from gradeapp.wording.people import listed
from gradeapp.wording.rules import method_name

_MOST_NAMES = 20


def _score_lines(term: Term, key: int) -> list[str]:
    results = term.results(key)
    cohort = results.cohort
    lines = [" · ".join(f"{name} {value}" for name, value in figures(results))]
    if cohort.size:
        lines.append(aligned([grade_table_titles(), *grade_table(cohort)]))
        lines += [explain_blank_grade(cohort, grade) for grade, band in enumerate(cohort.bands) if not band.students]
    if results.left_out:
        lines.append(_("Left out: {reason}").format(reason=listed(term, results.left_out, _MOST_NAMES)))
    if results.transferred:
        lines.append(f"{_('Result from another school')}: {listed(term, sorted(results.transferred), _MOST_NAMES)}")
    if not term.school.has_chosen:
        lines.append(neis_difference(cohort))
    return lines


def _typed_rank_lines(term: Term, key: int) -> list[str]:
    results = typed_results(term, key)
    rows = [[label, f"{count:,}"] for label, count in results.students_by_grade.items()]
    return [f"{_('Head-count')} {results.head_count:,}", aligned([[_("Grade"), _("Students")], *rows])]


def _given_lines(results: Results) -> list[str]:
    rows = [[label, f"{count:,}"] for label, count in results.given_by_grade.items()]
    return [given_notice(results), aligned([[_("Grade"), _("Students")], *rows])]


def _subject_summary(term: Term, key: int) -> str:
    subject = term.subjects[key]
    lines = [f"{subject.name} — {method_name(subject, with_cuts=True)}"]
    if subject.source is Source.RANKS:
        lines += _typed_rank_lines(term, key)
    elif term.results(key).is_given:
        lines = [subject.name, *_given_lines(term.results(key))]
    else:
        lines += _score_lines(term, key)
    return "\n".join(filter(None, lines))


def grades_summary(term: Term, keys: Sequence[int]) -> str:
    return "\n\n".join(_subject_summary(term, key) for key in keys)
