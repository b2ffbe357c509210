"""A file of corrections: its name, and its headings where it has the old mark beside the new."""

import re
from unicodedata import normalize

from gradeapp.engine.identity import folded

_CHANGE = "정정|수정|변경|재채점|更正|修改|修正"
_MARK = "(?:점수|成绩|分数|marks?|scores?)?"
_OLD_MARK = re.compile(rf"(?:(?:{_CHANGE})[전前]|기존|이전|old|before|previous|original){_MARK}")
_NEW_MARK = re.compile(rf"(?:(?:{_CHANGE})[후后後]?|new|after|corrected|revised){_MARK}")
_CORRECTION = re.compile(rf"{_CHANGE}|订正|訂正|(?<![a-z])(?:correct(?:ed|ions?)|revised|regraded?|amended)(?![a-z])")


def calls_itself_a_correction(title: str) -> bool:
    return bool(_CORRECTION.search(normalize("NFC", title).lower()))  # macOS takes Hangul apart in file names


def heads_old_marks(heading: str) -> bool:
    return bool(_OLD_MARK.fullmatch(folded(heading)))


def heads_new_marks(heading: str) -> bool:
    return bool(_NEW_MARK.fullmatch(folded(heading)))
