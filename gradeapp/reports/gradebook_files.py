"""A gradebook's results as a CSV file or a workbook."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gradeapp import __version__
from gradeapp.engine.grades.subject import Source
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import number_text, percent
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.progress import Progress, unwatched
from gradeapp.reports.blocks import Listing, Value
from gradeapp.reports.csv_file import write_csv
from gradeapp.reports.results import as_number, marks_listing, overview_listing, result_listings
from gradeapp.wording.entries import cautions, marked_name
from gradeapp.wording.explain import tie_break_order
from gradeapp.wording.grade_table import figures, grade_table_titles, raw_figures_note
from gradeapp.wording.rules import method_name

if TYPE_CHECKING:
    from gradeapp.reports.workbook import Workbook


def is_workbook(path: Path) -> bool:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(_("The name of the file to write must end in .csv or .xlsx: {name}").format(name=path.name))
    return path.suffix.lower() == ".xlsx"


def _add_subject_sheet(workbook: "Workbook", term: Term, key: int) -> None:
    results = term.results(key)
    cohort, sheet = results.cohort, workbook.add_sheet(results.subject.name)
    rows: list[list[Value]] = [
        [band.label, band.cutoff if band.students and band.cutoff is not None else _("blank"), band.students]
        for band in cohort.bands
    ]
    for row, band in zip(rows, cohort.bands, strict=True):
        row += [percent(band.students, cohort.size, 2), percent(band.cumulative, cohort.size, 2)]
    titles = [f"{title} (%)" if at > 2 else title for at, title in enumerate(grade_table_titles())]
    marks = [marks_listing(term, key)] if results.subject.weighted else []
    names, values = zip(*figures(results), strict=True)
    grades, statistics = Listing.of(titles, rows), Listing.of(names, [[as_number(v.replace(",", "")) for v in values]])
    workbook.fit_columns(sheet, [grades, statistics, *marks])
    workbook.put(sheet, 0, 0, marked_name(term, key), workbook.heading)
    workbook.put(sheet, 1, 0, method_name(results.subject, with_cuts=True))
    workbook.put(sheet, 2, 0, " ".join(cautions(term, key, most=200)), workbook.warning)
    top = workbook.put_listing(sheet, 3, statistics) + 1
    if marks:
        workbook.put(sheet, top - 1, 0, raw_figures_note(results))
        top += 1
    end = workbook.put_listing(sheet, top, grades)
    chart = workbook.raw.add_chart({"type": "column"})
    chart.add_series(
        {
            "categories": [sheet.name, top + 1, 0, end - 1, 0],
            "values": [sheet.name, top + 1, 2, end - 1, 2],
            "fill": {"color": "#3b6ff0"},
            "data_labels": {"value": True},
            "gap": 40,
        }
    )
    chart.set_title({"name": _("Students in each grade"), "name_font": {"size": 12}})
    chart.set_y_axis({"major_gridlines": {"visible": True, "line": {"color": "#e3e6ec"}}})
    chart.set_legend({"none": True})
    sheet.insert_chart(end + 1, 0, chart)
    for listing in marks:
        workbook.put_listing(sheet, end + 18, listing)


def _settings(term: Term, keys: Sequence[int]) -> Listing:
    rows: list[list[Value]] = []
    for key in keys:
        subject = term.subjects[key]
        parts = (
            f"{p.name} {number_text(p.weight)}% / {number_text(p.maximum)}"
            for p in subject.parts
            if p.weight and p.maximum
        )
        size = subject.head_count or "" if subject.source is Source.RANKS else term.results(key).cohort.size
        levels = str(subject.levels) if subject.weighted else ""
        rows.append([subject.name, method_name(subject, with_cuts=True), size, subject.credits, "; ".join(parts)])
        rows[-1] += [tie_break_order(subject), levels, " ".join(cautions(term, key, most=200))]
    rows += [[], [_("Standard deviations are those of the population.")], [f"GradeApp {__version__}"]]
    titles = [
        _("Subject"),
        _("Rule"),
        _("Head-count"),
        _("Credits"),
        _("Parts"),
        _("Tie-breaks"),
        _("Achievement"),
        _("Remarks"),
    ]
    return Listing.of(titles, rows)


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
            if term.subjects[key].source is not Source.RANKS:
                _add_subject_sheet(workbook, term, key)
        workbook.add_listings(_("Settings"), [_settings(term, keys)])


def export_listing(path: Path, name: str, listing: Listing, progress: Progress = unwatched) -> None:
    if not is_workbook(path):
        write_csv(path, [listing], progress)
        return
    from gradeapp.reports.workbook import new_workbook

    with new_workbook(path, progress) as workbook:
        workbook.add_listings(name, [listing])
