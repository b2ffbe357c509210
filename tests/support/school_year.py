"""A made-up year of 300 students in 10 classes and 8 subjects, as NEIS would export it."""

import random
from fractions import Fraction

from tests.support.books import workbook

SUBJECTS = {
    "공통국어1": 4,
    "공통수학1": 4,
    "공통영어1": 4,
    "통합사회1": 3,
    "통합과학1": 3,
    "한국사1": 3,
    "정보": 2,
    "한문": 2,
}
SEATS = [(class_, number) for class_ in range(1, 11) for number in range(1, 31)]
ILL, TRUANT, LEAVER = (2, 5), (7, 11), (4, 20)
LONG_NAMES = {
    (1, 2): "欧阳龘龘·阿卜杜拉·买买提",
    (1, 3): "=1+1",
    (1, 4): "<b>x</b>",
    (1, 5): "Maximiliana Wolfeschlegelsteinhausen-Bergerdorff de la Cruz",
}


def make_marks(seed=2026):
    """Names by seat, and each subject's marks by seat: first exam, second exam, coursework out of 40."""
    chance = random.Random(seed)
    names = {
        seat: chance.choice("김이박최정강조윤") + chance.choice("민서도하지예") + chance.choice("준연윤은우아")
        for seat in SEATS
    }
    ability = {seat: chance.gauss(0, 1) for seat in SEATS}

    def mark(seat, mean, spread, top, step):
        return min(top, max(0, round((mean + spread * (ability[seat] + chance.gauss(0, 0.5))) / step) * step))

    marks = {
        subject: {
            seat: [mark(seat, 66, 14, 100, Fraction(5, 2)), mark(seat, 61, 15, 100, 5), mark(seat, 33, 3, 40, 2)]
            for seat in SEATS
        }
        for subject in SUBJECTS
    }
    marks["공통수학1"][ILL][1], marks["공통영어1"][TRUANT][0] = "질병결", "미인정결"
    for by_seat in marks.values():
        by_seat[LEAVER][1] = "전출"
    return names | LONG_NAMES, marks


def _value(mark):
    return mark if isinstance(mark, str) else float(mark)


def _as_text(sheet):
    for row in sheet.iter_rows():
        for cell in row:
            if cell.data_type == "f":
                cell.data_type = "s"


def exam_file(subject, exam, marks):
    rows = [[], [None, None, "정기시험 교과목별 일람표"], [None, "2026학년도 1학기 1학년"]]
    rows.append([None, f"고사 : {exam + 1}차  교과목 : 교과:{subject}({SUBJECTS[subject]})  만점 : 100.00"])
    rows.append([None, "반\n번호", *range(1, 11)])
    rows += [
        [None, number, *(_value(marks[subject][class_, number][exam]) for class_ in range(1, 11))]
        for number in range(1, 31)
    ]
    sat = [sum(not isinstance(marks[subject][class_, n][exam], str) for n in range(1, 31)) for class_ in range(1, 11)]
    return workbook(
        [*rows, [None, "응시생수", *(f"{count} 명" for count in sat)], [], [None, None, 1, "/", 1, "예시고등학교"]]
    )


def coursework_file(subject, names, marks):
    rows = [["수행평가 강의실별 일람표"], [f"교과목 : 교과:{subject}({SUBJECTS[subject]})"]]
    rows.append(["반/번호", None, "성명", "수행\n(만점 40.00,\n40.00%)", "합 계", "비고"])
    for at, seat in enumerate(SEATS):
        rows.append([f"{seat[0]}/{seat[1]}", str(2026000001 + at), names[seat], *[_value(marks[subject][seat][2])] * 2])
    return workbook([*rows, ["응시생수", None, None, 300]], change=_as_text)


def year_files(names, marks):
    files = {f"{subject} 수행.xlsx": coursework_file(subject, names, marks) for subject in SUBJECTS}
    return {f"{s} {exam + 1}차.xlsx": exam_file(s, exam, marks) for s in SUBJECTS for exam in (0, 1)} | files
