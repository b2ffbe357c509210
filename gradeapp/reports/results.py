"""A gradebook's results as listings: a row per student and subject, which the reader takes back unchanged."""

from collections.abc import Hashable, Sequence
from decimal import Decimal
from itertools import compress
from operator import itemgetter

from gradeapp.engine.grades.absences import Absence, is_absence
from gradeapp.engine.grades.cohort import Key, score_of
from gradeapp.engine.grades.outcome import fixed_cuts
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.subject import Grading, Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.reports.blocks import Block, Listing, RowValues, Value
from gradeapp.wording.entries import Entry, entry, marked_name
from gradeapp.wording.people import cell_text, field_title, fields_in_use, names_hidden, student_name


def members(term: Term, key: int) -> list[int]:
    subject = term.subjects[key]
    return (
        sorted(term.cells.get(subject.parts[0].key, ()))
        if subject.source is Source.RANKS
        else term.results(key).members
    )


def people_columns(term: Term, students: Sequence[int], fields: Sequence[str]) -> list[list[str]]:
    named = bool(students) and students[0] in term.students
    records = term.students.values() if students == list(term.students) else list(map(term.student, students))
    return [
        [student_name(term, key) for key in students]
        if field == "name" and named and names_hidden(term)
        else list(map(itemgetter(Student._fields.index(field)), records))
        for field in fields
    ]


def _method(subject: Subject) -> tuple[str, str]:
    cuts = fixed_cuts(subject)
    return (subject.grading, str(cuts)) if cuts else (subject.rule, str(subject.scale))


def as_number(text: str) -> Value:
    """One of the app's own figures, which may be empty or typed in from another school."""
    return Decimal(text) if text.lstrip("-").replace(".", "", 1).isdecimal() and text.isascii() else text


class _Columns:
    """The columns that at least one of the subjects needs."""

    def __init__(self, subjects: Sequence[Subject]) -> None:
        self.tie_break = any(subject.tie_breaks for subject in subjects)
        self.has_totals = any(subject.weighted or subject.grading is Grading.ACHIEVEMENT for subject in subjects)
        self.standard = any(subject.standard_centre for subject in subjects)
        self.credits = any(subject.credits != 1 for subject in subjects)
        self._needed = (
            True,
            self.tie_break,
            *[self.has_totals] * 2,
            *[self.standard] * 2,
            *[True] * 4,
            self.credits,
            *[True] * 3,
        )

    def arrange(self, *values: Value) -> RowValues:
        return tuple(compress(values, self._needed))

    def titles(self) -> list[str]:
        scores = (_("Score"), _("Tie-break"), _("Raw score"), _("Achievement"), _("Standard score"), _("Percentile"))
        places = (_("Rank"), _("Tied"), _("Head-count"), _("Grade"), _("Credits"), _("Rule"), _("Scale"), _("Remarks"))
        return list(map(str, self.arrange(*scores, *places)))

    def tail(self, subject: Subject, found: Entry, score: Value, tie_break: Value = "") -> RowValues:
        standing = found.standing
        place = (standing.rank, standing.tied, standing.size) if standing else (found.standing_text, "", "")
        figures = (
            as_number(found.raw_score),
            found.achievement,
            as_number(found.standard_score),
            as_number(found.percentile),
        )
        return self.arrange(
            score, tie_break, *figures, *place, found.grade, subject.credits, *_method(subject), found.remarks
        )


def _tie_orders(results: Results) -> dict[Key, int]:
    """One number that stands for all the tie-breaks: among equal scores, the higher wins."""
    orders: dict[Key, int] = {}
    previous = None
    for key in reversed(results.cohort.places) if results.subject.tie_breaks else ():
        orders[key] = orders[previous] + 1 if previous is not None and score_of(previous) == score_of(key) else 1
        previous = key
    return orders


