import random

chance = random.Random(3)
BEFORE = [chance.randint(30, 100) for _student in range(24)]
NOW = [chance.randint(30, 100) for _student in range(24)]
CHANGES = [now - before for before, now in zip(BEFORE, NOW, strict=True)]


def table(header, *columns):
    rows = [",".join([f"Pupil {at}", *map(str, cells)]) for at, cells in enumerate(zip(*columns, strict=True))]
    return "\n".join([header, *rows, ""])


def test_the_change_between_two_columns_is_no_subject(run):
    assert list(run.scores(table("Name,Spring,Autumn,Muutos", BEFORE, NOW, CHANGES))) == ["Spring", "Autumn"]


def test_a_change_that_nothing_explains_is_asked_about(run):
    path = run.file(table("Name,Autumn,Muutos", NOW, CHANGES))
    assert "Muutos" in run.refusal("grade", path)
    assert list(run.scores(path, "--column", "Muutos")) == ["Muutos"]


def test_subjects_that_all_go_below_zero_are_subjects(run):
    lowered = [[mark - 60 for mark in marks] for marks in (BEFORE, NOW)]
    assert list(run.scores(table("Name,Spring,Autumn", *lowered))) == ["Spring", "Autumn"]


def test_a_contestants_year_is_no_part_of_their_id(run):
    with_codes = run.file("编号,姓名,年级,总分\nSD-001,甲,9,300\nSD-002,乙,10,200\n", "codes.csv")
    without = run.file("姓名,年级,总分\n甲,9,300\n乙,10,200\n", "names.csv")
    found = [run.json("awards", path, "--percent", "50")["contestants"] for path in (with_codes, without)]
    assert [[person["id"] for person in people] for people in found] == [["SD-001", "SD-002"], ["", ""]]
