"""Where contestants come from. One list for a whole contest is often ranked country by country."""

import re
from collections.abc import Iterator

from gradeapp.reading.contest.columns import CandidateColumn
from gradeapp.reading.vocabulary import bare

_HEADINGS = frozenset(
    """country nation province state region city school 국가 지역 시도 학교 国家 國家 省 省份 省市 地区 地區 城市
    学校 學校 都道府県""".split()
)
_PREFIX = re.compile(r"[A-Za-z]*")
_FEWEST_PREFIXES = 8  # a few are more likely divisions, which have awards of their own


def regions(scores: CandidateColumn) -> Iterator[dict[int, str]]:
    """By place in the table: each column that names a region, and the letters of ids such as AH-0002."""
    for at, heading in scores.headings.items():
        if bare(heading) in _HEADINGS:
            yield scores.texts(at)
    prefixes = {}
    for place, student in enumerate(scores.table.students, 1):
        code = student.id or student.name
        found = _PREFIX.match(code)
        if not found or not any(map(str.isdigit, code)):
            return
        prefixes[place] = found[0]
    if _FEWEST_PREFIXES <= len(set(prefixes.values())) <= len(prefixes) / 2:
        yield prefixes
