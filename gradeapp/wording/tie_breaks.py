"""Which tie-break parted two students with the same score. It gives their marks, and names nobody."""

from gradeapp.engine.grades.cohort import Key
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.totals import Totals
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _


def tie_break_verdict(results: Results, own: Key, other: Key | None) -> str:
    """As the student with the first key sees it. Empty unless a tie-break parts the two."""
    if other is None:
        return ""
    decider = Totals(results.subject).decider(own, other)
    if decider is None:
        return ""
    if decider.own > decider.other:
        text = _("The tie-break {parts} decided: ahead of rank {rank}, with {own} against {other}.")
    else:
        text = _("The tie-break {parts} decided: behind rank {rank}, with {own} against {other}.")
    parts = " + ".join(part.name or results.subject.name for part in decider.parts)
    if len(decider.parts) > 1 and any(part.weight for part in decider.parts):
        parts = _("{parts} (weighted)").format(parts=parts)
    return text.format(
        parts=parts,
        rank=results.cohort.places[other].rank,
        own=number_text(decider.own),
        other=number_text(decider.other),
    )


def verdict_above(results: Results, own: Key) -> str:
    cohort = results.cohort
    return tie_break_verdict(results, own, cohort.key_at(cohort.places[own].rank - 1))


def verdict_below(results: Results, own: Key) -> str:
    cohort = results.cohort
    return tie_break_verdict(results, own, cohort.key_at(cohort.places[own].last_rank + 1))
