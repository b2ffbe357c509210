"""Seeded data for the benchmarks."""

import random
from decimal import Decimal

import xlsxwriter


def students(count, distinct=False):
    """An id, a Korean name, and a bell-shaped score with two decimals; or a score of their own."""
    chance = random.Random(count)
    for at in range(count):
        name = chance.choice("김이박최정강조윤장임") + "".join(chance.choices("민서도하지예준연윤은우아현수채원", k=2))
        score = f"{min(100, max(0, chance.gauss(55, 15))):.2f}"
        yield f"S{at:07}", name, f"{score}{at:06}1" if distinct else score


def write_csv(path, count, distinct=False):
    path.write_text(
        "id,name,score\n" + "".join(",".join(row) + "\n" for row in students(count, distinct)), encoding="utf-8"
    )
    return path


def write_xlsx(path, count):
    with xlsxwriter.Workbook(path) as term:
        sheet = term.add_worksheet()
        sheet.write_row(0, 0, ("id", "name", "score"))
        for at, (id_, name, score) in enumerate(students(count), 1):
            sheet.write_row(at, 0, (id_, name, float(score)))
    return path


def contest_scores(count, distinct=False):
    chance = random.Random(count)
    return [
        Decimal(f"{chance.randint(0, 600)}.{at:07}1" if distinct else chance.randint(0, 600)) for at in range(count)
    ]
