import random
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal

import pytest

from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.marks import TypedRank
from gradeapp.engine.grades.participation import Given, Note, Status
from gradeapp.engine.grades.record import BEST_AVERAGE, MIXES
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE, NAMED_SCALES, NINE, Scale
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import TermDetails, TermEdit
from gradeapp.engine.grades.year_group import YearGroup
from gradeapp.reports.record_columns import record_columns
from tests.support.books import SUBJECT, subject_edit

GROUPS = ("국어", "수학", "영어", "사회", "과학", "정보")
STANINE = NAMED_SCALES["stanine"]


@dataclass
class Course:
    group: str
    credits: int
    grades: dict
    scale: Scale = FIVE
    is_estimate: bool = False


def term_of(courses, students, **details):
    """Finished results are given. In an estimated course, `grades` are the marks of its one exam so far."""
    subjects, cells, notes = {}, {}, {}
    for key, course in enumerate(courses, 1):
        part = Part(100 + key, weight=Decimal(30), maximum=Decimal(100))
        subjects[key] = Subject(
            course.group, Source.SCORES, parts=(part,), scale=course.scale, credits=Decimal(course.credits)
        )
        if course.is_estimate:
            cells[part.key] = {person: Decimal(mark) for person, mark in course.grades.items()}
        else:
            notes[key] = {
                person: Note(status=Status.GIVEN, given=Given(grade=str(grade)))
                for person, grade in course.grades.items()
            }
    return TermEdit(students=students, subjects=subjects, cells=cells, notes=notes, details=TermDetails(**details))


def book_of(*terms):
    gradebook = Gradebook()
    gradebook.apply(GradebookEdit(terms=dict(enumerate(terms, 1))))
    return gradebook


def year_of(*terms, scale=None, among_everyone=False):
    return YearGroup(book_of(*terms), lambda subject: subject.name, scale, among_everyone=among_everyone)


def alone(text, scale=FIVE, **details):
    """Credits:grade for each of GROUPS, or a dash."""
    courses = []
    for group, cell in zip(GROUPS, text.split(), strict=False):
        if cell != "-":
            credits, grade = cell.split(":")
            courses.append(Course(group, credits=int(credits), grades={1: grade}, scale=scale))
    return term_of(courses, {1: Student(name="Ann")}, **details)


WORKED = (
    alone("4:2 4:1 4:3 3:2 4:2 2:4", year="1"),
    alone("4:1 4:2 4:2 3:3 4:1", year="1"),
    alone("4:2 4:1 - 3:· 3:2", year="2"),
)


def shown(pooled):
    return pooled and str(pooled.value)


def test_the_worked_table():
    record = year_of(*WORKED).by_person[1]
    assert [shown(record.of_term(key)) for key in (1, 2, 3)] == ["2.19", "1.74", "1.64"]
    assert [shown(record.of_groups([group])) for group in GROUPS] == ["1.67", "1.33", "2.50", "2.50", "1.64", "4.00"]
    assert [shown(record.of_groups(mix)) for mix in MIXES.values()] == ["1.75", "1.87", "1.72", "1.82"]
    assert shown(record.overall) == "1.90"
    assert shown(record.of_year("1")) == "1.98"
    assert record.on_nine is None
    assert record.average_needed(Decimal("1.80"), Decimal(20)) == Decimal("1.54")
    assert record.average_needed(Decimal("1.20"), Decimal(20)) < BEST_AVERAGE


def test_columns_of_a_mix_hold_its_averages():
    gradebook = book_of(*WORKED)
    year_group = YearGroup(gradebook, lambda subject: subject.name)
    columns = record_columns(year_group, gradebook, MIXES["국수영"])
    texts = [column.text(year_group.by_person[1]) for column in columns]
    assert texts == ["Ann", "2.00", "1.67", "1.50", "1.75", "1/1", ""]


