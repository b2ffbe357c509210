"""Weighs whether a row is a summary: by its label, by what else it shows of a person, and by its values."""

from collections import Counter
from collections.abc import Collection
from enum import Enum, auto

from gradeapp.reading.grid import cell_at, filled
from gradeapp.reading.layouts.row_figures import RowFigure, all_are, most_are, number_in
from gradeapp.reading.layouts.row_owners import RowLabel, RowOwners
from gradeapp.reading.layouts.sections import Section
from gradeapp.reading.summaries import Statistic, is_also_a_name, is_one_word, statistic_named, with_telling_words

MOST_SUMMARIES = 12  # in a run of rows


class Verdict(Enum):
    STUDENT = auto()
    LIKELY_STUDENT = auto()
    LIKELY_SUMMARY = auto()
    SUMMARY = auto()


class SummaryJudge:
    """`dropped` are the places found so far to be no student's. The caller goes down the table, adding to them."""

    def __init__(self, section: Section, owners: RowOwners, dropped: Collection[int]) -> None:
        self._section = section
        self._owners = owners
        self._dropped = dropped
        self._name_counts: Counter[str] = Counter()

    def labelled(self, place: int, label: RowLabel) -> Verdict:
        statistic = statistic_named(label.text) or Statistic.OTHER
        if self._owners.has_own_number(place):
            return self._numbered(place, statistic)
        if self._owners.numbered and self._lacks_what_others_have(place):
            return Verdict.SUMMARY
        if not label.in_place_of_name or not is_one_word(label.text):
            return Verdict.SUMMARY
        if is_also_a_name(label.text):
            return self._called_max(place, statistic)
        return self._called_mean(place, statistic, label.text)

    def _lacks_what_others_have(self, place: int) -> bool:
        nearby = range(max(place - MOST_SUMMARIES, 0), min(place + MOST_SUMMARIES, len(self._section.rows)))
        return any(map(self._owners.has_own_number, nearby))

    def _numbered(self, place: int, statistic: Statistic) -> Verdict:
        """A person; unless the numbering was dragged down over the mean."""
        if statistic not in (Statistic.MEAN, Statistic.SUM) or not self._ends_a_list(place):
            return Verdict.STUDENT
        figures = self._figures(place)
        if all_are(figures, statistic) and any(figure.is_telling for figure in figures):
            return Verdict.LIKELY_SUMMARY
        return Verdict.STUDENT

    def _called_max(self, place: int, statistic: Statistic) -> Verdict:
        if not self._ends_a_list(place):
            return Verdict.STUDENT
        figures = self._figures(place)
        is_borne_out = all_are(figures, statistic)
        is_unlike_marks = any(figure.is_unlike_a_mark for figure in figures)
        if self._is_among_summaries(place):
            if is_borne_out or (statistic is Statistic.OTHER and is_unlike_marks):
                return Verdict.SUMMARY
            if place - 1 in self._dropped:
                return Verdict.LIKELY_SUMMARY
        elif is_borne_out and is_unlike_marks:
            return Verdict.SUMMARY
        elif is_borne_out and (len(figures) > 1 or statistic is Statistic.SUM):
            return Verdict.LIKELY_SUMMARY
        return Verdict.STUDENT

    def _called_mean(self, place: int, statistic: Statistic, label: str) -> Verdict:
        if self._times_named(label) > 2:  # one for each class
            return Verdict.SUMMARY
        figures = self._figures(place)
        if not figures or any(figure.is_unlike_a_mark for figure in figures):
            return Verdict.SUMMARY
        is_borne_out = most_are(figures, statistic)
        if self._ends_a_list(place) or not place:
            if is_borne_out or place - 1 in self._dropped:
                return Verdict.SUMMARY
            return Verdict.LIKELY_SUMMARY
        if is_borne_out and self._times_named(label) > 1:
            return Verdict.SUMMARY
        if is_borne_out:
            return Verdict.LIKELY_SUMMARY
        return Verdict.LIKELY_STUDENT

    def unlabelled(self, place: int) -> Verdict:
        """For a row near the end, under a label that is no known word or under none."""
        owners = self._owners
        if owners.has_own_number(place):
            return Verdict.STUDENT
        figures = self._figures(place)
        is_worked_out = all_are(figures, Statistic.MEAN) or all_are(figures, Statistic.SUM)
        if not owners.texts(place, owners.people):
            if figures and all(self._sums_up(place, figure) for figure in figures):
                return Verdict.SUMMARY
            return Verdict.STUDENT
        stands_out = bool(owners.numbered) and self._ends_the_numbered(place)
        if is_worked_out and any(figure.is_telling for figure in figures):
            return self._worked_out(place, figures, stands_out=stands_out)
        if stands_out and (self._may_be_worked_out(figures) or owners.has_words_for_number(place)):
            return Verdict.LIKELY_SUMMARY
        if place - 1 in self._dropped and any(figure.is_finer_than_marks for figure in figures):
            return Verdict.LIKELY_SUMMARY
        return Verdict.STUDENT

    def _sums_up(self, place: int, figure: RowFigure) -> bool:
        """One column's mean may stand beside another's sum, or under a summary in a column of its own."""
        if not figure.marks:
            return place - 1 in self._dropped
        return figure.marks.total() > 1 and (figure.is_the(Statistic.MEAN) or figure.is_the(Statistic.SUM))

    def _worked_out(self, place: int, figures: list[RowFigure], *, stands_out: bool) -> Verdict:
        """The row holds the means or the sums. One whole mark may do so by chance."""
        if any(figure.is_unlike_a_mark for figure in figures):
            return Verdict.SUMMARY
        telling = [figure for figure in figures if figure.is_telling]
        if stands_out and len(telling) > 1:
            return Verdict.SUMMARY
        if stands_out or place - 1 in self._dropped or with_telling_words([self._owners.name(place)]):
            return Verdict.LIKELY_SUMMARY
        is_last = place == len(self._section.rows) - 1
        if is_last and len(telling) > 1 and figures[0].marks.total() > 4:
            return Verdict.LIKELY_SUMMARY
        return Verdict.STUDENT

    @staticmethod
    def _may_be_worked_out(figures: list[RowFigure]) -> bool:
        if any(figure.is_unlike_a_mark for figure in figures):
            return True
        return len(figures) > 1 and any(all_are(figures, statistic) for statistic in Statistic)

    def _ends_the_numbered(self, place: int) -> bool:
        below = range(place, len(self._section.rows))
        return self._lacks_what_others_have(place) and not any(map(self._owners.has_own_number, below))

    def _times_named(self, label: str) -> int:
        if not self._name_counts:
            for column in self._owners.names:
                self._name_counts.update(map(str.strip, self._section.column(column)))
        return self._name_counts[label]

    def _ends_a_list(self, place: int) -> bool:
        """Only labelled rows follow, up to a gap or the end of the page."""
        rows = self._section.rows
        for below in range(place + 1, min(place + MOST_SUMMARIES, len(rows))):
            if rows[below] != rows[below - 1] + 1 or not self._owners.texts(below, self._owners.marks):
                return True
            if self._owners.label(below) is None and self._owners.texts(below, self._owners.people):
                return False
        return place + MOST_SUMMARIES >= len(rows)

    def _is_among_summaries(self, place: int) -> bool:
        if place - 1 in self._dropped:
            return True
        below = place + 1
        if below == len(self._section.rows):
            return False
        return bool(filled(self._section.grid[below])) and self._owners.label(below) is not None

    def _figures(self, place: int) -> list[RowFigure]:
        """Beside the students above it; or beside its own class or the rows below, if it sums those up."""
        count = len(self._section.rows)
        if not place:
            return self._figures_beside(place, range(1, count))
        whole = self._figures_beside(place, range(place))
        last_student = next((above for above in reversed(range(place)) if above not in self._dropped), 0)
        start = max((above + 1 for above in self._dropped if above < last_student), default=0)
        if start:
            own_class = self._figures_beside(place, range(start, place))
            if any(all_are(own_class, statistic) for statistic in (Statistic.MEAN, Statistic.SUM)):
                return own_class
        return whole

    def _figures_beside(self, place: int, others: range) -> list[RowFigure]:
        figures = []
        row = self._section.grid[place]
        for column in self._owners.marks:
            value = number_in(cell_at(row, column))
            if value is None:
                continue
            texts = self._section.column(column)[others.start : others.stop]
            if self._dropped:
                texts = [text for other, text in zip(others, texts, strict=True) if other not in self._dropped]
            figures.append(RowFigure.beside(value, texts))
        return figures
