"""The words of headers and summary rows in Korean, Chinese, Japanese and English."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from gradeapp.reading.roles import Role

# Written without spaces, punctuation or capitals, as `bare` leaves them.
_WORDS = {
    Role.ID: """id studentid sid sisuserid idnumber studentno studentnumber candidateno candidatenumber
        candidateid uid userid contestantid rollno rollnumber matriculationnumber 학번 수험번호 학생개인번호
        개인번호 학생번호 응시번호 참가번호 아이디 学号 學號 考号 考號 准考证号 准考證號 学籍号 学籍番号 受験番号
        生徒番号 选手编号""",
    Role.NAME: """name names fullname student studentname pupil contestant candidate participant competitor player
        firstname lastname surname givenname familyname user username displayname nickname nom vorname nachname
        prénom nomdefamille nombre apellido apellidos
        이름 성명 학생 학생명 학생이름 학생성명 참가자 참가자명 선수 姓名 名字 名称 名稱 学生 學生 学生姓名
        學生姓名 选手 選手 用户 用户名 显示名 氏名 名前 生徒名 姓 名""",
    Role.CLASS: """class classname classe klasse classno section homeroom form 반 학급 분반 반명 班 班级 班級 班别
        班別 班号 班號 组 組 クラス 学級""",
    Role.NUMBER: """roll no number num nr seat seatno seatnumber 번호 번 출석번호 番 座号 座號 座位号 番号
        出席番号 编号 編號""",
    Role.SEAT: "classnumber classandnumber 반번호 번호반",
    Role.SUBJECT: "subject subjectname course coursename 과목 과목명 교과목 교과목명 科目 科目名称 学科 學科 课程 課程",
    Role.SCORE: """score scores mark marks points pts result standardscore scaledscore math maths mathematics
        english korean science history physics chemistry biology geography midterm final exam quiz test 점수 성적
        득점 표준점수 받은점수 국어 수학 영어 과학 사회 한국사 역사 물리 화학 생명과학 지구과학 중간 기말 중간고사
        기말고사 수행평가 分数 分數 成绩 成績 得分 标准分 標準分 点数 得点 语文 語文 国文 國文 数学 數學 英语 英語
        英文 物理 化学 化學 生物 历史 歷史 地理 政治 国語 理科 社会""",
    Role.TOTAL: """total totals totalscore totalpoints totalmarks sum overall coursetotal currentscore finalscore
        grandtotal average avg mean averagescore 총점수 합계 총점 총합 총계 계 합 평균 평균점수 总分 總分 总分数
        總分數 总成绩 總成績 合计 合計 总计 總計 総合点 合計点 総点 平均 平均分 平均点 均分""",
    Role.TIE_BREAK: "tiebreak 동점자순위점수 同分排序分",
    Role.RANK: """rank ranking place position pos 석차 순위 등수 석차동석차 석차동석차수 석차동석차수수강자수
        석차수강자수 석차동석차수강자수 班次 校次 班名 级名 級名 排名 名次 位次 順位""",
    Role.TIED: "tied ties 동석차 동석차수 동점자수 并列人数 同分人数 並列人數",
    Role.HEAD_COUNT: "headcount outof cohortsize 수강자수 이수자수 재적수 总人数 總人數 修读人数",
    Role.GRADE: "grade lettergrade 등급 석차등급 等级 等級 等第 評定",
    Role.RAW_SCORE: "rawscore 원점수 原始分 素点",
    Role.ACHIEVEMENT: "achievement 성취도 成就度 成就等级",
    Role.COUNT: """count frequency freq students n numberofstudents candidates 인원 인원수 도수 빈도 학생수 명수
        人数 人數 频数 頻數 度数 本段人数""",
    Role.OFFICIAL: "official isofficial 공식 공식참가 공식참가여부 정식 正式 正式选手 公式",
    Role.CREDITS: "credits credit units 학점 학점수 단위 단위수 이수단위 学分 學分 単位",
    Role.RULE: "rule 규칙 산출방식 시상기준 规则",
    Role.SCALE: "scale 등급제 等级制",
    Role.REMARK: "remark remarks note notes comment comments 비고 메모 备注 備註 備考",
    Role.IGNORE: """std period code sections email emailaddress mail phone tel mobile gender sex age year
        yeargroup gradelevel dob birthday school institution department team country address zip postcode room
        group term semester teacher index row serial medal award status percentile cumulative percent share gpa
        attempts penalty averagegrade unnamed0 cutoff 학년 학기 학년도 성별 나이 연번 순번 학교 학과 계열 교과
        주소 전화 연락처 휴대폰 이메일 생년월일 백분위 누적 누적계 남자 여자 평균등급 수상 年 偏差値 序号 序號
        年级 年級 性别 性別 年龄 年齡 年齢 学校 學校 电话 電話 手机 邮箱 电子邮件 考场 百分位 累计 累计人数
        平均等级 奖项 学年 정답수 오답수 生年月日 メール""",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}

_DESCRIPTIVE = re.compile(
    r"\b(e-?mail|phone|date|birth|time ?stamp|lateness|downloaded|login|max points|percentile|unposted)\b"
    r"|\b(id|no|number|time|year|count)\W*$|\b(student|class|school|zip|post) code|\((letter|read only)\)"
    r"|누적|비율|백분율|累[计計積积]|比例|\b(cumulative|percentage)$|(일수|출생년)$"
    r"|(번호|코드|일자|일시|날짜|시각|시간|연도|년도|백분위|백분율|표준편차"
    r"|순서|顺序|順序|号码|號碼|日期|时间|時間|用时|耗时|编码|代码|番号|日時|号|號)$"
)
_ENDINGS = (
    (re.compile(r"(석차등급|등급|等级|等級|\bgrade)$"), Role.GRADE),
    (re.compile(r"(석차|순위|등수|排名|名次|順位|\brank)$"), Role.RANK),
    (re.compile(r"(수강자수|\bhead-?count)$"), Role.HEAD_COUNT),
    (re.compile(r"(동석차수?|\btied)$"), Role.TIED),
    (re.compile(r"(인원|응시자 ?수|학생 ?수|人数|人數|\bof (students|candidates))$"), Role.COUNT),
    (re.compile(r"성취도$"), Role.ACHIEVEMENT),
    (re.compile(r"(합계|총점|평균|总分|總分|\b(total|average|(current|final) (score|points)))$"), Role.TOTAL),
    (re.compile(r"\bname$"), Role.NAME),
)
_BRACKETED = re.compile(r"(?P<before>.+?) ?[(（\[](?P<inside>[^()]+)[)）\]]")
_AVERAGE = re.compile(r"average|avg|mean|평균|均")
_MAXIMUM = re.compile(
    r"max(imum)?(points|marks?|score)?|(points|marks)possible|possible(points|marks)|fullmarks?|.+max(points|marks)"
    r"|\D*(만점|배점|满分|滿分|満点|配点)"
)
_STANDARD_SCORE = re.compile(r"표준점수|표점|[标標][准準]分|[赋賦]分(成绩)?|(standard|scaled|t)score")
_SCORE_WORDS = frozenset("점수 score scores 분수 分数 分數 成绩 成績 得分 성적 원점수 mark marks points".split())
_ATTENDANCE = frozenset("attendance 출석 출결 出勤 考勤 出席".split())
_ADJUSTMENTS = frozenset(
    """bonus bonuspoints extracredit extrapoints deduction deductions 가산점 가점 감점 추가점수 보너스 상점 벌점
    加分 附加分 奖励分 扣分 加点 減点 điểmcộng điểmtrừ điểmthưởng
    bonuspunkte zusatzpunkte bonificación puntosextra""".split()
)
_SENTENCE_LENGTH = 60


class _Ending(NamedTuple):
    """The telling words at the end of a label."""

    role: Role
    before: str


def spaced(text: str) -> str:
    """A label on one line, in its usual Unicode form."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\ufeff", "").split())


