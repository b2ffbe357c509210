"""The columns of a year group's records, for the list, the summary and the exports."""

from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from functools import cache

from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.record import Pooled, Record
from gradeapp.engine.grades.scales import NINE
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.year_group import YearGroup
from gradeapp.i18n import _
from gradeapp.progress import Progress, unwatched
from gradeapp.reports.columns import Column, needed
from gradeapp.wording.people import field_title, student_field

ESTIMATE_SIGN = "≈"
_WHO = ("class_name", "number", "id", "name")

Narrowing = Callable[[Record], Record]


def figure(pooled: Pooled | None) -> Decimal | None:
    return None if pooled is None else pooled.value


def average_column(key: str, title: str, pooled_of: Callable[[Record], Pooled | None]) -> Column[Record]:
    """Each cell is worked out once, however often it is drawn or sorted."""
    pooled_once = cache(pooled_of)

    def shown(record: Record) -> str:
        pooled = pooled_once(record)
        if pooled is None:
            return ""
        if any(row.is_estimate for row in pooled.rows):
            return f"{ESTIMATE_SIGN}{pooled.value}"
        return str(pooled.value)

    return Column(key, title, lambda record: figure(pooled_once(record)), shown_as=shown)


def _who_column(field: str, records: Collection[Record]) -> Column[Record]:
    def text(record: Record) -> str:
        return student_field(record.home_term, record.person, field)

    is_name = field == "name"
    return Column(field, field_title(field), text, needed=is_name or any(map(text, records)), words=is_name)


def who_columns(year_group: YearGroup) -> list[Column[Record]]:
    return needed(_who_column(field, year_group.by_person.values()) for field in _WHO)


def school_terms(gradebook: Gradebook) -> list[Term]:
    return [term for term in gradebook.terms.values() if not term.details.is_mock_exam]


def term_title(term: Term) -> str:
    return term.details.name or _("Unnamed term")


def estimate_title(term: Term) -> str:
    return _("{term} (est.)").format(term=term_title(term))


def has_estimates(year_group: YearGroup, term: Term) -> bool:
    return any(record.estimate_of_term(term.key) for record in year_group.by_person.values())


def _term_column(term: Term, narrowed: Narrowing) -> Column[Record]:
    return average_column(
        f"term:{term.key}", term_title(term), lambda record: narrowed(record).outlook_of_term(term.key)
    )


def overall_columns(year_group: YearGroup, narrowed: Narrowing = lambda record: record) -> list[Column[Record]]:
    columns = [average_column("overall", _("All terms"), lambda record: narrowed(record).overall)]
    if year_group.scale != NINE and any(narrowed(record).on_nine for record in year_group.by_person.values()):
        columns.append(average_column("on_nine", _("On nine"), lambda record: narrowed(record).on_nine))
    return columns


def standing_column(key: str, title: str, places: Mapping[int, Standing]) -> Column[Record]:
    def rank(record: Record) -> int | None:
        place = places.get(record.person)
        return None if place is None else place.rank

    return Column(key, title, rank, needed=bool(places), shown_as=lambda record: str(places.get(record.person, "")))


def flags_text(year_group: YearGroup, person: int) -> str:
    flags = []
    if risks := year_group.at_risk.get(person):
        flags.append(_("At risk: {subjects}").format(subjects=", ".join(risk.subject.name for risk in risks)))
    if fall := year_group.fallen.get(person):
        after = str(fall.after)
        if fall.is_estimate:
            after = ESTIMATE_SIGN + after
        flags.append(_("Fell sharply: {before} → {after}").format(before=fall.before, after=after))
    return " · ".join(flags)


def flags_column(year_group: YearGroup) -> Column[Record]:
    return Column("flags", _("Needs attention"), lambda record: flags_text(year_group, record.person), words=True)


def record_columns(
    year_group: YearGroup, gradebook: Gradebook, groups: Collection[str] | None = None, progress: Progress = unwatched
) -> list[Column[Record]]:
    """With `groups`, the averages and the standings are of that group or mix. The flags are always of all subjects."""

    @cache
    def narrowed(record: Record) -> Record:
        return record if groups is None else record.within(groups)

    averages = {}
    for done, (person, record) in enumerate(year_group.by_person.items()):
        progress(done, len(year_group.by_person))
        if overall := narrowed(record).overall:
            averages[person] = overall.value
    return needed(
        [
            *who_columns(year_group),
            *(_term_column(term, narrowed) for term in school_terms(gradebook)),
            *overall_columns(year_group, narrowed),
            standing_column("in_class", _("In class"), year_group.standings_in_class(averages)),
            standing_column("in_year", _("In year"), year_group.standings_in_year(averages)),
            flags_column(year_group),
        ]
    )
