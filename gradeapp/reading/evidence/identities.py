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
# Under these a sitting may go by a number; under Exam, a number is a mark.
_SITTING_NAMES = frozenset(
    """examname testname quizname assignmentname assessmentname 고사명 시험명 평가명 시험이름 회차 考试名称 考試名稱
    考试场次 試験名 テスト名""".split()
)
_SUBJECT_CODES = frozenset(
    """subjectcode coursecode subjectid courseid 과목코드 교과코드 과목번호 科目代码 科目代碼 课程代码 课程号
    科目コード""".split()
)


def _names_sittings(column: SampledColumn) -> bool:
    if column.word in _SITTING_NAMES:
        return True
    return column.word in _SITTINGS and not any(map(is_number, column.cells))


def find_sittings(sample: Sample) -> None:
    """A column headed Test that holds the tests' names says what each row's score is for."""
    wordy = list(filter(_names_sittings, sample.columns))
    if not wordy or not set(sample.having(Role.SCORE)) - set(wordy):
        return
    for column in wordy:
        column.role = Role.IGNORE
        column.named = True
    if not sample.having(Role.SUBJECT):
        wordy[0].role = Role.SUBJECT


def find_subject_codes(sample: Sample) -> None:
    """A code is the subject where students come again under another. Otherwise it is an option inside one subject."""
    codes = [column for column in sample.columns if column.word in _SUBJECT_CODES]
    if not codes or sample.having(Role.SUBJECT):
        return
    people = list(zip(*(column.texts for column in sample.having(*IDENTITY)), strict=True))
    if not people:
        return
    further_subjects = len(set(zip(people, codes[0].texts, strict=True))) - len(set(people))
    if further_subjects * 10 > len(people):  # more than a few namesakes
        codes[0].role = Role.SUBJECT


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


def _name_by_team(sample: Sample) -> None:
    """With nobody else named, the teams are who took part; but not the team that several numbered students share."""
    for column in sample.columns:
        if column.word == "team" and column.role is Role.IGNORE:
            all_differ = len(set(column.cells)) == len(column.cells)
            if all_differ or not sample.having(*IDENTITY):
                column.role = Role.NAME
            return


def find_people(sample: Sample) -> None:
    """Where no heading says so, the first text column names the students, and 1, 2, 3 numbers them."""
    marks = sample.having(*MARKS)
    if len(marks) > 1 and marks[0] is sample.columns[0] and not marks[0].named and _counts_up(marks[0]):
        marks[0].role = Role.NUMBER
    texts = list(filter(_could_be_names, sample.columns))
    if sample.having(Role.NAME):
        return
    if not texts:
        _name_by_team(sample)
    elif not marks or texts[0].index < marks[-1].index:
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
