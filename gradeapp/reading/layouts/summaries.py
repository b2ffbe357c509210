"""The labels of rows that are about the students and are none of them."""

import re
import unicodedata

from gradeapp.engine.identity import folded

_KOREAN = (
    "평균|합계|총점|총계|소계|응시|결시생|결시자|인원|편차"
    "|최고|최저|최대|최소|최댓값|최솟값|중앙값|등급컷|커트라인|백분율"
)
_HAN = (
    "平均|均分|合计|合計|总计|總計|总分|總分|小计|小計|最高|最低"
    "|最大|最小|标准差|標準|人数|人數|者数|及格|优秀率|中位数|中央値|[高均低頂前後底]標"
)
_ENGLISH = (
    "averages?|avg|mean|median|mode|totals?|subtotal|sum|sd"
    "|stdev|stddev|deviation|variance|maximum|minimum|highest|lowest|count|rate"
)
EXTREMES = "max|min|high|low"
_QUALIFIERS = (
    "class|section|group|year|overall|grand|sub|column|scores?|marks?"
    "|points|standard|std|dev|pass|of|all|top|student|[a-z]"
)

SAT = re.compile(r"응시(생수|자수|인원)")
# Rows that describe the columns, by the field of Label that they give.
COLUMN_FACTS = {
    "maximum": r"pointspossible|max(?:imum)?(?:points|marks)|fullmarks?|outof|(?:영역)?만점|배점|满分|滿分|満点|配点",
    "weight": r"weights?|weighting|반영비율(?:\(%\))?|비율|가중치|权重|權重|占比",
    "head_count": r"head-?count|수강자수|이수자수|修读人数|总人数",
    "credits": r"credits?|학점수?|단위수|学分|學分",
}
# Matches somewhere in every label that the functions here accept, once it is folded; and in some names too.
TELLING = "|".join([_KOREAN, _HAN, _ENGLISH, EXTREMES, *COLUMN_FACTS.values(), "std|계|student,test"])


def is_summary(label: str) -> bool:
    """1학년 1반 평균, 班平均 and Section average are; 정평균, Max and Ann Mean are names."""
    text = folded(label).strip(":.[]<>")
    if re.search(_HAN, text) or text == "계":
        return True
    if re.search(_KOREAN, text):
        return len(text) != 3 or bool(re.fullmatch(f"[반총남여]?(?:{_KOREAN})[점값자수]?", text))
    words = re.findall(r"[^\W\d]+", re.sub(r"\(.*\)", "", unicodedata.normalize("NFKC", label).casefold()))
    if not all(re.fullmatch(f"{_ENGLISH}|{EXTREMES}|{_QUALIFIERS}", word) for word in words):
        return False
    strong = any(re.fullmatch(f"{_ENGLISH}|dev", word) for word in words)
    return strong or bool(re.fullmatch(f"(?:{EXTREMES}|top)(?:scores?|marks?)", text))
