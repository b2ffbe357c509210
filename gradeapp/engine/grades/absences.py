"""Having no mark, and the words that stand in a cell in place of one."""

from dataclasses import dataclass

from gradeapp.engine.identity import folded

NOT_COMPLETED = frozenset({"미이수"})
LEAVERS = frozenset("전출 자퇴 퇴학 제적 유예 휴학 转出 轉出 退学 退學 転出 withdrawn".split())
_OTHERS = """
    - -- – — ― · 결시 인정결 질병결 미인정결 기타결 결석 병결 공결 무단결 미응시 불참 결 전입 위탁 면제
    미제출 재취학 편입 인정결석 질병결석 미인정결석 기타결석 인정결시 질병결시 미인정결시 기타결시
    缺考 缺席 缺 免考 免试 免試 缓考 緩考 请假 請假 病假 未考 不可用 欠席 欠 未受験 免除
    absent abs ex excused exempt n/a na invalid missing dns
    / notstarted 未扫 未掃 不计排名 未扫,不计排名 缺考,不计排名
"""
_ALL = NOT_COMPLETED | LEAVERS | frozenset(_OTHERS.split())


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
