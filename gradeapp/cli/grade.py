"""The grade command."""

import json
import re
from argparse import Namespace
from dataclasses import replace
from decimal import Decimal
from typing import Any

from gradeapp.cli import kept_until_exit
from gradeapp.cli.reading import aligned, check_output, choices_from, joined_table, read_files
from gradeapp.cli.streams import naming, note
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import Scale
from gradeapp.engine.grades.subject import Grading
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import number_text, parse_number, round_half_up
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.plan import term_of
from gradeapp.reading.roles import Role
from gradeapp.reading.selection import columns_of, keep_only, named
from gradeapp.reading.table import MarkColumn, Reading, Table
from gradeapp.reports.gradebook_files import export_results
from gradeapp.wording.entries import cautions, is_provisional
from gradeapp.wording.explain import explain_blank_grade, status_text
from gradeapp.wording.grade_table import figures, grade_table, grade_table_titles, neis_difference
from gradeapp.wording.people import cell_text, listed
from gradeapp.wording.rules import method_name


def _parse_parts(texts: list[str]) -> dict[str, tuple[Decimal, Decimal]]:
    parts = {}
    for text in texts:
        found = re.fullmatch(r"(?s)(.+)=([^=/]+?)%?/([^=/]+)", text)
        try:
            weight, maximum = (parse_number(found[2]), parse_number(found[3])) if found else (Decimal(0), Decimal(0))
        except InputError:
            weight = maximum = Decimal(0)
        if not found or weight <= 0 or maximum <= 0 or found[1] in parts:
            message = _("--part {text}: give each column once, as COLUMN=WEIGHT/MAXIMUM with numbers above 0.")
            raise InputError(message.format(text=text))
        parts[found[1]] = weight, maximum
    return parts


def _read(arguments: Namespace, parts: dict[str, tuple[Decimal, Decimal]]) -> list[Reading]:
    if sum(map(bool, (parts, arguments.column, arguments.weighted))) > 1:
        raise InputError(_("Use only one of --column, --part and --weighted."))
    picked = [*parts, *arguments.column]
    maximums = {name: maximum for name, (_weight, maximum) in parts.items()}
    wanted = dict.fromkeys([*picked, *arguments.tie_break], Role.SCORE)
    readings = read_files(arguments.files, choices_from(arguments, as_ranks=False, wanted=wanted, maximums=maximums))
    if picked and (columns := columns_of(readings)):
        with naming(", ".join(arguments.files)):
            kept = [column for name in wanted for column in named(columns, name)]
        for reading in readings:
            keep_only(reading, kept)
    return readings


def _arranged(table: Table, arguments: Namespace, parts: dict[str, tuple[Decimal, Decimal]]) -> tuple[Table, list[str]]:
    """The columns to grade: each a subject of its own, unless parts were asked for."""
    columns, notes = table.columns, []

    def as_role(name: str, role: Role, **changes: Any) -> list[MarkColumn]:
        """In a table with a subject column, each subject has a column of this name."""
        found = named(columns, name)
        subjects = [column.subject for column in found]
        if len(set(subjects)) < len(subjects):
            raise InputError(_("More than one column is named “{name}”.").format(name=name))
        if len(found) == 1:
            return [replace(found[0], role=role, subject="", **changes)]
        return [replace(column, role=role, name=column.label, **changes) for column in found]

    tie_breaks = [column for name in arguments.tie_break for column in as_role(name, Role.TIE_BREAK)]
    chosen: list[MarkColumn]
    if parts:
        chosen = [
            c for name, (weight, top) in parts.items() for c in as_role(name, Role.PART, weight=weight, maximum=top)
        ]
        chosen = [replace(column, subject=column.subject or columns[0].subject) for column in chosen]
    elif arguments.weighted:
        chosen = [column for column in columns if column.role is not Role.TOTAL]
        if not any(column.weight for column in chosen):
            raise InputError(_("The file states no weights. Give them with --part."))
    else:
        picked = [column for name in arguments.column for column in named(columns, name)]
        picked = list({id(column): column for column in picked}.values())
        scores = picked or [column for column in columns if column.role in (Role.SCORE, Role.PART)]
        twice = {column.name for column in scores if sum(other.name == column.name for other in scores) > 1}
        chosen = [
            replace(
                c, role=Role.SCORE, weight=None, name=f"{c.name} {c.exam or c.subject}" if c.name in twice else c.name
            )
            for c in scores
        ]
        chosen += [column for column in columns if column.role is Role.TIE_BREAK]
        if any(column.weight for column in scores):
            notes.append(
                _("The file states weights. Add --weighted to grade the weighted total instead of each column.")
            )
        if not picked and (sums := [column.name for column in columns if column.role is Role.TOTAL]):
            notes.append(
                _("Sums and averages are graded only if named with --column: {names}").format(names=", ".join(sums))
            )
    if not chosen:
        raise InputError(_("No scores were found. A table needs a column of numbers."))
    if any(column.frequencies is not None for column in chosen) and (parts or tie_breaks):
        raise InputError(_("A frequency table has no parts or tie-breaks."))
    return replace(table, columns=chosen + tie_breaks), notes


