"""The words by which schools name the parts of a term."""

import re

MIDTERM = "중간|mid-?term|期中"
FINAL = "기말|final|期末"
NUMBERED = r"\d+\s*[차회]"
COURSEWORK = re.compile(r"수행\s*평가|수행|coursework|平时成绩|平時成績", re.IGNORECASE)
# 학기말 and 学期末 are the end of a term, and no exam.
_PART_OF_A_TERM = re.compile(rf"(?<![학学學])(?:{MIDTERM}|{FINAL}|{NUMBERED}|{COURSEWORK.pattern})", re.IGNORECASE)


def names_part_of_a_term(name: str) -> bool:
    return bool(_PART_OF_A_TERM.search(name))
