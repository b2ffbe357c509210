"""A gradebook's results as a CSV file or a workbook."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from gradeapp.engine.grades.cohort import Band, Cohort
from gradeapp.engine.grades.subject import Source
from gradeapp.engine.grades.term import Term
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.progress import Progress, unwatched
from gradeapp.reports.columns import Column
from gradeapp.reports.csv_file import write_csv
from gradeapp.reports.grade_columns import band_columns, statistics_columns
from gradeapp.reports.gradebook_listings import all_cautions, marks_listing, overview_listing, settings_listing
from gradeapp.reports.listing import Listing
from gradeapp.reports.results import result_listings
from gradeapp.wording.entries import marked_name
from gradeapp.wording.estimates import estimate_notice
from gradeapp.wording.grade_table import raw_figures_note
from gradeapp.wording.rules import method_name

if TYPE_CHECKING:
    from gradeapp.reports.workbook import Workbook


def is_workbook(path: Path) -> bool:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(_("The name of the file to write must end in .csv or .xlsx: {name}").format(name=path.name))
    return path.suffix.lower() == ".xlsx"


def export_listing(path: Path, name: str, listing: Listing, progress: Progress = unwatched) -> None:
    if not is_workbook(path):
        write_csv(path, [listing], progress)
        return
    from gradeapp.reports.workbook import new_workbook

    with new_workbook(path, progress) as workbook:
        workbook.add_listings(name, [listing])


def export_results(path: Path, term: Term, keys: Sequence[int], progress: Progress = unwatched) -> None:
    if not is_workbook(path):
        write_csv(path, result_listings(term, keys), progress)
        return
    from gradeapp.reports.workbook import new_workbook

    with new_workbook(path, progress) as workbook:
        workbook.add_listings(_("Results"), result_listings(term, keys))
        named = [key for key in keys if term.subjects[key].in_rank_table]
        if len(named) > 1:
            workbook.add_listings(_("Grades"), [overview_listing(term, named)])
        for key in keys:
            if term.subjects[key].source is not Source.RANKS and not term.is_given(key):
                _add_subject_sheet(workbook, term, key)
        workbook.add_listings(_("Settings"), [settings_listing(term, keys)])


def _add_subject_sheet(workbook: "Workbook", term: Term, key: int) -> None:
    results = term.results(key)
    subject = results.subject
    grade_columns = _grade_table_columns(results.cohort)
    grades = Listing.from_columns(list(grade_columns.values()), results.cohort.bands)
    statistics = Listing.from_columns(statistics_columns(), [results.cohort])
    marks = []
    if subject.weighted:
        marks.append(marks_listing(term, key))

    sheet = workbook.add_sheet(subject.name)
    sheet.fit_columns([grades, statistics, *marks])
    sheet.add_heading(marked_name(term, key))
    sheet.add_line(method_name(subject, with_cuts=True))
    if notice := estimate_notice(term, key):
        sheet.add_line(notice)
    sheet.add_warning(all_cautions(term, key))
    sheet.add_listing(statistics)
    if subject.weighted:
        sheet.add_line(raw_figures_note(results))
    sheet.skip_row()
    grade_rows = sheet.add_listing(grades)
    sheet.skip_row()
    order = list(grade_columns)
    sheet.add_chart(
        _("Students in each grade"), grade_rows, labels=order.index("grade"), heights=order.index("students")
    )
    for listing in marks:
        sheet.add_listing(listing)


def _grade_table_columns(cohort: Cohort) -> dict[str, Column[Band]]:
    """A share is a bare number here, so its title has the sign."""
    columns = band_columns(cohort)
    for key in ("share", "cumulative"):
        columns[key] = replace(columns[key], title=f"{columns[key].title} (%)")
    return columns
