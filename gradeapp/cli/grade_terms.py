"""Which term the grade command reports on, and what its flags mean for results that are kept as given."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.term import Term
from gradeapp.engine.identity import folded
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Reading


def _name_among(names: Sequence[str], wanted: str) -> str:
    alike = [name for name in names if folded(name) == folded(wanted)]
    if wanted in alike:
        return wanted
    if alike:
        return alike[-1]
    if not any(names):
        raise InputError(_("There are no named terms to pick from with --term."))
    message = _("There is no term named “{name}”. There are: {names}")
    raise InputError(message.format(name=wanted, names=", ".join(filter(None, names))))


def term_named(gradebook: Gradebook, wanted: str | None) -> Term:
    """Or else the latest."""
    if wanted is None:
        return gradebook.latest
    terms = {term.details.name: term for term in gradebook.terms.values()}
    return terms[_name_among(list(terms), wanted)]


def keep_one_term(readings: Sequence[Reading], wanted: str | None) -> list[str]:
    """Drop the columns of all terms but the wanted one, or else the latest. Gives notes."""
    terms: set[str] = set()
    for reading in readings:
        terms.update(column.term for column in reading.columns if column.term)
    if not terms and wanted is None:
        return []
    names = sorted(terms)
    kept = names[-1] if wanted is None else _name_among(names, wanted)
    for reading in readings:
        for table in reading.tables:
            table.columns = [replace(column, term="") for column in table.columns if column.term in ("", kept)]
    if len(names) == 1:
        return []
    return [_("This is term {name}. Pick another with --term: {names}").format(name=kept, names=", ".join(names))]


def has_finished_parts(columns: Sequence[MarkColumn]) -> bool:
    return any(column.given and column.role is Role.PART for column in columns)


def without_results_of_parts(columns: Sequence[MarkColumn]) -> list[MarkColumn]:
    """A subject's results are not those of a part that is picked out of it."""
    return [replace(column, given={}) if column.role is Role.PART else column for column in columns]


def _subject_of(column: MarkColumn) -> str:
    return column.subject if column.role in (Role.PART, Role.TIE_BREAK) else column.name


def set_up(columns: Sequence[MarkColumn], settings: Mapping[str, Any]) -> list[MarkColumn]:
    """The settings win over what a file states, except where its results are finished."""
    finished = {_subject_of(column) for column in columns if column.given}
    chosen = []
    for column in columns:
        if column.given:
            chosen.append(replace(column, settings={**settings, **column.settings}))
        elif _subject_of(column) in finished:
            chosen.append(column)
        else:
            chosen.append(replace(column, settings={**column.settings, **settings}))
    return chosen
