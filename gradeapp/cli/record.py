"""The record command."""

import json
from argparse import Namespace

from gradeapp.cli.reading import aligned, check_output
from gradeapp.cli.record_json import records_json
from gradeapp.cli.record_sources import read_recorded
from gradeapp.cli.streams import note
from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.scales import Scale
from gradeapp.engine.grades.year_group import YearGroup
from gradeapp.i18n import _
from gradeapp.reading.usual_subjects import group_of
from gradeapp.reports.listing import titles_of
from gradeapp.reports.record_columns import flags_column, has_estimates, record_columns, school_terms, term_title
from gradeapp.reports.record_files import export_records, unofficial_note


def _left_out_notes(year_group: YearGroup, gradebook: Gradebook) -> list[str]:
    notes = []
    for scale in year_group.scales:
        if scale != year_group.scale:
            text = _(
                "Grades on scale {scale} are left out. "
                "Grades on different scales are never pooled; pick one with --scale."
            )
            notes.append(text.format(scale=scale))
    for term in school_terms(gradebook):
        if has_estimates(year_group, term):
            notes.append(_("{term} has estimates (≈), which are in no average.").format(term=term_title(term)))
    return notes


def _summary(year_group: YearGroup, gradebook: Gradebook) -> str:
    """The flags are words, so they follow the figures unaligned."""
    flags = flags_column(year_group)
    columns = [column for column in record_columns(year_group, gradebook) if column.key != flags.key]
    records = list(year_group.by_person.values())
    rows = [titles_of(columns)]
    for own in records:
        rows.append([" ".join(column.text(own).split()) for column in columns])
    header, *figures = aligned(rows).split("\n")
    lines = [f"{line}  {flags.text(own)}".rstrip() for line, own in zip(figures, records, strict=True)]
    return "\n".join([unofficial_note(year_group), "", header, *lines])


def record(arguments: Namespace) -> int:
    check_output(arguments, arguments.files)
    scale = None if arguments.scale is None else Scale.parse(arguments.scale)
    recorded = read_recorded(arguments, scale)
    gradebook = recorded.gradebook
    year_group = YearGroup(gradebook, group_of, scale, among_everyone=recorded.is_from_files)
    notes = recorded.notes + _left_out_notes(year_group, gradebook)
    if arguments.output:
        export_records(arguments.output, year_group, gradebook)
    for text in notes:
        note(text)
    if arguments.json:
        print(json.dumps(records_json(year_group, gradebook, notes), ensure_ascii=False))
    else:
        print(_summary(year_group, gradebook))
    return 0
