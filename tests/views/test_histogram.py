"""What the histogram draws, and where."""

from decimal import Decimal

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from gradeapp.engine.grades.cohort import Cohort
from gradeapp.views.widgets.histogram import HistogramPainter
from gradeapp.views.widgets.theme import LIGHT, grade_colour


class Recorder(QPainter):
    def __init__(self, image):
        super().__init__(image)
        self.texts = []
        self.uprights = []
        self.bars = []
        self.colours = []

    def drawText(self, box, alignment, text):  # noqa: N802
        self.texts.append((box, text))

    def drawLine(self, start, end):  # noqa: N802
        if start.x() == end.x():
            self.uprights.append(start.x())

    def fillRect(self, box, colour):  # noqa: N802
        self.bars.append(box)
        self.colours.append(colour)

    def lines_of_text(self):
        tops = sorted({box.top() for box, _text in self.texts})
        return [[text for box, text in self.texts if box.top() == top] for top in tops]


def drawing_of(chart):
    image = QImage(1600, 400, QImage.Format.Format_RGB32)
    recorder = Recorder(image)
    try:
        chart.paint(recorder, QRectF(image.rect()), LIGHT, 12)
    finally:
        recorder.end()
    return recorder


@pytest.fixture
def chart(application):
    """A hundred students at each score from 1 to 100."""
    return HistogramPainter(Cohort({Decimal(score): 100 for score in range(1, 101)}))


def test_each_cutoff_is_written_and_ruled_at_its_own_bar(chart):
    drawing = drawing_of(chart)
    cutoffs, grades, *_axes = drawing.lines_of_text()
    assert cutoffs == ["97", "90", "78", "61", "41", "24", "12", "5"]
    assert grades == list("123456789")
    assert [str(chart.bar_at(x + 1).lowest) for x in drawing.uprights] == cutoffs


def test_bars_have_their_grades_colours(chart):
    colours = drawing_of(chart).colours
    assert colours[:5] == [grade_colour(1)] * 4 + [grade_colour(7 / 8)]
    assert colours[-5:] == [grade_colour(1 / 8)] + [grade_colour(0)] * 4


def test_a_bar_is_as_tall_as_its_count(application):
    chart = HistogramPainter(Cohort({Decimal(1): 10, Decimal(2): 30}))
    low, high = drawing_of(chart).bars
    assert high.height() == pytest.approx(3 * low.height())


def test_a_bar_says_its_score_and_grade(chart):
    assert chart.describe(chart.bars[-1]) == "100\nGrade 1: 100 students"
