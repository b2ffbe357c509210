"""Finished results that are kept as given."""

from gradeapp.engine.grades.participation import Given
from gradeapp.engine.grades.results import Results
from gradeapp.i18n import _, ngettext


def given_notice(results: Results) -> str:
    count = len(results.kept)
    text = ngettext(
        "{count:,} finished result is kept as given. Nothing is ranked again.",
        "{count:,} finished results are kept as given. Nothing is ranked again.",
        count,
    )
    return text.format(count=count)


def explain_given(given: Given) -> list[str]:
    figures = {
        _("Total"): given.total,
        _("Raw score"): given.raw_score,
        _("Mean"): given.mean,
        _("Standard deviation"): given.deviation,
        _("Standard score"): given.standard_score,
        _("Percentile"): given.percentile,
        _("Achievement"): given.achievement,
        _("Rank"): given.standing,
        _("Head-count"): given.head_count,
        _("Grade"): given.grade,
    }
    stated = " · ".join(f"{name} {text}" for name, text in figures.items() if text)
    return [_("This result was worked out elsewhere, and is kept as given."), stated]
