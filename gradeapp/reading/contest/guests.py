"""Who takes part without using a place."""

from gradeapp.engine.identity import folded
from gradeapp.engine.numbers import shortened
from gradeapp.i18n import _
from gradeapp.reading.contest.columns import CandidateColumn
from gradeapp.reading.layouts import hydro
from gradeapp.reading.roles import Role
from gradeapp.reading.table import Problem, Scope
from gradeapp.reading.vocabulary import bare

# Each of these heads a column of yes and no, or stands in a guest's row.
_GUEST = frozenset(
    """guest guests isguest unofficial isunofficial unranked outofcompetition outofcontest horsconcours ooc
    비공식 비공식참가 번외 게스트 打星 打星队 非正式 非正式选手 友情参赛 ゲスト オープン参加""".split()
)
_OFFICIAL = frozenset("official contestant regular 공식 정식 공식참가 正式 正式队 正式队伍 正式选手".split())
_STATUS = frozenset(
    """status type category participation participanttype remark remarks note notes
    구분 참가구분 비고 类型 类别 状态 备注 備註""".split()
)
_STARS = ("*", "★", "☆")
_YES = frozenset("1 1.0 yes y true t o ○ ✓ ✔ √ v 예 네 是 はい".split())
_NO = frozenset("0 0.0 no n false f - × official 아니오 아니요 공식 否 正式 いいえ".split())


def is_guest_heading(heading: str) -> bool:
    return bare(heading) in _GUEST


def is_guest_mark(text: str) -> bool:
    return folded(text).startswith(_STARS) or (not text.isdecimal() and bare(text) in _GUEST)


def is_standing_word(text: str) -> bool:
    """It says whether someone is a guest."""
    return bare(text) in _GUEST or bare(text) in _OFFICIAL


def mark_guests(scores: CandidateColumn) -> None:
    rank_columns = scores.rank_columns
    for at, heading in scores.headings.items():
        if scores.reading.roles.get(at) is Role.OFFICIAL:
            continue
        if is_guest_heading(heading):
            scores.table.unofficial |= _guests_by_flag(scores, at)
        elif at in rank_columns or heading == "#" or _leads_with_ranks(scores, at):
            scores.table.unofficial |= _guests_by_rank(scores, at)
        elif bare(heading) in _STATUS:
            scores.table.unofficial |= {place for place, text in scores.texts(at).items() if bare(text) in _GUEST}


def _leads_with_ranks(scores: CandidateColumn, at: int) -> bool:
    """Under a heading in any language: a first column of whole numbers from 1, with guests' marks among them."""
    if at > 0:
        return False
    others = [text for text in scores.texts(at).values() if text and not is_guest_mark(text)]
    return "1" in others and all(map(str.isdecimal, others))


def _guests_by_rank(scores: CandidateColumn, at: int) -> set[int]:
    texts = scores.texts(at)
    guests = {place for place, text in texts.items() if is_guest_mark(text)}
    if scores.reading.layout == hydro.NAME:
        guests |= {place for place, text in texts.items() if text == hydro.GUEST_RANK}
    return guests


def _guests_by_flag(scores: CandidateColumn, at: int) -> set[int]:
    texts = scores.texts(at)
    words = set(map(folded, texts.values())) - {""}
    yes = _YES
    no = _NO
    if words == {"x"}:  # a cross is a tick where nothing else is written, and otherwise the opposite of O
        yes |= {"x"}
    else:
        no |= {"x"}
    guests = set()
    for place, text in texts.items():
        if folded(text) in yes or is_guest_mark(text):
            guests.add(place)
        elif text and folded(text) not in no:
            _refuse_flag(scores, place, at, text)
    return guests


def _refuse_flag(scores: CandidateColumn, place: int, at: int, text: str) -> None:
    cause = _("“{text}” is not 1 or 0, yes or no").format(text=shortened(text))
    reading = scores.reading
    problem = Problem(Scope.ROW, cause=cause, sheet=reading.sheet.name, row=scores.row_of(place), column=at)
    reading.problems.append(problem)
