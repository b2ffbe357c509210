"""The names of exams, in headings, titles and file names."""

import re
from unicodedata import normalize

from gradeapp.engine.grades.part_names import FINAL, MIDTERM, NUMBERED
from gradeapp.engine.identity import folded

_EXAM = re.compile(rf"{MIDTERM}|{FINAL}|{NUMBERED}", re.IGNORECASE)
_KIND = r"\s*(?:지필평가|지필고사|지필|정기고사|정기시험|고사|시험|평가|考试|考試|試験|exam\b|test\b)"
# 학기말 and 学期末 are the end of a term, and no exam.
_BY_SEASON = re.compile(rf"(?<![학学學a-z])(?:{MIDTERM}|{FINAL})(?![a-z])(?:{_KIND})?", re.IGNORECASE)
_BY_NUMBER = re.compile(rf"{NUMBERED}(?:{_KIND})?", re.IGNORECASE)
_ENDING = re.compile(rf"(?<=.)(?:{_KIND})$")
_MOCK_EXAM = re.compile(r"모의\s*(?:고사|평가)|학력평가|mock exam|模拟考|模擬", re.IGNORECASE)
_USUAL_NUMBERS = {"중간": "1차", "기말": "2차"}


def names_a_mock_exam(name: str) -> bool:
    return bool(_MOCK_EXAM.search(name))


def exam_named_in(text: str) -> str:
    """In a word, such as 중간."""
    return next(iter(_EXAM.findall(normalize("NFC", text))), "")  # macOS takes Hangul apart in file names


def full_exam_name(text: str) -> str:
    """As it is written, such as 중간고사. A text that names several exams gives none."""
    names: list[str] = _BY_SEASON.findall(text) or _BY_NUMBER.findall(text)
    if len(set(map(exam_key, names))) == 1:
        return names[0]
    return ""


def exam_key(name: str) -> str:
    """Parts are compared in this form: 중간 and 중간고사 are one, and so are 1회 and 1차 지필평가."""
    short = _ENDING.sub("", folded(name))
    return re.sub(r"(?<=\d)회$", "차", short)


def are_usually_one_exam(one: str, other: str) -> bool:
    """Most schools' first written exam is the midterm, and their second the final."""
    keys = {_USUAL_NUMBERS.get(key, key) for key in (exam_key(one), exam_key(other))}
    return len(keys) == 1


def place_in_term(exam: str) -> int:
    """Midterms and numbered exams, then finals, then coursework."""
    if re.search(FINAL, exam, re.IGNORECASE):
        return 1
    if _EXAM.search(exam):
        return 0
    return 2
