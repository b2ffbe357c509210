"""Tables built from known scores, with other columns under headings that mean nothing."""

import random
from statistics import mean, pstdev

import pytest

from gradeapp.reading.choices import Choices
from gradeapp.reading.roles import Role
from tests.support.books import read_data

SUMMARY_NAMES = ["SD-00584", "최고", "平均风速队", "Max", "Totale Rossi", "Mean Machine"]


def heading(dice):
    return "".join(dice.choice("bdfgkvz") + dice.choice("aeiou") for _syllable in range(3)).title()


def subjects(dice, size, count, *, top=100, noise=0.12):
    abilities = [dice.gauss(0.6, 0.17) for _student in range(size)]
    return [
        [max(0, min(top, round(top * dice.gauss(ability, noise)))) for ability in abilities]
        for _subject in range(count)
    ]


def ranks(scores, cohort=None):
    return [1 + sum(other > score for other in cohort or scores) for score in scores]


def class_ranks(scores, classes):
    by_class = {name: [score for score, own in zip(scores, classes, strict=True) if own == name] for name in classes}
    return [ranks([score], by_class[name])[0] for score, name in zip(scores, classes, strict=True)]


def grades(scores):
    limits = (4, 11, 23, 40, 60, 77, 89, 96)
    return [1 + sum(100 * rank / len(scores) > limit for limit in limits) for rank in ranks(scores)]


def followers(dice, scores, classes):
    size = len(scores)
    centre = mean(scores)
    spread = pstdev(scores)
    kinds = [
        ranks(scores),
        class_ranks(scores, classes),
        ranks(scores, scores + [dice.randint(0, 100) for _other in range(900)]),
        grades(scores),
        [round(100 * (size - rank + 1) / size) for rank in ranks(scores)],
        [round(100 + 20 * (score - centre) / spread) for score in scores],
        [100] * size,
    ]
    return dice.sample(kinds, dice.randint(0, 2))


def totals(dice, marks):
    sums = [sum(row) for row in zip(*marks, strict=True)]
    means = [f"{total / len(marks):.1f}" for total in sums]
    return dice.choice([[], [sums], [means], [sums, means], [sums, ranks(sums)], [ranks(sums)]])


def bookkeeping(dice, size):
    kinds = [
        list(range(1, size + 1)),
        [2026] * size,
        dice.sample(range(2_000_000, 3_000_000), size),
        [1_790_000_000 + dice.randrange(90_000) for _row in range(size)],
        [f"2026-03-{dice.randint(1, 28):02}" for _row in range(size)],
        [20260300 + dice.randint(1, 28) for _row in range(size)],
    ]
    return dice.sample(kinds, dice.randint(0, 2))


def read(headings, columns):
    rows = [headings, *zip(*columns, strict=True)]
    return read_data("marks.csv", "".join(",".join(map(str, row)) + "\n" for row in rows).encode(), Choices())


def scores_in(reading):
    graded = [column for column in reading.columns if column.role is not Role.TOTAL]
    return [list(column.cells.values()) for column in graded]


def crowded_table(seed):
    dice = random.Random(seed)
    size = dice.choice([14, 20, 30, 60, 150])
    marks = subjects(dice, size, dice.randint(1, 4))
    classes = [1 + row * 2 // size for row in range(size)]
    names = [f"Pupil {row}" for row in range(size)]
    for name in dice.sample(SUMMARY_NAMES, 2):
        names[dice.randrange(size)] = name
    columns = []
    for scores in marks:
        columns += [scores, *followers(dice, scores, classes)]
    if len(marks) > 1:
        columns += totals(dice, marks)
    columns += bookkeeping(dice, size)
    headings = ["ID", "Class", "Name", *(heading(dice) for _column in columns)]
    return marks, read(headings, [[f"S{row:03}" for row in range(size)], classes, names, *columns])


def test_the_true_scores_or_a_question():
    asked = 0
    for seed in range(100):
        marks, reading = crowded_table(seed)
        asked += bool(reading.questions)
        assert reading.questions or (scores_in(reading), reading.problems) == (marks, []), seed
    assert asked < 20


@pytest.mark.parametrize("top", [5, 10, 20, 100, 150])
def test_subjects_that_merely_correlate_are_all_read(top):
    for seed in range(40):
        dice = random.Random(seed)
        size = dice.choice([4, 10, 12, 25, 80])
        marks = subjects(dice, size, dice.randint(2, 5), top=top, noise=dice.choice([0.04, 0.1, 0.2]))
        rows = list(zip(*marks, strict=True))
        if seed % 3:
            rows.sort(key=dice.choice([sum, tuple]), reverse=seed % 3 == 1)
        marks = [list(scores) for scores in zip(*rows, strict=True)]
        names = [f"Pupil {row}" for row in range(size)]
        reading = read(["Name", *(heading(dice) for _subject in marks)], [names, *marks])
        if any(question.key == f"row::{size}" for question in reading.questions):
            continue  # the last student's marks happen to be every column's mean
        assert (reading.questions, scores_in(reading)) == ([], marks), seed