def bare(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def _without_brackets(text: str) -> str:
    return re.sub(r"\s*[(\[][^()\[\]]*[)\]]\s*$", "", text)


def _lower(label: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", unicodedata.normalize("NFKC", label))
    return spaced(words).casefold()


@lru_cache(maxsize=4096)
def exact_role(label: str) -> Role | None:
    """The role of a label that is a known word, with at most a bracket after it."""
    if label.strip() == "#":
        return Role.NUMBER
    if len(label) >= _SENTENCE_LENGTH:
        return None
    return _ROLES.get(bare(label)) or _ROLES.get(bare(_without_brackets(_lower(label))))


def role_of(label: str) -> Role | None:
    """Also by a longer label's telling words."""
    if figure := _figure_in_brackets(label):
        return figure.role
    if role := exact_role(label):
        return role
    if _DESCRIPTIVE.search(_lower(label)):
        return Role.IGNORE
    if ending := _ending_of(label):
        return ending.role
    return None


def _figure_in_brackets(label: str) -> _Ending | None:
    """국어(등급) is not 국어's score."""
    found = _BRACKETED.fullmatch(spaced(label))
    if not found or exact_role(found["before"]) not in (None, Role.SCORE, Role.TOTAL):
        return None
    role = _ROLES.get(bare(found["inside"]))
    if role not in (Role.RANK, Role.GRADE, Role.ACHIEVEMENT):
        return None
    return _Ending(role=role, before=found["before"])


def _ending_of(label: str) -> _Ending | None:
    text = _without_brackets(_lower(label))
    for pattern, role in _ENDINGS:
        if found := pattern.search(text):
            return _Ending(role=role, before=text[: found.start()])
    return None


def subject_in(label: str) -> str:
    """The 국어 of 국어 석차."""
    if figure := _figure_in_brackets(label):
        return figure.before
    ending = _ending_of(label)
    if ending is None or exact_role(label):
        return ""
    original = spaced(label)
    subject = ending.before.strip(" -:")
    if original.casefold().startswith(subject):
        return original[: len(subject)]  # with its capitals
    return subject


def is_word_for_score(label: str) -> bool:
    """It says that the numbers are scores, but not in what."""
    return bare(label) in _SCORE_WORDS


def is_maximum(label: str) -> bool:
    return bool(_MAXIMUM.fullmatch(bare(label)))


def is_standard_score(label: str) -> bool:
    return bool(_STANDARD_SCORE.fullmatch(bare(label)))


def is_attendance(label: str) -> bool:
    return bare(label) in _ATTENDANCE


def is_adjustment(label: str) -> bool:
    """Points that are added to a mark, or taken off it."""
    return bare(label) in _ADJUSTMENTS


def is_average(label: str) -> bool:
    return bool(_AVERAGE.search(bare(label)))


def total_strength(label: str) -> int:
    """How surely a label is that of the whole total: Total is, sum may be a task, and Day 1 total is a piece."""
    if exact_role(label) is None or is_average(label):
        return 0
    if bare(label) in ("sum", "계", "합"):
        return 1
    return 2


def known_word_count(cells: Iterable[str]) -> int:
    return sum(exact_role(cell) is not None for cell in cells if cell)
