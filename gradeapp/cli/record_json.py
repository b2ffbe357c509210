"""The record command's JSON. Its keys are never translated."""

from collections.abc import Sequence

from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.record import MIXES, Pooled, Record
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.year_group import YearGroup
from gradeapp.reports.record_columns import school_terms
from gradeapp.reports.record_files import school_years
from gradeapp.wording.people import student_name

Json = dict[str, object]


def _average(pooled: Pooled | None) -> str | None:
    return None if pooled is None else str(pooled.value)


def _standing(standing: Standing | None) -> Json | None:
    if standing is None:
        return None
    return {"rank": standing.rank, "tied": standing.tied, "of": standing.size}


def _term(record: Record, term: Term) -> Json:
    found: Json = {"name": term.details.name, "average": _average(record.of_term(term.key))}
    if estimate := record.estimate_of_term(term.key):
        found["estimate"] = _average(estimate)
    return found


def _student(record: Record, year_group: YearGroup, gradebook: Gradebook) -> Json:
    person = record.person
    return {
        "id": record.student.id,
        "name": student_name(record.home_term, person),
        "class": record.student.class_name,
        "number": record.student.number,
        "average": _average(record.overall),
        "average_on_nine": _average(record.on_nine),
        "standing": _standing(year_group.in_year.get(person)),
        "class_standing": _standing(year_group.in_class.get(person)),
        "terms": [_term(record, term) for term in school_terms(gradebook)],
        "years": {year: _average(record.of_year(year)) for year in school_years(gradebook)},
        "groups": {group: _average(record.of_groups([group])) for group in year_group.groups},
        "mixes": {name: _average(record.of_groups(mix)) for name, mix in MIXES.items()},
        "at_risk": [risk.subject.name for risk in year_group.at_risk.get(person, [])],
        "fallen_sharply": person in year_group.fallen,
    }


def records_json(year_group: YearGroup, gradebook: Gradebook, notes: Sequence[str]) -> Json:
    return {
        "scale": str(year_group.scale),
        "notes": list(notes),
        "students": [_student(record, year_group, gradebook) for record in year_group.by_person.values()],
    }