def _student_json(term: Term, results: Results, student: int) -> dict[str, Any]:
    who, score, outcome = term.student(student), results.score(student), results.outcome(student)
    assert outcome and score is not None
    place = results.cohort.places[results.keys[student]]
    found = {"id": who.id, "name": who.name, "score": number_text(score), "rank": place.rank, "tied": place.tied}
    found["grade"] = outcome.label
    if who.class_name or who.number:
        found |= {"class": who.class_name, "number": who.number}
    if results.subject.weighted:
        found |= {"raw_score": str(round_half_up(score)), "achievement": results.achievement(student)}
    return found


def _subject_json(term: Term, key: int) -> dict[str, Any]:
    results = term.results(key)

    def without_result(student: int) -> dict[str, str]:
        reason = cell_text(results.left_out[student]) if student in results.left_out else status_text(results, student)
        return {"id": term.student(student).id, "name": term.student(student).name, "reason": reason}

    return {
        "name": results.subject.name,
        "count": results.cohort.size,
        **({"provisional": True} if is_provisional(term, key) else {}),
        "grades": [
            {
                "grade": band.label,
                "cutoff": None if band.cutoff is None else number_text(band.cutoff),
                "count": band.students,
            }
            for band in results.cohort.bands
        ],
        "students": [_student_json(term, results, student) for student in results.members if student in results.keys],
        "left_out": [without_result(student) for student in results.members if student not in results.keys],
    }


def _summary(term: Term, results: Results) -> str:
    cohort = results.cohort
    lines = [f"{results.subject.name} — {method_name(results.subject)}"]
    lines.append(" · ".join(f"{name} {value}" for name, value in figures(results)))
    lines.append(aligned([grade_table_titles(), *grade_table(cohort)]))
    lines += [explain_blank_grade(cohort, at) for at, band in enumerate(cohort.bands) if not band.students]
    if results.left_out:
        lines.append(_("Left out: {reason}").format(reason=listed(term, results.left_out, 20)))
    return "\n".join(filter(None, [*lines, neis_difference(cohort)]))


def grade(arguments: Namespace) -> int:
    settings = {"rule": Rule(arguments.rule), "scale": Scale.parse(arguments.scale), "grading": Grading.RANK}
    check_output(arguments, arguments.files)
    parts = _parse_parts(arguments.part)
    readings = _read(arguments, parts)
    (table, notes), from_neis = joined_table(readings), any(reading.neis for reading in readings)
    del readings  # the file's cells take more memory than all that follows
    with naming(", ".join(arguments.files)):
        table, more = _arranged(table, arguments, parts)
        term = term_of(table, settings)
        del table
        kept_until_exit[:] = [term]
        if not any(term.results(key).cohort.places for key in term.subjects):
            raise InputError(_("Nobody has a score that can be graded."))
    notes += more + [
        f"{term.subjects[key].name}: {text}" for key in term.subjects for text in cautions(term, key, 1000)
    ]
    if from_neis and settings["rule"] is not Rule.NEIS:
        notes.append(_("This is a NEIS file. For report cards, add --rule neis and choose --scale 5 or 9."))
    if arguments.output:
        export_results(arguments.output, term, list(term.subjects))
    for text in notes:
        note(text)
    if arguments.json:
        subjects = [_subject_json(term, key) for key in term.subjects]
        answer = {"rule": arguments.rule, "scale": str(settings["scale"]), "subjects": subjects, "notes": notes}
        print(json.dumps(answer, ensure_ascii=False))
    else:
        print("\n\n".join(_summary(term, term.results(key)) for key in term.subjects))
    return 0
