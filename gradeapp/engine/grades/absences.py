"""Having no mark, and the words that stand in a cell in place of one."""

from dataclasses import dataclass

from gradeapp.engine.identity import folded

NOT_COMPLETED = frozenset({"미이수"})
LEAVERS = frozenset("전출 자퇴 퇴학 제적 유예 휴학 转出 轉出 退学 退學 転出 withdrawn".split())
ARRIVALS = frozenset("전입 편입 재취학 转入 轉入 転入".split())
APPROVED = frozenset("인정결 인정결석 인정결시 공결 excused 公假 请假 請假 公欠".split())
ILLNESS = frozenset(
    "질병결 질병결석 질병결시 병결 기타결 기타결석 기타결시 sick illness 病假 因病缺考 病欠".split()
)  # 기타결 is credited as illness is
UNEXCUSED = frozenset("미인정결 미인정결석 미인정결시 무단결 unexcused 旷考 曠考 无故缺考 無故缺考 無断欠席".split())
_OTHERS = """
    - -- – — ― · 결시 결석 미응시 불참 결 위탁 면제
    미제출
    缺考 缺席 缺 免考 免试 免試 缓考 緩考 未考 不可用 欠席 欠 未受験 免除
    absent abs ex exempt n/a na invalid missing dns
    / notstarted 未扫 未掃 不计排名 未扫,不计排名 缺考,不计排名
"""
_ALL = NOT_COMPLETED | LEAVERS | ARRIVALS | APPROVED | ILLNESS | UNEXCUSED | frozenset(_OTHERS.split())


@dataclass(frozen=True)
class Absence:
    """`reason` is what the cell said, which may be nothing."""

    reason: str = ""
    unreadable: bool = False  # the cell could not be read, and the user chose to go without it

    @property
    def is_leaving(self) -> bool:
        return folded(self.reason) in LEAVERS

    @property
    def is_not_completed(self) -> bool:
        return folded(self.reason) in NOT_COMPLETED


BLANK_MARK = Absence()


def is_absence(text: str) -> bool:
    """Whole cells only: 미인정결 contains 인정결."""
    word = folded(text)
    return not word or word in _ALL