def _block(term: Term, key: int, lead: list[list[str]], students: list[int], columns: _Columns) -> Block:
    subject = term.subjects[key]
    if subject.source is Source.RANKS:
        return Block.of(lead, [columns.tail(subject, entry(term, key, student) or Entry(), "") for student in students])
    results = term.results(key)
    orders = _tie_orders(results)

    def tail(student: int) -> RowValues:
        found, reason = entry(term, key, student) or Entry(), cell_text(results.left_out.get(student))
        score = as_number(found.score) if found.score else reason if is_absence(reason) else ""
        return columns.tail(subject, found, score, orders.get(results.keys[student], "") if found.score else "")

    # Students with one key share one tail, unless something sets them apart.
    apart = {*term.notes.get(key, ()), *results.not_completed, *(student for _part, student in results.credited)}
    ordinary = results.keys if not apart else {s: k for s, k in results.keys.items() if s not in apart}
    if subject.ranks_standard_scores:
        ordinary = {}
    shared: dict[Hashable, RowValues]
    if columns.has_totals or columns.standard or columns.tie_break or subject.grading is not Grading.RANK:
        shared = {own: tail(student) for own, student in dict(zip(ordinary.values(), ordinary, strict=True)).items()}
    else:  # the plain case, which may have half a million different scores, needs only the cohort
        rest, size = (subject.credits, *_method(subject), _("Provisional") * results.provisional), results.cohort.size
        shared = {
            own: columns.arrange(score_of(own), "", "", "", "", "", rank, tied, size, results.labels[grade], *rest)
            for own, (rank, tied, grade) in results.cohort.places.items()
        }
    if students == list(ordinary):
        return Block(lead, shared, list(ordinary.values()))
    shared |= {str(student): tail(student) for student in students if student not in ordinary}
    return Block(lead, shared, [ordinary[student] if student in ordinary else str(student) for student in students])


def _frequency_listing(term: Term, keys: Sequence[int]) -> Listing:
    rows = [
        (
            term.subjects[key].name,
            score_of(own),
            place.tied,
            place.rank,
            results.label_of(own),
            *_method(results.subject),
        )
        for key, results in ((key, term.results(key)) for key in keys)
        for own, place in results.cohort.places.items()
    ]
    return Listing.of([_("Subject"), _("Score"), _("Count"), _("Rank"), _("Grade"), _("Rule"), _("Scale")], rows)


def result_listings(term: Term, keys: Sequence[int]) -> list[Listing]:
    """Students first, then any frequency tables."""
    counted = [key for key in keys if term.subjects[key].source is Source.FREQUENCIES]
    by_student = [key for key in keys if key not in counted]
    fields, columns, blocks = fields_in_use(term), _Columns([term.subjects[key] for key in by_student]), []
    for key in by_student:
        students = members(term, key)
        lead = [[term.subjects[key].name] * len(students), *people_columns(term, students, fields)]
        blocks.append(_block(term, key, lead, students, columns))
    listings = [Listing([_("Subject"), *map(field_title, fields), *columns.titles()], blocks)] if blocks else []
    return listings + ([_frequency_listing(term, counted)] if counted else [])


def marks_listing(term: Term, key: int) -> Listing:
    """A subject's parts beside its totals."""
    results, fields = term.results(key), fields_in_use(term)
    tails = []
    for student in results.members:
        cells = (
            results.credited.get((part.key, student), term.cell(part.key, student)) for part in results.subject.parts
        )
        found = entry(term, key, student) or Entry()
        marks = (
            cell if isinstance(cell, Decimal) else cell_text(cell) if isinstance(cell, Absence) else ""
            for cell in cells
        )
        totals = as_number(found.score), as_number(found.raw_score), found.achievement
        tails.append((*marks, *totals, found.standing_text, found.grade, found.remarks))
    titles = [*map(field_title, fields), *(part.name or _("Score") for part in results.subject.parts)]
    titles += [_("Total"), _("Raw score"), _("Achievement"), _("Rank"), _("Grade"), _("Remarks")]
    return Listing(titles, [Block.of(people_columns(term, results.members, fields), tails)])


def overview_listing(term: Term, keys: Sequence[int]) -> Listing:
    """Each student's grades and their average."""
    fields, students = fields_in_use(term), sorted(term.students)
    tails = []
    for student in students:
        outcomes, average = (term.outcome(key, student) for key in keys), term.average(student)
        tails.append((*(outcome.label if outcome else "" for outcome in outcomes), "" if average is None else average))
    titles = [*map(field_title, fields), *(marked_name(term, key) for key in keys), _("Average grade")]
    return Listing(titles, [Block.of(people_columns(term, students, fields), tails)])
