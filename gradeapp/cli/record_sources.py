"""What the record command reports on: a document, or files of finished results."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gradeapp.cli.reading import (
    READING_FLAGS,
    choices_from,
    read_files,
    reading_notes,
    refuse_for_document,
    refuse_problems,
)
from gradeapp.cli.streams import STANDARD_INPUT, naming
from gradeapp.document.signature import is_document
from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import NINE, Scale
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.gradebook_plan import plan_gradebook
from gradeapp.reading.joining import join_tables
from gradeapp.reading.placing import Chosen, place_columns
from gradeapp.reading.table import Reading


@dataclass(frozen=True)
class Recorded:
    gradebook: Gradebook
    notes: list[str]
    is_from_files: bool  # files hold no roster, so standing is among all the students read


def _from_document(name: str, arguments: Namespace) -> Recorded:
    from gradeapp.document.store import read_document  # slow to load, and other files need none of it

    with naming(name):
        if len(arguments.files) > 1:
            raise InputError(_("A document is read alone, without other files."))
        refuse_for_document(arguments, READING_FLAGS)
        gradebook = read_document(Path(name)).gradebook
        if not gradebook.people():
            raise InputError(_("The document has no students."))
    return Recorded(gradebook=gradebook, notes=[], is_from_files=False)


def _refuse_unfinished(readings: Sequence[Reading]) -> None:
    """Bare scores say nothing of their rule, scale or credits, so any average of them would be a guess."""
    for reading in readings:
        if not any(column.given for column in reading.columns):
            text = _(
                "This file holds no finished results. "
                "Import it in the window, and give the saved document to this command."
            )
            raise InputError(f"{reading.loaded.name}: {text}")


def _imported(readings: Sequence[Reading], scale: Scale) -> Recorded:
    """As the window would import them into an empty document."""
    gradebook = Gradebook()
    terms = [gradebook.latest]
    placed = place_columns(readings, gradebook.latest, terms, Chosen())
    joined = join_tables(placed.tables)
    plan = plan_gradebook(terms, joined.table, {"rule": Rule.NEIS, "scale": scale}, placed.roster_term)
    if conflicts := joined.conflicts + plan.conflicts:
        raise InputError("\n".join(conflicts))
    gradebook.apply(plan.edit)
    notes = reading_notes(readings) + joined.notes + joined.unmatched + plan.notes
    return Recorded(gradebook=gradebook, notes=notes, is_from_files=True)


def _from_files(arguments: Namespace, scale: Scale | None) -> Recorded:
    readings = read_files(arguments.files, choices_from(arguments))
    refuse_problems(readings)
    _refuse_unfinished(readings)
    recorded = _imported(readings, scale or NINE)
    if scale is None:
        text = _("The file does not show its scale, so {scale} is assumed. Name another with --scale.")
        unclear = [reading.loaded.name for reading in readings if reading.needs_scale]
        recorded.notes.extend(f"{name}: {text.format(scale=NINE)}" for name in unclear)
    return recorded


def read_recorded(arguments: Namespace, scale: Scale | None) -> Recorded:
    for name in arguments.files:
        if name != STANDARD_INPUT and is_document(Path(name)):
            return _from_document(name, arguments)
    return _from_files(arguments, scale)
