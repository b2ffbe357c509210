"""Everything about one subject. Someone with a single column of scores never needs to come here."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLayout, QListWidget, QListWidgetItem, QTabWidget, QWidget

from gradeapp.engine.grades.edits import check_subject_name, remove_subject
from gradeapp.engine.grades.kinds import Kind, kind_of, kinds_for, with_kind
from gradeapp.engine.grades.outcome import fixed_cuts
from gradeapp.engine.grades.part_cuts import with_levels, with_parts
from gradeapp.engine.grades.parts import FULL_WEIGHT, absorbed_subjects, check_parts
from gradeapp.engine.grades.results import BELOW_FLOOR
from gradeapp.engine.grades.scales import ENGLISH, FIVE_LEVELS, KOREAN_HISTORY, PASS_FAIL, THREE_LEVELS
from gradeapp.engine.grades.setups import GRADINGS_WITH_CUTS, change_setup, checked_credits, without_unused_settings
from gradeapp.engine.grades.subject import Grading, Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.identity import tidy
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.subject.cuts_choice import CutsChoice
from gradeapp.views.subject.parts_editor import PartsEditor
from gradeapp.views.subject.rule_bar import RuleBar
from gradeapp.views.subject.school_cuts_dialog import SchoolCutsDialog
from gradeapp.views.subject.tie_break_editor import TieBreakEditor
from gradeapp.views.widgets.controls import STRETCH, Choice, button, check_box, column, field, form, holder, label, row
from gradeapp.views.widgets.dialogs import Dialog, ask, count_in, number_in, shown_in
from gradeapp.wording.kinds import kind_name, kind_summary
from gradeapp.wording.rules import rule_summary


class TargetList(QListWidget):
    """The other subjects, to tick."""

    def __init__(self, term: Term, own_key: int) -> None:
        super().__init__()
        self.setAccessibleName(_("Copy to"))
        self._items: dict[int, QListWidgetItem] = {}
        for key, subject in term.subjects.items():
            if key != own_key:
                self._items[key] = QListWidgetItem(subject.name, self)
                self._items[key].setCheckState(Qt.CheckState.Unchecked)

    def tick_all(self) -> None:
        for item in self._items.values():
            item.setCheckState(Qt.CheckState.Checked)

    def ticked(self) -> list[int]:
        return [key for key, item in self._items.items() if item.checkState() == Qt.CheckState.Checked]


class SubjectDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, key: int, new: Subject | None = None) -> None:
        super().__init__(parent, _("Add subject") if new else _("Set up the subject"))
        subject = new or session.term.subjects[key]
        self._session = session
        self._key = key
        self._subject = subject
        self._make_controls(subject)
        self._form = self._grading_form()
        self.parts: PartsEditor | None = None
        self.tie_breaks: TieBreakEditor | None = None
        self.targets = TargetList(session.term, key)
        self.tabs = QTabWidget()
        self._add_tabs()
        extras = []
        if new is None:
            extras.append(button(_("Remove the subject"), self._remove))
        self.set_body(column(self.tabs), None, *extras)
        self.kind.chosen.connect(self._choose_kind)
        self.levels.changed.connect(self._choose_levels)
        self.standard.chosen.connect(self._refresh)
        self.rules.chosen.connect(self._change)
        self._offer_cuts()
        self._refresh()
        self.fit(620, 380 if subject.source is Source.RANKS else 540)
        self._start_where_needed()

    def _make_controls(self, subject: Subject) -> None:
        self.name = field(_("Subject name"), subject.name)
        self.credits = field(_("Credits"), number_text(subject.credits), width=90)
        self.head_count = field(_("Head-count"), str(subject.head_count or ""), width=90)
        self.kind = Choice(_("Kind of subject"), [(kind_name(kind), kind) for kind in kinds_for(subject)])
        self._about_kind = label(kind="muted", wrap=True)
        self.rules = RuleBar(self._session.term)
        self._about_rule = label(kind="muted", wrap=True)
        self.cuts = CutsChoice(_("Cuts"))
        self.levels = CutsChoice(_("Achievement"))
        self.levels.offer(subject.levels, {FIVE_LEVELS: "", THREE_LEVELS: ""})
        self._about_floor = label(kind="muted")
        self._levels_row = row((self.levels, 1), button(_("The school’s cuts…"), self._edit_school_cuts))
        self.standard = Choice(_("Standard scores"), [(_("Not shown"), None), ("100 + 20z", 100), ("50 + 10z", 50)])
        self.standard.set_value(subject.standard_centre)
        self.ranks_standard = check_box(
            _("Rank by the standard score, as the Suneung does"), subject.ranks_standard_scores
        )
        self.small_class = check_box(
            _("Print · for a small class (13 or fewer; 5 with 5 grades)"), subject.small_class_dot
        )

    def _grading_form(self) -> QFormLayout:
        layout = form(
            (_("Subject name"), self.name),
            (_("Credits"), self.credits),
            (_("Head-count"), self.head_count),
            (_("Kind of subject"), self.kind),
            ("", self._about_kind),
            ("", self.rules),
            ("", self._about_rule),
            (_("Cuts"), self.cuts),
            (_("Achievement"), self._levels_row),
            ("", self._about_floor),
            (_("Standard scores"), self.standard),
            ("", self.ranks_standard),
            ("", self.small_class),
        )
        has_typed_ranks = self._subject.source is Source.RANKS
        layout.setRowVisible(self.head_count, has_typed_ranks)
        for control in (self.kind, self._about_kind, self.standard):
            layout.setRowVisible(control, not has_typed_ranks)
        return layout

    def _add_tabs(self) -> None:
        self.tabs.tabBar().setAccessibleName(_("Set up the subject"))
        self._add_tab(column(self._form, STRETCH), _("Grading"))
        if self._subject.source is Source.SCORES:
            self.parts = PartsEditor(self._session.term, self._key, self._subject.parts)
            self.tie_breaks = TieBreakEditor(self.parts, self._subject.tie_breaks)
            self._parts_tab = self._add_tab(column(self.parts), _("Parts"))
            self._add_tab(column(self.tie_breaks), _("Tie-breaks"))
        advice = _(
            "The ticked subjects also get this grading, and these weights and tie-breaks. Their names and credits stay."
        )
        buttons = row(button(_("Tick all"), self.targets.tick_all), STRETCH)
        self._add_tab(column(label(advice, "muted", wrap=True), (self.targets, 1), buttons), _("Copy to"))

    def _add_tab(self, layout: QLayout, title: str) -> int:
        layout.setContentsMargins(0, 12, 0, 0)
        return self.tabs.addTab(holder(layout), title)

    def _start_where_needed(self) -> None:
        if self.parts and self._subject.weighted and self._subject.weight_total != FULL_WEIGHT:
            self.tabs.setCurrentIndex(self._parts_tab)
        else:
            self.name.setFocus()
            self.name.selectAll()

    def _change(self, changes: dict[str, Any]) -> None:
        self._subject = replace(self._subject, **changes)
        self._refresh()

    def _offer_cuts(self) -> None:
        if self._subject.grading is Grading.PASS_FAIL:
            presets = {PASS_FAIL: ""}
        else:
            presets = {ENGLISH: _("English"), KOREAN_HISTORY: _("Korean history")}
        self.cuts.offer(fixed_cuts(self._subject) or ENGLISH, presets)

    def _choose_kind(self, kind: Kind) -> None:
        self._subject = with_kind(self._subject, kind)
        self._offer_cuts()
        self._refresh()

    def _choose_levels(self) -> None:
        self._take(with_levels(self._subject, self.levels.cuts))

    def _take(self, subject: Subject) -> None:
        self._subject = subject
        self._refresh()

    def _edit_school_cuts(self) -> None:
        with shown_in(self.banner):
            SchoolCutsDialog(self, self._with_typed_parts(self._subject), self._take).open()

    def _show_levels(self) -> None:
        subject = self._subject
        has_levels = subject.source is not Source.RANKS and subject.grading not in GRADINGS_WITH_CUTS
        self.levels.offer(subject.levels)
        self._form.setRowVisible(self._levels_row, has_levels)
        self._form.setRowVisible(self._about_floor, has_levels and subject.floor is not None)
        if subject.floor is not None:
            text = _("A raw score under {floor} is {level}.")
            self._about_floor.setText(text.format(floor=number_text(subject.floor), level=BELOW_FLOOR))

    def _with_typed_parts(self, subject: Subject) -> Subject:
        if self.parts is None:
            return subject
        cuts = {part.key: part.cuts for part in subject.parts}
        parts = [replace(part, cuts=cuts.get(part.key, ())) for part in self.parts.parts()]
        check_parts(self._session.term, parts)
        return with_parts(subject, parts)

    def _refresh(self) -> None:
        grading = self._subject.grading
        kind = kind_of(self._subject)
        self.kind.set_value(kind)
        self._about_kind.setText(kind_summary(kind))
        self._show_levels()
        self.rules.show_subjects([self._subject])
        self._about_rule.setText(rule_summary(self._subject.rule))
        by_rank = grading is Grading.RANK
        for control in (self.rules, self._about_rule, self.small_class):
            self._form.setRowVisible(control, by_rank)
        self._form.setRowVisible(self.cuts, kind in (Kind.PASS_FAIL, Kind.FIXED))
        self._form.setRowVisible(self.ranks_standard, by_rank and self.standard.value() is not None)

    def _checked_name(self) -> str:
        """It may be that of a subject which is becoming one of the parts."""
        term = self._session.term
        own = [self._key]
        if self.parts:
            own += absorbed_subjects(term, self._key, self.parts.names())
        name = tidy(self.name.text())
        check_subject_name(term, name, own)
        return name

    def _edited(self) -> Subject:
        subject = replace(
            self._subject,
            name=self._checked_name(),
            credits=checked_credits(number_in(self.credits)),
            head_count=count_in(self.head_count, held=self._subject.head_count),
            cuts=self.cuts.cuts,
            standard_centre=self.standard.value(),
            ranks_standard_scores=self.ranks_standard.isChecked(),
            small_class_dot=self.small_class.isChecked(),
        )
        if self.tie_breaks:
            subject = replace(subject, tie_breaks=tuple(self.tie_breaks.groups))
        return without_unused_settings(self._with_typed_parts(subject))

    def apply(self) -> bool:
        change = change_setup(
            self._session.term, self._key, self._edited(), copy_to=self.targets.ticked(), label=self.windowTitle()
        )
        if change.unlike:
            question = _("These subjects have other parts, and keep their own weights and tie-breaks: {names}")
            if not ask(self, question.format(names=", ".join(change.unlike)), _("Continue")):
                return False
        return self._session.edit(change.edit)

    def _remove(self) -> None:
        if self._session.edit(remove_subject(self._session.term, self._key)):
            self.reject()
