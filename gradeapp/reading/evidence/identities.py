"""The columns that say who a row is, and what its score is for."""

from gradeapp.engine.grades.absences import is_absence
from gradeapp.engine.scores import is_date, is_number
from gradeapp.reading.evidence.sample import Sample, SampledColumn, give_role, share
from gradeapp.reading.roles import IDENTITY, MARKS, Role
from gradeapp.reading.vocabulary import exact_role

_ONE_OF_EACH = (Role.ID, Role.CLASS, Role.NUMBER, Role.SEAT, Role.SUBJECT, Role.COUNT, Role.OFFICIAL)
_NAME_HALVES = frozenset(
    """firstname lastname surname givenname familyname vorname nachname prénom nom nomdefamille nombre apellido
    apellidos 姓 名""".split()
)
_ACCOUNT_NAMES = frozenset("user username 用户 用户名 nickname".split())
_SITTINGS = frozenset("assignment assessment exam test quiz task problem 고사 시험 평가 考试 考試".split())


def find_sittings(sample: Sample) -> None:
    """A column headed Test that holds the tests' names says what each row's score is for."""
    wordy = [column for column in sample.columns if column.word in _SITTINGS and not any(map(is_number, column.cells))]
    if not wordy or not set(sample.having(Role.SCORE)) - set(wordy):
        return
    for column in wordy:
        column.role = Role.IGNORE
        column.named = True
    if not sample.having(Role.SUBJECT):
        wordy[0].role = Role.SUBJECT


def _counts_up(column: SampledColumn) -> bool:
    numbers = [int(text) for text in column.texts[:200] if text.isdecimal() and len(text) < 9]
    return len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _could_be_names(column: SampledColumn) -> bool:
    if column.named or column.role is not Role.IGNORE:
        return False
    if all(is_absence(cell) or is_date(cell) for cell in column.cells):
        return False
    return len(set(column.cells)) * 3 > len(column.cells)


def _find_seats_before(names: SampledColumn, sample: Sample) -> None:
    """With no header at all, whole numbers before the name are a number, or a class and a number."""
    before = [column for column in sample.having(Role.SCORE, Role.NUMBER) if column.index < names.index]
    if any(column.label.text or share(column.cells, str.isdecimal) < 1 for column in before):
        return
    give_role(before, Role.IGNORE)
    for column, role in zip(reversed(before), (Role.NUMBER, Role.CLASS), strict=False):
        column.role = role


def find_people(sample: Sample) -> None:
    """Where no heading says so, the first text column names the students, and 1, 2, 3 numbers them."""
    marks = sample.having(*MARKS)
    if len(marks) > 1 and marks[0] is sample.columns[0] and not marks[0].named and _counts_up(marks[0]):
        marks[0].role = Role.NUMBER
    texts = list(filter(_could_be_names, sample.columns))
    if sample.having(Role.NAME) or not texts:
        return
    if not marks or texts[0].index < marks[-1].index:
        texts[0].role = Role.NAME
        _find_seats_before(texts[0], sample)
    elif not sample.having(*IDENTITY):
        texts[0].role = Role.NAME


def _is_unheaded(column: SampledColumn) -> bool:
    return exact_role(column.label.name) is None


def _names_to_keep(names: list[SampledColumn]) -> list[SampledColumn]:
    halves = [column for column in names if column.word in _NAME_HALVES]
    wholes = [column for column in names if column not in halves]
    if not wholes:
        return halves
    whole = min(wholes, key=lambda column: (_is_unheaded(column), column.word in _ACCOUNT_NAMES))
    if _is_unheaded(whole) or whole.word in _ACCOUNT_NAMES:
        return halves or [whole]
    if len(halves) == 1:  # Surname beside Name
        return [*halves, whole]
    return [whole]


def keep_one_of_each(sample: Sample) -> None:
    """Of several ids, one that the heading names and that everybody has is the one to join by."""
    for role in _ONE_OF_EACH:
        best_first = sorted(sample.having(role), key=lambda column: (_is_unheaded(column), -len(column.cells)))
        give_role(best_first[1:], Role.IGNORE)
    names = sample.having(Role.NAME)
    give_role(set(names) - set(_names_to_keep(names)), Role.IGNORE)
