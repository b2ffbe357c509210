"""Everything about one subject. Someone with a single column of scores never needs to come here."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QListWidget, QListWidgetItem, QTabWidget, QWidget

from gradeapp.engine.grades.edits import check_subject_name, remove_subject, replace_subjects
from gradeapp.engine.grades.outcome import fixed_cuts
from gradeapp.engine.grades.scales import ENGLISH, FIVE_LEVELS, KOREAN_HISTORY, PASS_FAIL, THREE_LEVELS, Cuts
from gradeapp.engine.grades.setups import check_parts, copy_setup
from gradeapp.engine.grades.subject import Grading, Source, Subject
from gradeapp.engine.identity import tidy
from gradeapp.engine.numbers import number_text
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.subject.grade_lists import CutsDialog
from gradeapp.views.subject.parts_editor import PartsEditor, TieBreakEditor
from gradeapp.views.subject.rule_bar import RuleBar
from gradeapp.views.widgets.controls import STRETCH, Choice, button, check_box, column, field, form, holder, label, row
from gradeapp.views.widgets.dialogs import Dialog, ask, count_in, number_in
from gradeapp.wording.rules import grading_name, rule_summary


class CutsChoice(Choice[Cuts | None]):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.cuts = FIVE_LEVELS
        self._presets: dict[Cuts, str] = {}
        self.chosen.connect(self._choose)

    def offer(self, cuts: Cuts, presets: dict[Cuts, str] | None = None) -> None:
        self.cuts, self._presets = cuts, presets or self._presets
        named = (
            (self._presets.get(each, ""), str(each).replace(",", ", "), each)
            for each in dict.fromkeys([*self._presets, cuts])
        )
        self.set_options(
            [*((f"{name}: {text}" if name else text, each) for name, text, each in named), (_("Your own…"), None)]
        )
        self.set_value(cuts)

    def _choose(self, cuts: Cuts | None) -> None:
        self.offer(cuts or self.cuts)
        if cuts is None:
            CutsDialog(self, self.cuts, self.offer).open()


class SubjectDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, key: int, new: Subject | None = None) -> None:
        super().__init__(parent, _("Add subject") if new else _("Set up the subject"))
        self._session, self._key = session, key
        self._subject = subject = new or session.term.subjects[key]
        self.name, self.credits = (
            field(_("Subject name"), subject.name),
            field(_("Credits"), number_text(subject.credits), width=90),
        )
        self.head_count = field(_("Head-count"), str(subject.head_count or ""), width=90)
        self.grading = Choice(_("Grading"), [(grading_name(grading), grading) for grading in Grading])
        self.grading.set_value(subject.grading)
        self.rules, self._about_rule = RuleBar(session.term), label(kind="muted", wrap=True)
        self.cuts, self.levels = CutsChoice(_("Cuts")), CutsChoice(_("Achievement"))
        self.levels.offer(subject.levels, {FIVE_LEVELS: "", THREE_LEVELS: ""})
        self.standard = Choice(_("Standard scores"), [(_("Not shown"), None), ("100 + 20z", 100), ("50 + 10z", 50)])
        self.standard.set_value(subject.standard_centre)
        self.ranks_standard = check_box(
            _("Rank by the standard score, as the Suneung does"), subject.ranks_standard_scores
        )
        self.common = check_box(_("Common subject: flag raw scores under 40"), subject.common)
        self.small_class = check_box(
            _("Print · for a small class (13 or fewer; 5 with 5 grades)"), subject.small_class_dot
        )
        self.parts = PartsEditor(session.term, key, subject.parts) if subject.source is Source.SCORES else None
        self.tie_breaks = TieBreakEditor(self.parts, subject.tie_breaks) if self.parts else None
        self.targets = QListWidget()
        self.tabs = QTabWidget()
        self._lay_out()
        remove = [] if new else [button(_("Remove the subject"), self._remove)]
        self.set_body(column(self.tabs), None, *remove)
        self.grading.chosen.connect(self._refresh)
        self.standard.chosen.connect(self._refresh)
        self.rules.chosen.connect(self._change)
        self._offer_cuts()
        self._refresh()
        self.fit(620, 380 if subject.source is Source.RANKS else 540)
        if self.parts and subject.weighted and subject.weight_total != 100:
            self.tabs.setCurrentIndex(1)
        else:
            self.name.setFocus()
            self.name.selectAll()

    def _add_tab(self, layout: QLayout, title: str) -> None:
        layout.setContentsMargins(0, 12, 0, 0)
        self.tabs.addTab(holder(layout), title)

    def _lay_out(self) -> None:
        typed = self._subject.source is Source.RANKS
        self._form = form(
            (_("Subject name"), self.name),
            (_("Credits"), self.credits),
            (_("Head-count"), self.head_count),
            (_("Grading"), self.grading),
            ("", self.rules),
            ("", self._about_rule),
            (_("Cuts"), self.cuts),
            (_("Achievement"), self.levels),
            (_("Standard scores"), self.standard),
            *(("", box) for box in (self.ranks_standard, self.common, self.small_class)),
        )
        self._form.setRowVisible(self.head_count, typed)
        for control in (self.grading, self.levels, self.standard, self.common):
            self._form.setRowVisible(control, not typed)
        self.tabs.tabBar().setAccessibleName(_("Set up the subject"))
        self._add_tab(column(self._form, STRETCH), _("Grading"))
        if self.parts and self.tie_breaks:
            self._add_tab(column(self.parts), _("Parts"))
            self._add_tab(column(self.tie_breaks), _("Tie-breaks"))
        self.targets.setAccessibleName(_("Copy to"))
        self._others = [key for key in self._session.term.subjects if key != self._key]
        for key in self._others:
            QListWidgetItem(self._session.term.subjects[key].name, self.targets).setCheckState(Qt.CheckState.Unchecked)
        advice = _(
            "The ticked subjects also get this grading, and these weights and tie-breaks. Their names and credits stay."
        )
        all_ = row(button(_("Tick all"), self._tick_all), STRETCH)
        self._add_tab(column(label(advice, "muted", wrap=True), (self.targets, 1), all_), _("Copy to"))

    def _tick_all(self) -> None:
        for at in range(self.targets.count()):
            self.targets.item(at).setCheckState(Qt.CheckState.Checked)

    def _change(self, changes: dict[str, Any]) -> None:
        self._subject = replace(self._subject, **changes)
        self._refresh()

    def _offer_cuts(self) -> None:
        fixed = {ENGLISH: _("English"), KOREAN_HISTORY: _("Korean history")}
        presets = {PASS_FAIL: ""} if self._subject.grading is Grading.PASS_FAIL else fixed
        self.cuts.offer(fixed_cuts(self._subject) or ENGLISH, presets)

    def _refresh(self) -> None:
        grading = self.grading.value()
        if grading is not self._subject.grading:
            self._subject = replace(self._subject, grading=grading, cuts=None)
            self._offer_cuts()
        self.rules.show_subjects([self._subject])
        self._about_rule.setText(rule_summary(self._subject.rule))
        for control in (self.rules, self._about_rule, self.small_class):
            self._form.setRowVisible(control, grading is Grading.RANK)
        self._form.setRowVisible(self.cuts, grading in (Grading.PASS_FAIL, Grading.FIXED))
        self._form.setRowVisible(self.ranks_standard, grading is Grading.RANK and self.standard.value() is not None)

    def _edited(self) -> Subject:
        term, name, credits = self._session.term, tidy(self.name.text()), number_in(self.credits)
        check_subject_name(term, name, [self._key, *self._absorbed()])
        if credits is None or credits < 0:
            raise InputError(_("Credits must be 0 or more."))
        grading, centre = self.grading.value(), self.standard.value()
        subject = replace(
            self._subject,
            name=name,
            credits=credits,
            head_count=count_in(self.head_count),
            levels=self.levels.cuts,
            cuts=self.cuts.cuts if grading in (Grading.PASS_FAIL, Grading.FIXED) else None,
            standard_centre=centre,
            ranks_standard_scores=self.ranks_standard.isChecked() and centre is not None and grading is Grading.RANK,
            common=self.common.isChecked(),
            small_class_dot=self.small_class.isChecked(),
        )
        if self.parts and self.tie_breaks:
            subject = replace(subject, parts=self.parts.parts(), tie_breaks=tuple(self.tie_breaks.groups))
            check_parts(term, subject.parts)
        return subject

    def _absorbed(self) -> list[int]:
        """The subjects whose only column has become one of this subject's parts."""
        own, subjects = self.parts.names() if self.parts else {}, self._session.term.subjects
        return [key for key in self._others if any(part.key in own for part in subjects[key].parts)]

    def apply(self) -> bool:
        term, subject, absorbed = self._session.term, self._edited(), self._absorbed()
        ticked = [
            key for at, key in enumerate(self._others) if self.targets.item(at).checkState() == Qt.CheckState.Checked
        ]
        copies, unlike = copy_setup(term, subject, [key for key in ticked if key not in absorbed])
        question = _("These subjects have other parts, and keep their own weights and tie-breaks: {names}")
        if unlike and not ask(self, question.format(names=", ".join(unlike)), _("Continue")):
            return False
        changes = {**copies, **dict.fromkeys(absorbed), self._key: subject}
        return self._session.edit(replace_subjects(term, changes, self.windowTitle()))

    def _remove(self) -> None:
        if self._session.edit(remove_subject(self._session.term, self._key)):
            self.reject()
