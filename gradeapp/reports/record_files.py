"""A year group's records as a CSV file or a workbook."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.record import Record, distinct_mixes
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.year_group import YearGroup
from gradeapp.i18n import _
from gradeapp.progress import Progress, unwatched
from gradeapp.reports.columns import Column, needed
from gradeapp.reports.gradebook_files import export_listing
from gradeapp.reports.listing import Listing
from gradeapp.reports.record_columns import (
    average_column,
    estimate_title,
    flags_column,
    has_estimates,
    overall_columns,
    school_terms,
    standing_column,
    term_title,
    who_columns,
)
from gradeapp.wording.subject_groups import group_title


def unofficial_note(year_group: YearGroup) -> str:
    text = _("Averages and standings are unofficial. They are weighted by credits, on scale {scale}.")
    return text.format(scale=year_group.scale)


def school_years(gradebook: Gradebook) -> list[str]:
    return list(dict.fromkeys(term.details.year for term in school_terms(gradebook) if term.details.year))


def _term_columns(year_group: YearGroup, term: Term) -> list[Column[Record]]:
    """A file holds bare numbers, so estimates have a column of their own."""
    final = average_column(f"term:{term.key}", term_title(term), partial(Record.of_term, key=term.key))
    if not has_estimates(year_group, term):
        return [final]
    estimate_of = partial(Record.estimate_of_term, key=term.key)
    return [final, average_column(f"estimate:{term.key}", estimate_title(term), estimate_of)]


def _standing_columns(key: str, title: str, places: Mapping[int, Standing]) -> list[Column[Record]]:
    tied = {person: place.tied for person, place in places.items()}
    sizes = {person: place.size for person, place in places.items()}
    rank = standing_column(key, title, places)
    tied_title = f"{title}: " + _("Tied")
    size_title = f"{title}: " + _("Head-count")
    return [
        rank,
        replace(rank, key=f"{key}:tied", title=tied_title, value=lambda record: tied.get(record.person), shown_as=None),
        replace(rank, key=f"{key}:of", title=size_title, value=lambda record: sizes.get(record.person), shown_as=None),
    ]


def _group_column(name: str, groups: Collection[str]) -> Column[Record]:
    return average_column(f"group:{name}", group_title(name), partial(Record.of_groups, groups=groups))


def _averages_of_one_term(year_group: YearGroup, term: Term) -> list[Column[Record]]:
    """Whoever has one term never meets the word."""
    overall, *others = overall_columns(year_group)
    columns = [replace(overall, title=_("Average"))]
    if has_estimates(year_group, term):
        title = _("{term} (est.)").format(term=_("Average"))
        columns.append(average_column(f"estimate:{term.key}", title, partial(Record.estimate_of_term, key=term.key)))
    return [*columns, *others]


def _averages(year_group: YearGroup, gradebook: Gradebook) -> list[Column[Record]]:
    if len(gradebook.terms) == 1:
        return _averages_of_one_term(year_group, gradebook.latest)
    columns = []
    for term in school_terms(gradebook):
        columns += _term_columns(year_group, term)
    for year in school_years(gradebook):
        title = _("School year {year}").format(year=year)
        columns.append(average_column(f"year:{year}", title, partial(Record.of_year, year=year)))
    return [*columns, *overall_columns(year_group)]


def _all_columns(year_group: YearGroup, gradebook: Gradebook) -> list[Column[Record]]:
    columns = [*who_columns(year_group), *_averages(year_group, gradebook)]
    columns += _standing_columns("in_class", _("In class"), year_group.in_class)
    columns += _standing_columns("in_year", _("In year"), year_group.in_year)
    columns += [_group_column(group, [group]) for group in year_group.groups]
    columns += [_group_column(name, mix) for name, mix in distinct_mixes(year_group.groups).items()]
    columns.append(flags_column(year_group))
    return needed(columns)


def export_records(
    path: Path,
    year_group: YearGroup,
    gradebook: Gradebook,
    records: Iterable[Record] | None = None,
    progress: Progress = unwatched,
) -> None:
    """`records` are those to write, in order; or else everyone's."""
    if records is None:
        records = year_group.by_person.values()
    listing = Listing.from_columns(_all_columns(year_group, gradebook), records)
    listing.add_notes(unofficial_note(year_group))
    export_listing(path, _("Students"), listing, progress)
