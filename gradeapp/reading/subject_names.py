"""The subject that a title or a file's name speaks of."""

import re
from collections.abc import Iterable

from gradeapp.engine.grades.part_names import COURSEWORK
from gradeapp.engine.identity import folded

_USUAL_SUBJECT = re.compile(
    r"(?:공통|통합|기본)?(?:국어|수학|영어|과학|사회|역사|도덕|한국사|세계사|문학|독서|대수|미적분|기하|확률과통계|물리학?|화학"
    r"|생명과학|지구과학|경제|정치|정보|체육|음악|미술|한문|일본어|중국어|기술·?가정"
    r"|语文|語文|国語|数学|數學|英语|英語|物理|化学|化學|生物|历史|歷史|地理|政治|理科|社会"
    r"|maths?|mathematics|algebra|english|korean|science|physics|chemistry|biology|history|geography)(?:\d|i{1,2})?"
)
_GENERIC = re.compile(
    r"점수|성적|득점|원점수|총점|합계|과목총점|영역총점|(?:total)?(?:scores?|marks?|points)|total|成绩|成績|分数|得分|总分|点数|得点"
)
_BETWEEN_WORDS = re.compile(r"[\s_\-–.,:：()\[\]]+")
_NO_SUBJECT = re.compile(
    r"\d.*|제\d.*|[고중]\d|.*(?:학교|여고|학년|학기|일람표|성적표|채점표|기록표|집계표|school)|전?과목별?|교과목?별?|학급별|반별"
    r"|성적|점수|결과|최종|수정본?|사본|전체|종합|명단|입력|주간|marks|scores|results|class|term|semester|year|copy",
    re.IGNORECASE,
)
_LONGEST_NAME = 5  # words
SEPARATORS = " _-–—.,:：/|·・()（）[]［］【】<>〈〉「」"
_WITHOUT_SEPARATORS = str.maketrans("", "", SEPARATORS)
_BETWEEN_DIGITS = re.compile(rf"(?<=\d)[{re.escape(SEPARATORS)}]+(?=\d)")


def without_separators(name: str) -> str:
    """Without separators and brackets, though 1 1 does not become 11."""
    return folded(_BETWEEN_DIGITS.sub("#", name)).translate(_WITHOUT_SEPARATORS)


def is_usual_subject(name: str) -> bool:
    return bool(_USUAL_SUBJECT.fullmatch(folded(name)))


def names_nothing(heading: str) -> bool:
    """Such as Score, which could stand over any subject's marks."""
    return bool(_GENERIC.fullmatch(folded(heading)))


def _words(text: str) -> list[str]:
    apart = re.sub(r"(수행|중간|(?<!학)기말|期中|(?<![学學])期末|平[时時])", r" \1", text)
    return [word for word in _BETWEEN_WORDS.split(apart) if word]


def _phrases(text: str) -> set[str]:
    """Runs of whole words, so that 영어Ⅰ is not found in 영어Ⅱ."""
    words = _words(text)
    phrases = set()
    for start in range(len(words)):
        for length in range(1, _LONGEST_NAME + 1):
            phrases.add(folded("".join(words[start : start + length])))
    return phrases


class KnownSubjects:
    """The names of a term's subjects, and of those that an import's earlier files bring."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names: set[str] = set()
        self._spellings: dict[str, str] = {}
        self._by_phrase: dict[str, str] = {}
        self._by_bare_name: dict[str, str] = {}
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        if name in self._names:
            return
        self._names.add(name)
        self._spellings.setdefault(folded(name), name)
        self._by_bare_name.setdefault(without_separators(name), name)
        if not names_nothing(name):
            self._by_phrase[folded("".join(_words(name)))] = name

    def __contains__(self, name: str) -> bool:
        """In any spelling."""
        return folded(name) in self._spellings

    def spelt(self, name: str) -> str:
        if name in self._names:
            return name
        return self._spellings.get(folded(name), name)

    def named_by(self, text: str) -> str:
        """The subject whose name is the whole text, but for separators and brackets."""
        return self._by_bare_name.get(without_separators(text), "")

    def named_in(self, text: str) -> str:
        found = [phrase for phrase in _phrases(text) if phrase in self._by_phrase]
        longest = max(found, key=len, default="")
        if found and all(phrase in longest for phrase in found):
            return self._by_phrase[longest]
        return ""


def _subject_of_coursework(text: str) -> str:
    """The words just before 수행평가, or else just after it, that are no date, class or the like."""
    for line in text.splitlines():
        before, *after = COURSEWORK.split(line, maxsplit=1)
        if not after:
            continue
        for side in (before, after[0]):
            words = [word for word in _words(side) if not _NO_SUBJECT.fullmatch(word)]
            if words:
                return " ".join(words)
    return ""


def _usual_subject_in(text: str) -> str:
    found = {word for word in _words(text) if is_usual_subject(word)}
    return found.pop() if len(found) == 1 else ""


def subject_named_in(text: str, known: KnownSubjects) -> str:
    """As `known` spells it, if it is one of those."""
    of_coursework = _subject_of_coursework(text)
    listed = known.named_in(text)
    # 영어 회화 is not 영어, though the document has only that.
    is_longer_name = bool(listed) and folded(of_coursework).removeprefix(folded(listed)) not in (
        "",
        folded(of_coursework),
    )
    if is_longer_name:
        return of_coursework
    return listed or of_coursework or _usual_subject_in(text)
