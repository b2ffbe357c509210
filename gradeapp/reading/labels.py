"""What a column's label and the titles above a table say beyond a name."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal

from gradeapp.reading.grid import Row, filled
from gradeapp.reading.vocabulary import spaced

_NUMBER = r"(\d{1,6}(?:\.\d{1,6})?)"
_MAXIMUM = re.compile(
    rf"(?:만점|满分|滿分|満点|out of|max(?:imum)?)\s*:?\s*{_NUMBER}|{_NUMBER}\s*점?\s*만점"
    rf"|\({_NUMBER}\s*(?:점|分|点|pts|points|marks)\s*[,)]|(?<=[^\d\s])\s*/\s*{_NUMBER}\)?$",
    re.IGNORECASE,
)
_WEIGHT = re.compile(rf"[(\[,]\s*{_NUMBER}\s*%")
_FACTS = re.compile(
    r"\s*[(\[（][^()]*(?:\d\s*%|만점|满分)[^()]*[)\]）]"
    rf"|\s*[(（]{_NUMBER}\s*(?:점|分|点|pts|points|marks)\s*[)）]"
)
_NEIS_SUBJECT = re.compile(rf"(?:[^:]*:)?\s*(.+?)\s*\({_NUMBER}\)")


@dataclass
class Label:
    text: str
    name: str
    group: str = ""
    weight: Decimal | None = None
    maximum: Decimal | None = None
    credits: Decimal | None = None
    head_count: Decimal | None = None


def _first_number(found: re.Match[str] | None) -> Decimal | None:
    if found is None:
        return None
    return Decimal(next(filter(None, found.groups()))) or None


def parse_label(cell: str, *, neis: bool = False) -> Label:
    text = spaced(cell)
    plain = unicodedata.normalize("NFKC", text)
    label = Label(
        text,
        name=_FACTS.sub("", text) or text,
        weight=_first_number(_WEIGHT.search(plain)),
        maximum=_first_number(_MAXIMUM.search(plain)),
    )
    subject = _NEIS_SUBJECT.fullmatch(text)
    if subject and (neis or re.match("[가-힣][^:]*:", text)) and Decimal(subject[2]) <= 20:
        label.name = subject[1]
        label.credits = Decimal(subject[2])
    return label


@dataclass(frozen=True)
class Titles:
    subject: str = ""
    credits: Decimal | None = None
    maximum: Decimal | None = None
    exam: str = ""
    class_name: str = ""
    neis: bool = False
    weighted_marks: bool = False
    text: str = field(default="", compare=False)  # as written; the other fields are what it was found to say


def parse_titles(rows: Iterable[Row], before: Titles | None = None) -> Titles:
    """What a page's titles leave unsaid stays as it was on the page before."""
    before = before or Titles()
    text = "\n".join(spaced(" ".join(filled(row))) for row in rows)

    def find(pattern: str) -> str:
        found = re.search(pattern, text, re.IGNORECASE | re.MULTILINE)
        return next(filter(None, found.groups()), "").strip() if found else ""

    written = find(r"(?:교과목|과목|subject|科目)\s*[:：]\s*(.+?\(\d+\)|.+?(?=\s+\S+\s*[:：]|$))")
    subject = parse_label(written, neis=True)
    return Titles(
        subject=subject.name or before.subject,
        credits=subject.credits if written else before.credits,
        maximum=_first_number(re.search(rf"(?:만점|满分)\s*[:：]\s*{_NUMBER}", text)) or before.maximum,
        exam=find(r"고사\s*:\s*(.+?(?=\s+\S+\s*:|$))") or before.exam,
        class_name=find(r"(\d+)\s*반(?![가-힣])|\bclass:? (\d\w{0,3})\b|(\d+)\)?\s*[班組]") or before.class_name,
        neis="일람표" in text or before.neis,
        weighted_marks="환산점" in text or before.weighted_marks,
        text=text.strip() or before.text,
    )
