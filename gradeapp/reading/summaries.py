"""The labels of rows that are about the students and are none of them. A label is the whole cell, never a part."""

import re
import unicodedata
from enum import Enum, auto

from gradeapp.engine.identity import folded


class Statistic(Enum):
    MEAN = auto()
    SUM = auto()
    HIGHEST = auto()
    LOWEST = auto()
    MEDIAN = auto()
    COUNT = auto()
    OTHER = auto()  # one that is not worked out again: a deviation, a rate, a cutoff


# Patterns here are for folded text: no spaces and no capitals.
_WORDS = {
    Statistic.MEAN: "평균|平均|均分|averages?|avg|mean",
    Statistic.SUM: "합계|총점|총계|총합|소계|계|合计|合計|总计|總計|总分|總分|小计|小計|subtotal|totals?|sum",
    Statistic.HIGHEST: "최고|최대|최댓값|最高|最大|maximum|highest|max|high",
    Statistic.LOWEST: "최저|최소|최솟값|最低|最小|minimum|lowest|min|low",
    Statistic.MEDIAN: "중앙값|中位数|中位數|中央値|median",
    Statistic.COUNT: "응시|인원|학생수|人数|人數|者数|count",
    Statistic.OTHER: (
        "결시생|결시자|편차|분산|등급컷|커트라인|백분율|标准差|標準差|標準偏差|方差|及格|合格率|优秀率|優秀率|得分率"
        "|[高均低頂前後底]標|mode|sd|stdev|stddev|deviation|variance|rate"
    ),
}
_ANY_WORD = "|".join(_WORDS.values())
# Whose figure it is.
_BEFORE = (
    r"\d{1,4}(?:학년|반|학기|회|차|등급|年级|年級|年|班|組|组)?|상위\d{1,2}%|[一二三四五六七八九十高初]{1,3}(?:年级|班)"
    "|반|학급|학년|학과|학교|전교|전국|전체|과목|교과|별|수강자|응시자|응시|결시|총|표준|원점수|점수|남학생|여학생|남자|여자|남|여"
    "|班级|班級|班|年级|年級|学年|学校|级|整体|整體|总体|联考|联盟|全|校|市|县|区|各科|单科|总|總|男生|女生|参考|实考|应考|缺考|及格|优秀|優秀|不"
    "|クラス|全体|受験|(?:class|section|group|year)[a-z]?|overall|grand|column|school|course|cohort|standard|std|pass|student"
)
_AFTER = (
    r"점수|점|값|생|자|수|인원|평균|分数|成绩|成績|分|值|値|点|數|数|率|人数|人數|\d{1,3}"
    "|scores?|marks?|points|grades?|students|average|of|all|class|section|group"
)
_LABEL = re.compile(f"(?:{_BEFORE}){{0,4}}?(?P<word>{_ANY_WORD}|topscore|topmark)(?:{_AFTER}){{0,3}}")
_ASIDES = re.compile(r"\([^()]*\)|[:.\[\]<>【】*※_-]")
_LONGEST_LABEL = 40
_ALSO_NAMES = frozenset("max min high low sum mode count rate sd 최고 최대 최소 최저 계".split())

SAT = re.compile(r"응시(생수|자수|인원)")
# Rows that describe the columns, by the field of Label that they give.
COLUMN_FACTS = {
    "maximum": r"pointspossible|max(?:imum)?(?:points|marks)|fullmarks?|outof|(?:영역)?만점|배점|满分|滿分|満点|配点",
    "weight": r"weights?|weighting|반영비율(?:\(%\))?|비율|가중치|权重|權重|占比",
    "head_count": r"head-?count|수강자수|이수자수|修读人数|总人数",
    "credits": r"credits?|학점수?|단위수|学分|學分",
}
TEST_STUDENT = "student,test"
# Matches somewhere in every label that the functions here accept; and in many names too.
_TELLING = re.compile("|".join([_ANY_WORD, *COLUMN_FACTS.values(), "std|top", TEST_STUDENT]))


def _plain(label: str) -> str:
    return _ASIDES.sub("", folded(label))


def statistic_named(label: str) -> Statistic | None:
    """1학년 1반 평균, 班平均 and Section average name one; 정평균, 平均风速队 and SD-00584 do not."""
    text = _plain(label)
    if len(text) > _LONGEST_LABEL or re.fullmatch(r"[a-z]+\d+", text):  # a code or a user name
        return None
    found = _LABEL.fullmatch(text)
    if found is None:
        return None
    for statistic, words in _WORDS.items():
        if re.fullmatch(words, found["word"]):
            return statistic
    return Statistic.HIGHEST  # Top score


def is_summary(label: str) -> bool:
    return statistic_named(label) is not None


def is_also_a_name(label: str) -> bool:
    """Max, Min and 최고 are people more often than not."""
    return folded(label) in _ALSO_NAMES


def is_one_word(label: str) -> bool:
    """Somebody may be called Mean, but nobody is called Class mean."""
    return bool(re.fullmatch(_ANY_WORD, folded(label)))


def fact_named(label: str) -> str | None:
    """The field of Label that a row such as Points possible gives."""
    text = folded(label).removesuffix(":")
    for fact, words in COLUMN_FACTS.items():
        if re.fullmatch(words, text):
            return fact
    return None


def with_telling_words(cells: list[str]) -> set[str]:
    """The texts that might be labels. One search of the whole column, for “grade, 500,000 students, CSV”."""
    joined = "\0".join(cells)
    if joined.isascii() and not any(letter in joined for letter in "aeiouAEIOUDd"):
        return set()  # codes such as S0000123, and no word
    distinct = list(set(cells))
    levelled = unicodedata.normalize("NFKC", "\0".join(distinct)).casefold()
    joined = "".join(levelled.split())
    found = set()
    place = 0
    position = 0
    for word in _TELLING.finditer(joined):
        place += joined.count("\0", position, word.start())
        position = word.start()
        found.add(distinct[place])
    return found