def test_ranks_are_graded_again_on_nine():
    subjects, cells = {}, {}
    for key, rank in enumerate((7, 8, 19, 21, 62), 1):
        subjects[key] = Subject("국어", Source.RANKS, parts=(Part(100 + key),), rule=Rule.NEIS, scale=FIVE)
        cells[100 + key] = {1: TypedRank(f"{rank}/178")}
    record = year_of(TermEdit(students={1: Student()}, subjects=subjects, cells=cells)).by_person[1]
    assert [row.points for row in record.overall.rows] == [1, 1, 2, 2, 3]
    assert [grade.points for grade in record.on_nine.average.grades] == [1, 2, 2, 3, 4]
    assert shown(record.on_nine) == "2.40"


@pytest.mark.parametrize("weights", [(60, 30), (60, 50), (100, 20)])
def test_weights_that_miss_100_are_not_pooled(weights):
    record = year_of(subject_edit([[80, 70], [50, 60]], parts=[(weight, 100) for weight in weights])).by_person[1]
    assert record.overall is None
    assert record.estimate_of_term(1) is not None


def test_an_estimate_on_another_scale_leaves_this_one_final():
    courses = [Course("국어", 4, {1: 2}), Course("수학", 4, {1: 80}, scale=NINE, is_estimate=True)]
    record = year_of(term_of(courses, {1: Student()})).by_person[1]
    assert shown(record.of_term(1)) == "2.00"
    assert record.estimate_of_term(1) is None


def test_a_higher_stanine_needs_a_higher_average():
    record = year_of(alone("4:5", STANINE)).by_person[1]
    assert record.average_needed(Decimal(6), Decimal(3)) == Decimal("7.34")


@pytest.mark.parametrize(
    ("scale", "after", "has_fallen"),
    [
        (FIVE, "1:2 1:3", True),
        (FIVE, "51:2 49:3", False),
        (NINE, "1:3", True),
        (NINE, "1:2 99:3", False),
        (NINE, "1:1", False),
        (STANINE, "1:1", True),
        (STANINE, "1:3", False),
    ],
)
def test_a_sharp_fall_is_an_eighth_of_the_scale(scale, after, has_fallen):
    mock_exam = alone("1:5", scale, is_mock_exam=True)
    only_set_up = TermEdit(students={1: Student()})
    year_group = year_of(alone("1:2", scale), mock_exam, alone(after, scale), mock_exam, only_set_up)
    assert (1 in year_group.fallen) is has_fallen


def test_who_is_at_risk():
    marks = [[39], [49], [50], [10]]
    part_way = subject_edit(marks, parts=[(30, 100)])
    assert set(year_of(part_way).at_risk) == {1, 2, 4}
    over = subject_edit(marks, parts=[(100, 100)], floor=Decimal(40))
    assert set(year_of(over).at_risk) == {1, 4}
    assert set(year_of(replace(over, notes={SUBJECT: {4: Note(result_stands=True)}})).at_risk) == {1}
    assert not year_of(over, subject_edit([[90]])).at_risk


def random_course(chance, people, scales):
    scale = chance.choice(scales)
    takers = [person for person in people if chance.random() < 0.8]
    is_estimate = chance.random() < 0.2
    choices = range(101) if is_estimate else [*scale.labels, "·", "P"]
    grades = {person: chance.choice(choices) for person in takers}
    return Course(chance.choice(GROUPS), chance.randint(1, 4), grades, scale=scale, is_estimate=is_estimate)


