"""What tests/data/formats/format-2.gradeapp holds: every kind of content, and every stored field."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from gradeapp.document.contents import Contents
from gradeapp.engine.contest.awards import Awards, Mention, Rounding, Tier
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Decision, Entrant, Fed
from gradeapp.engine.contest.events import Aired, GroupChange
from gradeapp.engine.contest.figures import Figure
from gradeapp.engine.contest.group import Group
from gradeapp.engine.contest.merit import TieBreak
from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.counselling import Counselling
from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.mark_log import LoggedChange
from gradeapp.engine.grades.marks import CreditedMark, Policy, TypedRank
from gradeapp.engine.grades.paperwork import CardNote, Homeroom, Paperwork
from gradeapp.engine.grades.participation import Given, Note, Status
from gradeapp.engine.grades.roster import FIRST_NAMELESS, Student
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE, Cuts, Scale
from gradeapp.engine.grades.school import CreditRule, School
from gradeapp.engine.grades.stages import CardDigest, Stage
from gradeapp.engine.grades.subject import Grading, Part, Source, Subject
from gradeapp.engine.grades.term import TermDetails, TermEdit

SCHOOL = School(
    name="한빛고등학교",
    rule=Rule.NEIS,
    scale=FIVE,
    for_approved=CreditRule(Policy.BY_REFERENCE),
    for_illness=CreditRule(Policy.BY_REFERENCE, rate=Decimal(70)),
    for_unexcused=CreditRule(Policy.TYPED),
    paper="Letter",
    rule_confirmed=True,
    names_hidden=True,
)
STUDENTS = {
    1: Student(id="0001", name="가나다", class_name="1", number="1"),
    2: Student(id="0002", name="甲一", class_name="1", number="2"),
    3: Student(id="0003", name="Zoë <b>", class_name="2", number="1"),
    4: Student(id="0004", name="=Four", class_name="2", number="2"),
    5: Student(id="0005", name="Leaver", class_name="2", number="3", left=True),
    6: Student(id="0006", name="가나다", class_name="2", number="4"),
}
MATHS = Subject(
    "공통수학1",
    Source.SCORES,
    parts=(
        Part(11, "중간", weight=Decimal(40), maximum=Decimal(100), cuts=tuple(map(Decimal, (88, 77, 66, 55)))),
        Part(12, "기말", weight=Decimal(60), maximum=Decimal(50)),
        Part(13, "Question 20", weight=Decimal(0)),
    ),
    rule=Rule.NEIS,
    scale=FIVE,
    credits=Decimal(4),
    tie_breaks=((12,), (11, 13)),
    common=True,
    floor=Decimal(35),
    small_class_dot=True,
    group="수학",
)
MUSIC = Subject(
    "Music",
    Source.SCORES,
    parts=(Part(21),),
    grading=Grading.ACHIEVEMENT,
    levels=Cuts(labels=("A", "B", "C"), minimums=(Decimal(80), Decimal(60)), on_raw_score=True),
    level_only=True,
)
SPORT = Subject("Sport", Source.SCORES, (Part(31),), grading=Grading.PASS_FAIL, cuts=Cuts.parse("P≥60,F"))
GIVEN = Given(
    raw_score="91",
    mean="70.2",
    deviation="12.5",
    achievement="A",
    standing="4(15)",
    grade="1",
    total="90.50",
    head_count="532",
    shares="A(10.0) B(90.0)",
    standard_score="131",
    percentile="98",
)
CLOSED_TERM = TermEdit(
    students=STUDENTS,
    subjects={10: MATHS, 20: MUSIC, 30: SPORT},
    cells={
        11: {
            1: Decimal("92.5"),
            2: CreditedMark(Policy.BY_MEANS, reason="인정결", reference=12),
            3: CreditedMark(Policy.BY_REFERENCE, reason="질병결", reference=12, rate=Decimal(80)),
            4: CreditedMark(Policy.TYPED, value=Decimal(40)),
            5: Decimal(60),
        },
        12: {1: Decimal(45), 2: Decimal(40), 3: Decimal(25), 4: Decimal(30), 5: Absence("전출")},
        13: {1: Decimal(3)},
        21: {1: Decimal(85), 2: CreditedMark(Policy.BELOW_LOWEST), 3: Absence("8O", unreadable=True)},
        31: {1: Decimal(60), 2: Decimal("59.99")},
    },
    notes={
        10: {6: Note(Status.TRANSFERRED, remark="From another school", given=GIVEN)},
        20: {
            3: Note(Status.LEFT_OUT),
            4: Note(Status.NOT_COMPLETED),
            6: Note(Status.GIVEN, given=GIVEN, result_stands=True),
        },
    },
    details=TermDetails(
        name="1학년 1학기",
        position=1,
        year="2026",
        nine_grade_curriculum=False,
        different_people=((1, 6),),
        paperwork=Paperwork(
            exam="기말고사",
            date="2026-07-17",
            message="Have a good summer.\n방학 잘 보내세요.",
            homerooms=(Homeroom(class_name="1", teacher="라마바"),),
            notes=(CardNote(student=1, text="Well done"),),
        ),
    ),
    stage=Stage.CLOSED,
    printed={1: CardDigest(own="0123abcd", cohort="4567ef01")},
)
HISTORY = Subject("History", Source.RANKS, (Part(11),), Rule.PERCENT, Scale.parse("A:30,B:70,C:100"), head_count=200)
REOPENED_TERM = TermEdit(
    students={1: Student(id="101", name="가나다"), 2: Student(id="102", name="甲壹")},
    subjects={10: HISTORY},
    cells={11: {1: TypedRank("4(15)/532"), 2: TypedRank("100")}},
    details=TermDetails(name="Last year", year="2025", nine_grade_curriculum=True),
    stage=Stage.REOPENED,
)
MOCK_EXAM = TermEdit(
    students={1: STUDENTS[1]},
    subjects={
        10: Subject("국어", Source.LIST, (Part(11),), standard_centre=100, ranks_standard_scores=True),
        20: Subject("영어", Source.SCORES, (Part(21),), grading=Grading.FIXED, cuts=Cuts.parse("1≥90,2≥80,3")),
        30: Subject("Published", Source.FREQUENCIES, frequencies=((Decimal(140), 4), (Decimal(100), 96))),
    },
    cells={11: {FIRST_NAMELESS: Decimal(70), FIRST_NAMELESS + 1: Decimal(50)}, 21: {1: Decimal(85)}},
    details=TermDetails(name="9월 모의고사", position=2, is_mock_exam=True),
)
GRADEBOOK = GradebookEdit(
    terms={1: CLOSED_TERM, 2: REOPENED_TERM, 3: MOCK_EXAM},
    school=SCHOOL,
    counselling={1: Counselling(notes="간호학과 희망\nagain in May", target=Decimal("1.8"), more_credits=Decimal(20))},
)

_STAMP = LoggedChange(time="2026-07-10T09:30:00+09:00", term=1)
_OF_STUDENT = _STAMP._replace(
    person=1, code="1-1", name="가나다", subject="공통수학1", part="중간", reason="Marked again"
)
LOG = [
    _OF_STUDENT._replace(old=Absence("결시"), new=CreditedMark(Policy.BELOW_LOWEST)),
    _OF_STUDENT._replace(old=Decimal(29), new=Decimal("92.5")),
    _OF_STUDENT._replace(term=2, old=TypedRank("5"), new=TypedRank("4(15)/532")),
    _OF_STUDENT._replace(old=Note(Status.LEFT_OUT)),
    _OF_STUDENT._replace(old=Student(name="가나"), new=STUDENTS[1]),
    _STAMP._replace(subject="Music", old=replace(MUSIC, name="Art"), new=MUSIC),
    _STAMP._replace(old=Stage.REOPENED, new=Stage.CLOSED),
]


def _entrant(name, day_1, day_2, penalty, **fields):
    values = {"Day 1": day_1, "Day 2": day_2, "Penalty": penalty}
    figures = tuple(Figure(title, Decimal(value)) for title, value in values.items())
    return Entrant(name=name, listed=Decimal(day_1 + day_2), figures=figures, **fields)


AWARDS = Awards(
    tiers=(
        Tier("gold", share=Fraction(1, 3), rounding=Rounding.AT_MOST, minimum=Decimal(100)),
        Tier("silver", share=Fraction(2, 3), rounding=Rounding.AT_LEAST),
    ),
    unofficial_awarded=True,
    parts=("Day 1", "Day 2"),
    tie_breaks=(TieBreak("Penalty", lower_wins=True),),
    without_zeros=True,
    mention=Mention(score=Decimal(100)),
)
JUNIORS = Group("Juniors", tiers=(Tier("Cup", places=1), Tier("Ribbon", line=Decimal(50))))
FED = Fed(
    name="Dee",
    listed=Decimal(90),
    official=False,
    withdrawn=True,
    feed="scores.csv",
    school="North",
    listed_group="J",
    figures=(Figure("Day 1", Decimal(90)),),
)
ENTRANTS = {
    1: _entrant("사아자", 200, 100, 20, id="A1", position=1, school="한빛고"),
    2: _entrant("乙二", 150, 150, 10, position=2, decision=Decision(prize="Best solution")),
    3: _entrant("Cy", 100, 20, 0, position=3),
    4: _entrant("Di", 90, 0, 0, position=4, group=2, listed_group="J", fed=FED),
    5: _entrant("Guest", 200, 200, 0, position=5, official=False),
    6: _entrant("Waiting", 10, 0, 0, position=6, group=2, decision=Decision(award="Ribbon")),
    7: _entrant("Out", 300, 300, 0, position=7, withdrawn=True, decision=Decision(disqualified=True)),
}
EVENTS = (
    AWARDS,
    GroupChange(2, JUNIORS),
    GroupChange(3, Group("Removed")),
    GroupChange(3, None),
    *(ENTRANTS[key].aired_as(key, Decimal(0)) for key in (1, 2, 3, 4, 5)),
    Aired(7, Decimal(600)),
    Aired(7, None),
)
PICTURE = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACXBIWXMAAA9hAAAPYQGoP6dp"
    "AAAACklEQVQI12P4DwABAQEAG7buVgAAAABJRU5ErkJggg=="
)
SHOW = {
    "title": "Spring Olympiad",
    "colour": "#aa3355",
    "logo": PICTURE,
    "is_light": True,
    "hidden": ["school", "chart"],
    "field_size": 7,
    "lowest": "0",
    "highest": "600",
    "group": 2,
    "final": True,
    "holding": True,
    "held": "{}",
    "scene": "ceremony",
    "queue_seed": 7,
    "ceremony": [{"kind": "winners", "group": 2, "award": "Cup", "is_prize": False, "keys": [4]}],
    "paged_awards": ["silver"],
    "names_everyone": True,
    "rehearsal": "real",
    "before_rehearsal": {"final": False, "ceremony": [], "feed_dismissed": {}, "scene": "cutoff"},
    "clock_end": 1_780_000_000,
    "audience": "window",
    "serving": True,
    "port": 8500,
    "secret": "made-up",
    "text_folder": "texts",
    "feed": "scores.csv",
    "feed_column": "Total",
    "feed_answers": {"question": "answer"},
    "feed_on_air": True,
    "feed_paused": True,
    "feed_dismissed": {"4": "90"},
    "feed_follows_a_list": True,
    "paper": "Letter",
    "date": "1 May 2026",
    "issuer": "The jury",
    "award_wording": "For an excellent result",
    "participation_wording": "For taking part",
    "background": PICTURE,
    "landscape": False,
}
CONTEST = ContestEdit(
    entrants=ENTRANTS,
    events=EVENTS,
    show=SHOW,
    before_rehearsal=ENTRANTS,
    events_before_rehearsal=EVENTS[:5],
)


def contents():
    gradebook = Gradebook()
    gradebook.apply(GRADEBOOK)
    contest = Contest()
    contest.apply(CONTEST)
    return Contents(gradebook=gradebook, contest=contest, log=LOG)
