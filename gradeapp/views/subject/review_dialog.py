"""What to look at before grades go out: boundaries, other rules, classes, and the log of changed marks."""

from dataclasses import replace
from datetime import datetime

from PySide6.QtWidgets import QTabWidget, QWidget

from gradeapp.document.document import Document
from gradeapp.engine.grades import reviews
from gradeapp.engine.grades.cohort import Key
from gradeapp.engine.grades.marks import TypedRank
from gradeapp.engine.grades.outcome import typed_outcome
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.subject import Grading, Source
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.models.session import Moves
from gradeapp.views.subject.rule_bar import rule_choice, scale_options
from gradeapp.views.widgets.controls import Choice, column, label
from gradeapp.views.widgets.dialogs import Dialog
from gradeapp.views.widgets.findings import Findings
from gradeapp.wording.entries import entry_or_blank
from gradeapp.wording.people import cell_text, logged_student, names_hidden, student_label
from gradeapp.wording.rules import method_name


def _who_and_where(term: Term, key: int, student: int) -> list[str]:
    found = entry_or_blank(term, key, student)
    return [student_label(term, student), cell_text(found.score), found.standing_text]


class MovesDialog(Dialog):
    def __init__(self, parent: QWidget, term: Term, found: list[Moves]) -> None:
        super().__init__(parent, _("Grades that moved"))
        self.findings = Findings(_("Grades that moved"))
        rows = [
            [term.subjects[key].name, *_who_and_where(term, key, move.student), move.before, move.after]
            for key, moves in found
            for move in moves
        ]
        titles = [_("Subject"), _("Student"), _("Score"), _("Rank"), _("Before"), _("After")]
        self.findings.show_rows(
            _("In relative grading, one mark can move other students’ grades."), titles, rows, range(2, 6)
        )
        self.set_body(column(self.findings), "")
        self.fit(760, 480)


class ReviewDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, key: int) -> None:
        self._document, self._term, self._key = document, document.term, key
        self._subject = subject = document.term.subjects[key]
        super().__init__(parent, _("Review: {subject}").format(subject=subject.name))
        self.rule, self.scale = rule_choice(), Choice(_("Scale"), scale_options(self._term))
        self.rule.set_value(Rule.SUNEUNG if subject.rule is Rule.NEIS else Rule.NEIS)
        self.scale.set_value(subject.scale)
        self.boundaries, self.classes, self.log = (
            Findings(_("Boundaries")),
            Findings(_("Classes")),
            Findings(_("Changed marks")),
        )
        self.compared = Findings(_("Compare rules"), label(_("Compare with")), self.rule, self.scale)
        pages = [(self.boundaries, self._show_boundaries)] if subject.source in (Source.SCORES, Source.LIST) else []
        pages += [(self.compared, self._compare)] if subject.grading is Grading.RANK else []
        pages += [(self.classes, self._show_classes)] if subject.source is Source.SCORES else []
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(_("Review"))
        for page, _show in (pages := [*pages, (self.log, self._show_log)]):
            self.tabs.addTab(page, page.table_view.accessibleName())
        self.tabs.currentChanged.connect(lambda at: pages[at][1]())
        pages[0][1]()
        self.rule.chosen.connect(self._compare)
        self.scale.chosen.connect(self._compare)
        self.set_body(column(label(method_name(subject), "muted"), (self.tabs, 1)), "")
        self.fit(940, 600)

    def _show_boundaries(self) -> None:
        results, notes = self._term.results(self._key), dict[Key, list[str]]()
        for keys, straddles in reviews.boundaries(results):
            words = (
                [_("This tie lies across a boundary")]
                if straddles
                else [_("Last in this grade"), _("First in this grade")]
            )
            for key, text in zip(keys, words, strict=True):
                notes.setdefault(key, []).append(text)
        near = sorted(
            (results.cohort.places[key].rank, student) for student, key in results.keys.items() if key in notes
        )
        rows = [
            [*_who_and_where(self._term, self._key, student), results.label_of(key), "; ".join(notes[key])]
            for student, key in ((student, results.keys[student]) for _rank, student in near)
        ]
        advice = _("One mark could change these students’ grades, so check their papers first.")
        self.boundaries.show_rows(
            advice, [_("Student"), _("Score"), _("Rank"), _("Grade"), _("Remarks")], rows, (1, 2, 3)
        )

    def _compare(self) -> None:
        term, key, other = (
            self._term,
            self._key,
            replace(self._subject, rule=self.rule.value(), scale=self.scale.value()),
        )
        titles = [_("Student"), _("Score"), _("Rank"), method_name(self._subject), method_name(other)]
        if other.source is Source.RANKS:
            typed = sorted(term.cells.get(other.parts[0].key, {}).items())
            pairs = (
                (s, typed_outcome(self._subject, r), typed_outcome(other, r))
                for s, r in typed
                if isinstance(r, TypedRank)
            )
            moves = [reviews.Move(student, a.label, b.label) for student, a, b in pairs if a.label != b.label]
        else:
            own, theirs = term.results(key), Results(other, term.cells, term.notes.get(key, {}), term.students)
            moves = reviews.moved(own, theirs)
        rows, count = (
            [[*_who_and_where(term, key, move.student), move.before, move.after] for move in moves],
            len(moves),
        )
        if other.source is Source.FREQUENCIES:
            differing = {k: place for k, place in own.cohort.places.items() if own.label_of(k) != theirs.label_of(k)}
            rows = [
                [f"{p.tied:,}", str(k), f"{p.rank:,}", own.label_of(k), theirs.label_of(k)]
                for k, p in differing.items()
            ]
            titles[0], count = _("Students"), sum(place.tied for place in differing.values())
        self.compared.show_rows(
            _("Students whose grade differs: {count:,}").format(count=count), titles, rows, range(1, 5)
        )

    def _show_classes(self) -> None:
        results = self._term.results(self._key)
        rows = [
            [
                name or "–",
                f"{stats.count:,}",
                str(stats.mean(2)),
                str(stats.deviation(2)),
                number_text(stats.median),
                *map(str, grades),
            ]
            for name, stats, grades in reviews.by_class(results, self._term.students)
        ]
        titles = [_("Class"), _("Students"), _("Mean"), _("Standard deviation"), _("Median"), *results.cohort.labels]
        self.classes.show_rows(
            _("The last columns count the students in each grade."), titles, rows, range(1, len(titles))
        )
        for at in range(5, len(titles)):
            self.classes.table_view.setColumnWidth(
                at, max(42, self.classes.table_view.horizontalHeader().sectionSizeHint(at))
            )

    def _show_log(self) -> None:
        hidden = names_hidden(self._term)
        rows = [
            [
                f"{datetime.fromisoformat(change.time):%Y-%m-%d %H:%M}",
                logged_student(change, with_name=not hidden),
                change.subject,
                change.part,
                cell_text(change.old),
                cell_text(change.new),
            ]
            for change in reversed(self._document.log)
        ]
        titles = [_("When"), _("Student"), _("Subject"), _("Part"), _("Before"), _("After")]
        self.log.show_rows(_("Every change to a mark in this document, newest first."), titles, rows, (4, 5))
