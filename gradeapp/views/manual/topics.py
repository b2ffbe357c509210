"""The section that F1 opens for each view and dialog, as a link among the English pages.

They go by the names of their classes, so that none has to be imported before it is used.
"""

from PySide6.QtWidgets import QWidget

from gradeapp.views.manual.pages import Place, place_of

TOPICS = {
    "AboutDialog": "start.md",
    "RanksView": "ranks.md",
    # Importing
    "ImportDialog": "importing.md#check-the-preview",
    # A school's term
    "CohortView": "report-cards.md",
    "SchoolDialog": "report-cards.md#set-up-the-school",
    "PlanDialog": "report-cards.md#enter-the-plan",
    "SubjectDialog": "report-cards.md#set-up-one-subject",
    "UnsettledDialog": "report-cards.md#settle-missing-marks",
    "StudentDialog": "report-cards.md#settle-missing-marks",
    "ReviewDialog": "report-cards.md#review-the-grades",
    "MovesDialog": "report-cards.md#review-the-grades",
    "CheckDialog": "report-cards.md#check-a-finished-sheet",
    "PrintDialog": "report-cards.md#print-and-export",
    "ReasonDialog": "report-cards.md#close-the-term",
    "ChangesDialog": "report-cards.md#close-the-term",
    "ConfirmRuleDialog": "rules.md#from-a-rank-to-a-grade",
    "ScaleDialog": "rules.md#scales",
    "CutsDialog": "rules.md#from-marks-to-a-total",
    "SchoolCutsDialog": "rules.md#from-marks-to-a-total",
    # Student records
    "StudentsView": "records.md",
    "TermsDialog": "records.md#add-terms",
    "BringInDialog": "records.md#add-terms",
    "LinksDialog": "records.md#link-a-student-across-years",
    # Contests
    "PartsDialog": "contests.md#load-the-scores",
    "FurtherListDialog": "contests.md#add-a-second-day-or-a-rejudge",
    "ListReviewDialog": "contests.md#add-a-second-day-or-a-rejudge",
    "AwardsDialog": "contests.md#set-the-awards",
    "ResultsWindow": "contests.md#check-the-results",
    "ContestantDialog": "contests.md#check-the-results",
    "PrizeDialog": "contests.md#check-the-results",
    "ContestPrintDialog": "contests.md#print-and-export",
    # A broadcast
    "LiveView": "broadcast.md",
    "ContestDialog": "broadcast.md#the-day-before",
    "FeedDialog": "feeds.md#connect-a-feed",
    "FeedReviewDialog": "feeds.md#changes-that-wait-for-you",
    "PortDialog": "feeds.md#obs-and-vmix",
}


def topic_of(front: QWidget) -> Place:
    return place_of(TOPICS[type(front).__name__], "en")
