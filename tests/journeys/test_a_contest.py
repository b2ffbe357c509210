"""An organizer goes from the judge's files to signed results and certificates."""

from gradeapp.views.contest.review_dialog import ListReviewDialog
from gradeapp.views.importing.further_list_dialog import FurtherListDialog
from gradeapp.views.printing.contest_dialog import ContestPaper, ContestPrintDialog
from tests.support.awards_dialog import Organizer, load_as_proposed
from tests.support.pdf import assert_in_order, needs_pdftotext, page_texts
from tests.support.user import rows_of

FIRST_DAY = """Name,School,Division,Score
김하늘,한빛중학교,Junior,90
김하늘,새솔중학교,Junior,70
Ada Quill,North School,Junior,60
Bo Reed,North School,Junior,20
欧阳星河,云杉中学,Senior,55
Cy Marsh,South School,Senior,50
Dee Stone,South School,Senior,45
Eli Brook,East School,Senior,10
"""
# In another order, and Bo stayed at home.
SECOND_DAY = """Name,School,Division,Score
Dee Stone,South School,Senior,40
Cy Marsh,South School,Senior,38
欧阳星河,云杉中学,Senior,44
Eli Brook,East School,Senior,12
김하늘,새솔중학교,Junior,95
Ada Quill,North School,Junior,30
김하늘,한빛중학교,Junior,65
"""


def review(app, *files):
    load_as_proposed(app, *files)
    app.dialog(FurtherListDialog)
    app.click("Review…")
    return app.dialog(ListReviewDialog)


def saved(app, printing, paper):
    printing.kind.choose(paper)
    app.picked = [app.folder / f"{paper.name}.pdf"]
    app.click("Save as PDF…")
    return page_texts(app.picked[0])


@needs_pdftotext
def test_two_days_and_two_divisions_through_a_rejudge_to_paper(app):
    app.go("live")
    review(app, app.file("day1.csv", FIRST_DAY), app.file("day2.csv", SECOND_DAY))
    app.click("Accept")
    Organizer(app).set_tiers("places", gold=1, silver=2)
    app.click("OK")

    rejudge = review(app, app.file("day2-rejudged.csv", SECOND_DAY.replace("Senior,40", "Senior,47")))
    changes = [(row[0], row[4]) for row in rows_of(rejudge.awards.table)]
    assert changes == [("Dee Stone", "No award → Silver"), ("Cy Marsh", "Silver → No award")]
    app.click("Accept")

    app.choose("Print…")
    printing = app.dialog(ContestPrintDialog)
    junior, senior = saved(app, printing, ContestPaper.RESULTS)
    assert_in_order(
        junior,
        *("Junior", "Gold 165 1", "Silver 155 1"),
        "1 김하늘 새솔중학교 70 95 165 Gold",
        "2 김하늘 한빛중학교 90 65 155 Silver",
        "3 Ada Quill North School 60 30 90",
        "4 Bo Reed North School 20 20",
    )
    assert_in_order(
        senior,
        *("Senior", "Gold 99 1", "Silver 92 1"),
        "1 欧阳星河 云杉中学 55 44 99 Gold",
        "2 Dee Stone South School 45 47 92 Silver",
        "3 Cy Marsh South School 50 38 88",
    )

    winners = [
        ("김하늘", "한빛중학교", "Silver", "Junior", "Place 2 · Score 155"),
        ("김하늘", "새솔중학교", "Gold", "Junior", "Place 1 · Score 165"),
        ("Dee Stone", "South School", "Silver", "Senior", "Place 2 · Score 92"),
        ("欧阳星河", "云杉中学", "Gold", "Senior", "Place 1 · Score 99"),
    ]
    for page, texts in zip(saved(app, printing, ContestPaper.CERTIFICATES), winners, strict=True):
        assert_in_order(page, *texts)
    assert not app.contest.announced_in_all_groups
