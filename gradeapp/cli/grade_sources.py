"""What the grade command reports on: files of scores, which its flags set up, or a document, which is set up."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gradeapp.cli.grade_columns import WantedColumns, arranged, unused_column_notes, wanted_columns
from gradeapp.cli.grade_terms import has_finished_parts, keep_one_term, set_up, term_named, without_results_of_parts
from gradeapp.cli.reading import READING_FLAGS, choices_from, joined_table, read_files, refuse_for_document
from gradeapp.cli.streams import STANDARD_INPUT, naming
from gradeapp.document.signature import is_document
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import NINE, Scale
from gradeapp.engine.grades.subject import Grading, Source
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.typed_results import typed_results
from gradeapp.engine.identity import folded
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.evidence.role_questions import COLUMNS_PICKED
from gradeapp.reading.plan import term_of
from gradeapp.reading.roles import Role
from gradeapp.reading.selection import columns_of, keep_only, named
from gradeapp.reading.table import Reading
from gradeapp.wording.entries import cautions

_MOST_NAMES = 1000
_SET_UP_FLAGS = ("--rule", "--scale", "--part", "--tie-break", "--weighted", "--numbers")


@dataclass(frozen=True)
class Graded:
    term: Term
    subjects: list[int]
    notes: list[str]


def _cautions(term: Term, subjects: Sequence[int]) -> list[str]:
    notes = []
    for key in subjects:
        notes += [f"{term.subjects[key].name}: {text}" for text in cautions(term, key, _MOST_NAMES)]
    return notes


def _as_ranks(arguments: Namespace, wanted: WantedColumns) -> bool | None:
    """None leaves it to the file."""
    if arguments.numbers:
        return bool(arguments.numbers == "ranks")
    if wanted.parts or wanted.as_weighted or wanted.tie_breaks:
        return False
    return None


def _check_gradable(term: Term) -> None:
    for key, subject in term.subjects.items():
        if subject.source is not Source.RANKS:
            continue
        if not typed_results(term, key).head_count:
            text = _("Ranks need a head-count. Add a row “Head-count” under the header, or write each rank as 30/255.")
            raise InputError(f"{subject.name}: {text}")
    scored = [key for key, subject in term.subjects.items() if subject.source is not Source.RANKS]
    has_ranks = len(scored) < len(term.subjects)
    if not has_ranks and not any(term.results(key).cohort.places or term.results(key).is_given for key in scored):
        raise InputError(_("Nobody has a score that can be graded."))


def _read(arguments: Namespace, wanted: WantedColumns) -> list[Reading]:
    roles = dict.fromkeys([*wanted.picked, *wanted.tie_breaks], Role.SCORE)
    maximums = {part.column: part.maximum for part in wanted.parts}
    weighs = wanted.as_weighted or bool(wanted.parts)
    as_ranks = _as_ranks(arguments, wanted)
    choices = choices_from(arguments, as_ranks=as_ranks, wanted=roles, maximums=maximums, work_out_totals=weighs)
    if wanted.picked:
        choices = replace(choices, settled=choices.settled | {COLUMNS_PICKED})
    readings = read_files(arguments.files, choices)
    with naming(", ".join(arguments.files)):
        readings[0].notes += keep_one_term(readings, arguments.term)
    columns = columns_of(readings)
    if wanted.picked and columns:
        kept = []
        with naming(", ".join(arguments.files)):
            for name in roles:
                kept += named(columns, name)
        for reading in readings:
            keep_only(reading, kept)
    return readings


def _from_files(arguments: Namespace) -> Graded:
    scale = NINE if arguments.scale is None else Scale.parse(arguments.scale)
    wanted = wanted_columns(arguments)
    readings = _read(arguments, wanted)
    from_neis = any(reading.neis for reading in readings)
    table, notes = joined_table(readings)
    del readings  # the file's cells take more memory than all that follows
    with naming(", ".join(arguments.files)):
        if wanted.picked:
            table = replace(table, columns=without_results_of_parts(table.columns))
        elif has_finished_parts(table.columns):
            wanted = replace(wanted, as_weighted=True)
        notes += unused_column_notes(table.columns, wanted)
        only_ranks = all(column.role is Role.RANK for column in table.columns)
        rule = Rule(arguments.rule or (Rule.PERCENT if only_ranks else Rule.SUNEUNG))
        settings = {"rule": rule, "scale": scale, "grading": Grading.RANK}
        table = replace(table, columns=set_up(arranged(table.columns, wanted), settings))
        term = term_of(table, {})
        del table
        _check_gradable(term)
    subjects = list(term.subjects)
    notes += _cautions(term, subjects)
    given = [term.subjects[key].name for key in subjects if term.results(key).is_given]
    if given:
        notes.append(
            _("Finished results are kept as given, whatever the rule and scale: {names}").format(names=", ".join(given))
        )
    if from_neis and rule is not Rule.NEIS and len(given) < len(subjects):
        notes.append(_("This is a NEIS file. For report cards, add --rule neis and choose --scale 5 or 9."))
    return Graded(term=term, subjects=subjects, notes=notes)


def _subjects_named(term: Term, name: str) -> list[int]:
    """By the exact name if any has it, else ignoring case and spaces."""
    exact = [key for key, subject in term.subjects.items() if subject.name == name]
    alike = [key for key, subject in term.subjects.items() if folded(subject.name) == folded(name)]
    if not alike:
        names = ", ".join(subject.name for subject in term.subjects.values())
        raise InputError(_("There is no subject named “{name}”. There are: {names}").format(name=name, names=names))
    return exact or alike


def _picked_subjects(term: Term, names: Sequence[str]) -> list[int]:
    if not term.subjects:
        raise InputError(_("The document has no subjects to grade."))
    picked = []
    for name in names:
        picked += _subjects_named(term, name)
    return list(dict.fromkeys(picked or term.subjects))


def _from_document(name: str, arguments: Namespace) -> Graded:
    from gradeapp.document.store import read_document  # slow to load, and a file of scores needs none of it

    with naming(name):
        if len(arguments.files) > 1:
            raise InputError(_("A document is graded alone, without other files."))
        refuse_for_document(arguments, [*_SET_UP_FLAGS, *READING_FLAGS])
        term = term_named(read_document(Path(name)).gradebook, arguments.term)
        subjects = _picked_subjects(term, arguments.column)
    return Graded(term=term, subjects=subjects, notes=_cautions(term, subjects))


def read_graded(arguments: Namespace) -> Graded:
    for name in arguments.files:
        if name != STANDARD_INPUT and is_document(Path(name)):
            return _from_document(name, arguments)
    return _from_files(arguments)
