"""A subject's grade table and statistics as text, the same on screen, in files and on paper."""

from gradeapp.engine.grades.cohort import Cohort
from gradeapp.engine.grades.kinds import recorded
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.subject import Grading, Subject
from gradeapp.engine.numbers import number_text, percent
from gradeapp.i18n import _, ngettext


def grade_name(subject: Subject, label: str) -> str:
    if subject.grading is Grading.ACHIEVEMENT:
        return _("Achievement level {level}").format(level=label)
    return _("Grade {grade}").format(grade=label)


def grade_table_titles(grading: Grading = Grading.RANK) -> list[str]:
    if grading is Grading.ACHIEVEMENT:
        return [_("Achievement"), _("Lowest score"), _("Students"), _("Share"), _("Cumulative")]
    return [_("Grade"), _("Cutoff"), _("Students"), _("Share"), _("Cumulative")]


def grade_table(cohort: Cohort) -> list[list[str]]:
    return [
        [
            band.label,
            number_text(band.cutoff) if band.students and band.cutoff is not None else _("blank"),
            f"{band.students:,}",
            f"{percent(band.students, cohort.size, 2)}%",
            f"{percent(band.cumulative, cohort.size, 2)}%",
        ]
        for band in cohort.bands
    ]


def figures(results: Results) -> list[tuple[str, str]]:
    statistics = results.cohort.statistics
    return [
        (_("Students"), f"{results.cohort.size:,}"),
        (_("Mean"), str(statistics.mean(2)) if statistics else "–"),
        (_("Standard deviation"), str(statistics.deviation(2)) if statistics else "–"),
        (_("Median"), number_text(statistics.median) if statistics else "–"),
    ]


def raw_figures_note(results: Results) -> str:
    text = _("These figures are of the totals. Report cards show those of the raw scores: {mean} ({deviation}).")
    return text.format(mean=results.raw_figures[0], deviation=results.raw_figures[1])


def figures_tip(results: Results) -> str:
    """Empty unless report cards print other figures."""
    subject = results.subject
    if subject.weighted and recorded(subject).raw_score and results.cohort.size and not results.is_estimate:
        return raw_figures_note(results)
    return ""


def student_count(count: int) -> str:
    return ngettext("{count:,} student", "{count:,} students", count).format(count=count)


def neis_difference(cohort: Cohort) -> str:
    count = sum(cohort.places[key].tied for key in cohort.neis_differences())
    text = ngettext(
        "The NEIS rule would give {count:,} student another grade.",
        "The NEIS rule would give {count:,} students another grade.",
        count,
    )
    return text.format(count=count) if count else ""
