"""A judge's export as a contest's entrants."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.grades.roster import Student
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.progress import Progress, unwatched
from gradeapp.reading.choices import Choices
from gradeapp.reading.contest.beside import find_column, listed_columns
from gradeapp.reading.contest.columns import CandidateColumn
from gradeapp.reading.contest.details import DetailColumns, DetailReader
from gradeapp.reading.contest.figures import figures_at
from gradeapp.reading.contest.groups import GROUP_QUESTION
from gradeapp.reading.contest.guests import is_guest_heading, is_guest_mark, mark_guests
from gradeapp.reading.contest.known_rules import NO_RULES, KnownRules
from gradeapp.reading.contest.ranks import check_ranks
from gradeapp.reading.contest.total import Total, find_total, total_question
from gradeapp.reading.grid import LoadedFile
from gradeapp.reading.layouts import cms, dmoj, hydro, lemonlime
from gradeapp.reading.reader import notes_on, read_file
from gradeapp.reading.roles import Role
from gradeapp.reading.selection import keep_only, named
from gradeapp.reading.table import MarkColumn, Problem, Reading, Scope, Table
from gradeapp.reading.table_limits import check_contest_tables
from gradeapp.reading.vocabulary import bare

_JUDGES = (cms.NAME, hydro.NAME, lemonlime.NAME)


class ContestReading(NamedTuple):
    """A reading narrowed to one column, with the names of all that could have been chosen."""

    reading: Reading
    column: str  # empty until it is settled, and for a sum of parts
    options: list[str]
    details: DetailColumns = DetailColumns()


def read_field(
    loaded: LoadedFile,
    choices: Choices,
    column: str = "",
    progress: Progress = unwatched,
    *,
    rules: KnownRules = NO_RULES,
) -> ContestReading:
    """Parts among the `choices` come before any `column`."""
    column = "" if choices.part_columns else column or choices.score_column
    unchecked = _for_first_reading(choices)
    if column:
        unchecked = _with_scores_in(unchecked, column)
    reading = read_file(loaded, unchecked, progress)
    check_contest_tables(reading.tables)
    candidates = _candidates(reading)
    options = [each.column.name for each in candidates]
    if not candidates:
        _report_no_scores(reading)
        return ContestReading(reading=reading, column="", options=options)
    if not column and not choices.part_columns and _has_all_parts(reading, rules):
        unchecked = replace(unchecked, part_columns=rules.awards.parts)
    if unchecked.part_columns:
        details = _settle(reading, unchecked, None, rules)
        _check(reading, choices, rules)
        return ContestReading(reading=reading, column="", options=options, details=details)
    total = _total(candidates, column, rules)
    chosen = total.likely[0].column
    if chosen.role is Role.TOTAL and not column:  # read it again as scores, so that its faults are reported
        reading = read_file(loaded, _with_scores_in(unchecked, chosen.label), progress)
    details = _settle(reading, unchecked, chosen.name, rules)
    if not total.is_certain:
        reading.sheets[0].questions.insert(0, total_question(total, options))
        return ContestReading(reading=reading, column="", options=options, details=details)
    _check(reading, choices, rules)
    return ContestReading(reading=reading, column=chosen.name, options=options, details=details)


def _has_all_parts(reading: Reading, rules: KnownRules) -> bool:
    parts = rules.awards.parts
    found = [find_column(listed_columns(table), part) for table in reading.tables for part in parts]
    return len(parts) > 1 and all(found)


def _for_first_reading(choices: Choices) -> Choices:
    """Ranks are checked afterwards, once the total and the guests are known."""
    words = dict.fromkeys(filter(None, [choices.school_column, choices.group_column]), Role.IGNORE)
    wanted = {**choices.wanted, **words}
    return replace(choices, as_ranks=False, for_contest=True, ignore_ranks=True, wanted=wanted)


def _settle(reading: Reading, choices: Choices, column: str | None, rules: KnownRules) -> DetailColumns:
    """Leaves each table with its scores, which without a `column` are the sum of the parts, and its details."""
    kept = [] if column is None else named(reading.columns, column)
    readers = []
    for sheet in reading.sheets:
        for table in sheet.tables:
            if column is None or any(each is other for each in table.columns for other in kept):
                readers.append(DetailReader(sheet, table, choices, sheet_count=len(reading.sheets)))
    _narrow(reading, kept)
    details = []
    for reader in readers:
        if column is None:
            reader.sum_the_parts()
        details.append(reader.read(rules))
        reader.ask_about_groups(is_one_of_several=rules.has_other_lists or len(readers) > 1)
    _ask_once(reading, GROUP_QUESTION)
    reading.notes = notes_on(reading.loaded, reading.sheets)
    for scores in _score_lists(reading):
        reading.notes += _settle_people(scores)
    return details[0]


def _ask_once(reading: Reading, key: str) -> None:
    """Each sheet has raised it, and one answer serves them all."""
    again = [question for question in reading.questions if question.key == key][1:]
    for sheet in reading.sheets:
        sheet.questions = [question for question in sheet.questions if not any(question is each for each in again)]


def _check(reading: Reading, choices: Choices, rules: KnownRules) -> None:
    for scores in _score_lists(reading):
        check_ranks(scores, choices, rules)


def _with_scores_in(choices: Choices, name: str) -> Choices:
    roles = {at: role for at, role in choices.roles.items() if role is not Role.TOTAL}
    return replace(choices, roles=roles, wanted={**choices.wanted, name: Role.SCORE})


def _score_lists(reading: Reading) -> list[CandidateColumn]:
    lists = []
    for sheet in reading.sheets:
        for table in sheet.tables:
            lists += [CandidateColumn(reading=sheet, table=table, column=column) for column in table.columns]
    return lists


def _candidates(reading: Reading) -> list[CandidateColumn]:
    """The first column of each name that could hold the scores."""
    by_name: dict[str, CandidateColumn] = {}
    for scores in _score_lists(reading):
        column = scores.column
        if column.role is not Role.RANK and column.frequencies is None and not is_guest_heading(column.label):
            by_name.setdefault(column.name, scores)
    return list(by_name.values())


def _total(candidates: list[CandidateColumn], name: str, rules: KnownRules) -> Total:
    if name:
        wanted = named([each.column for each in candidates], name)[0]
        return Total(likely=[each for each in candidates if each.column is wanted], is_certain=True)
    for each in candidates:
        if each.reading.layout in _JUDGES and each.column.role is Role.TOTAL:
            return Total(likely=[each], is_certain=True)
    tie_breaks = {bare(tie_break.figure) for tie_break in rules.awards.tie_breaks}
    only_break_ties = tie_breaks - set(map(bare, rules.awards.parts))
    others = [each for each in candidates if bare(each.column.name) not in only_break_ties]
    found = find_total(candidates)
    if found.is_certain and any(found.likely[0] is each for each in others):
        return found
    return find_total(others or candidates)


def _report_no_scores(reading: Reading) -> None:
    if not reading.problems:
        cause = _("A contest needs a row with a score for each contestant.")
        reading.sheets[0].problems = [Problem(scope=Scope.FILE, cause=cause)]


def _narrow(reading: Reading, kept: list[MarkColumn]) -> None:
    """What was in doubt about the other columns no longer matters."""
    dropped = {column.index for column in reading.columns} - {column.index for column in kept}
    keep_only(reading, kept)
    for column in kept:
        column.role = Role.SCORE
    for sheet in reading.sheets:
        for question in list(sheet.questions):
            if question.address:
                _sheet, _row, at = question.address
                if at in dropped:
                    sheet.questions.remove(question)


def _settle_people(scores: CandidateColumn) -> list[str]:
    """Returns the notes about them."""
    notes = dmoj.leave_out_disqualified(scores.reading, scores.table, scores.column)
    if scores.reading.layout == hydro.NAME:
        hydro.name_by_user(scores.table)
    elif scores.reading.layout == cms.NAME:
        notes += cms.pending_notes(scores.reading)
    mark_guests(scores)
    if _is_numbered_by_position(scores):
        scores.table.students = [student._replace(number="") for student in scores.table.students]
    return notes


def _is_numbered_by_position(scores: CandidateColumn) -> bool:
    """Ranks or rows that climb from 1 pass to someone else when the list is sorted again, so they are no ids."""
    for at, heading in scores.headings.items():
        if scores.reading.roles.get(at) is Role.NUMBER:
            texts = scores.texts(at)
            numbers = [int(text) for text in texts.values() if text.isdecimal() and len(text) < 10]
            climbs = numbers[:1] == [1] and numbers == sorted(numbers)
            return climbs and (heading == "#" or _is_shared_by_ties(scores, texts))
    return False


def _is_shared_by_ties(scores: CandidateColumn, numbers: dict[int, str]) -> bool:
    """A number that comes again with another score is a correction."""
    distinct = set(numbers.values())
    with_scores = {(number, scores.column.cells.get(place)) for place, number in numbers.items()}
    return len(with_scores) == len(distinct) < len(numbers)


def _code(student: Student) -> str:
    """A number without a class serves as an id only for someone who has no name."""
    if student.id:
        return student.id
    if is_guest_mark(student.number) and not any(map(str.isdigit, student.number)):
        return ""
    if not student.number.isdecimal():  # a code such as SD-00584, or nothing: a class alone is nobody's id
        return student.number
    if student.class_name or not student.name:
        return student.seat
    return ""


def entrants_of(table: Table) -> list[Entrant]:
    """In the file's order. Someone with no score has None."""
    if len(table.columns) != 1:
        raise InputError(_("A contest needs exactly one score for each contestant."))
    (column,) = table.columns
    scores = {place: cell for place, cell in column.cells.items() if isinstance(cell, Decimal)}
    disqualified = {place for place, cell in column.cells.items() if cell is dmoj.DISQUALIFIED}
    people = dict.fromkeys(scores, Student()) if column.nameless else dict(enumerate(table.students, 1))
    return [
        Entrant(
            name=student.name,
            id=_code(student),
            listed=scores.get(place),
            official=place not in table.unofficial,
            withdrawn=place in disqualified,
            school=table.schools.get(place, ""),
            listed_group=table.groups.get(place, ""),
            figures=figures_at(table, place),
        )
        for place, student in people.items()
    ]