def random_school(chance):
    """The terms, each final row of a school term, and each person's last class at school."""
    scales = chance.sample([FIVE, NINE, STANINE], 2)
    terms, rows, classes = [], [], {}
    for key in range(1, chance.randint(2, 6)):
        people = [person for person in range(1, 16) if chance.random() < 0.8]
        students = {person: Student(class_name=chance.choice("12")) for person in people}
        courses = [random_course(chance, people, scales) for _ in range(chance.randint(1, 6))]
        is_mock_exam = chance.random() < 0.2
        terms.append(term_of(courses, students, is_mock_exam=is_mock_exam, year=str(key // 2)))
        if is_mock_exam:
            continue
        classes |= {person: (key, student.class_name) for person, student in students.items()}
        for course in courses:
            for person, grade in course.grades.items():
                if not course.is_estimate and grade.isdigit():
                    own = {"person": person, "term": key, "year": str(key // 2), "grade": int(grade)}
                    rows.append(vars(course) | own)
    return terms, rows, classes


def by_hand(rows, **wanted):
    """One grade for each credit, and their plain mean."""
    grades = []
    for row in rows:
        if all(row[field] in values for field, values in wanted.items()):
            grades += [row["grade"]] * row["credits"]
    if not grades:
        return None
    return str((Decimal(sum(grades)) / len(grades)).quantize(Decimal("0.01"), ROUND_HALF_UP))


def place_by_hand(own, everyone, scale):
    in_order = sorted(everyone, key=Decimal, reverse=scale == STANINE)
    return {"rank": in_order.index(own) + 1, "tied": in_order.count(own), "size": len(in_order)}


def test_standing_is_among_those_on_the_latest_roster():
    everyone = {person: Student(class_name="1") for person in (1, 2, 3, 4)}
    first = term_of([Course("국어", 4, {1: 1, 2: 2, 3: 3, 4: 4})], everyone)
    second = TermEdit(students={2: Student(class_name="1", left=True), 3: everyone[3], 4: everyone[4]})
    mock_exam = term_of([], {1: everyone[1]}, is_mock_exam=True)
    gradebook = book_of(first, second, mock_exam, term_of([], {}))
    year_group = YearGroup(gradebook, lambda subject: subject.name)
    for places in (year_group.in_year, year_group.in_class):
        assert {person: str(place) for person, place in places.items()} == {3: "1/2", 4: "2/2"}
    in_year = next(column for column in record_columns(year_group, gradebook, ["국어"]) if column.key == "in_year")
    assert [in_year.text(year_group.by_person[person]) for person in everyone] == ["", "", "1/2", "2/2"]


@pytest.mark.parametrize("among_everyone", [False, True])
@pytest.mark.parametrize("seed", range(40))
def test_averages_and_standing_agree_with_brute_force(seed, among_everyone):
    terms, all_rows, classes = random_school(random.Random(seed))
    last_terms = {person: key for person, (key, _class_name) in classes.items()}
    latest = max(last_terms.values(), default=None)
    compared = {person for person, key in last_terms.items() if among_everyone or key == latest}
    credits = {}
    for scale in (FIVE, NINE, STANINE):
        rows = [row for row in all_rows if row["scale"] == scale]
        credits[scale] = sum(row["credits"] for row in rows)
        year_group = year_of(*terms, scale=scale, among_everyone=among_everyone)
        for person, record in year_group.by_person.items():
            own = [row for row in rows if row["person"] == person]
            assert shown(record.overall) == by_hand(own)
            for key in range(1, 6):
                assert shown(record.of_term(key)) == by_hand(own, term=[key])
                assert shown(record.of_year(str(key))) == by_hand(own, year=[str(key)])
            for groups in [*MIXES.values(), *zip(GROUPS)]:
                assert shown(record.of_groups(groups)) == by_hand(own, group=groups)
                assert shown(record.within(groups).of_term(2)) == by_hand(own, group=groups, term=[2])
        averages = {row["person"]: by_hand(rows, person=[row["person"]]) for row in rows if row["person"] in compared}
        assert year_group.in_year.keys() == year_group.in_class.keys() == averages.keys()
        for person, average in averages.items():
            classmates = [averages[other] for other in averages if classes[other] == classes[person]]
            assert year_group.in_year[person]._asdict() == place_by_hand(average, averages.values(), scale)
            assert year_group.in_class[person]._asdict() == place_by_hand(average, classmates, scale)
    assert credits[year_of(*terms).scale] == max(credits.values())
