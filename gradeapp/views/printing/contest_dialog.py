"""The print dialog for a contest: the results sheet, the presenter's script and certificates."""

from dataclasses import replace
from enum import Enum, auto
from typing import Any

from PySide6.QtWidgets import QWidget

from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.identity import tidy
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.reports.contest.certificates import Batch, batches, certificate_cautions, certificates
from gradeapp.reports.contest.outcome import Outcome, dotted, outcome_of
from gradeapp.reports.contest.results_sheet import results_sheets
from gradeapp.reports.contest.script import scripts
from gradeapp.reports.pages.blocks import Paper, Text
from gradeapp.reports.pages.kind import Papers
from gradeapp.views.printing.certificate_form import CertificateForm
from gradeapp.views.printing.paper_dialog import PaperDialog
from gradeapp.views.widgets.controls import Choice, column, field, form, holder
from gradeapp.wording.dates import today_text


class ContestPaper(Enum):
    RESULTS = auto()
    SCRIPT = auto()
    CERTIFICATES = auto()


def _nothing_to_print() -> str:
    return _("Nobody has a score yet.")


def _empty_paper() -> Paper:
    return Paper("", [Text(_nothing_to_print())])


def _cautions(outcome: Outcome) -> list[str]:
    cautions = [outcome.rehearsal_warning]
    if outcome.show.feed and not outcome.show.final:
        cautions.append(_("A feed is connected, so these results may still change."))
    unscored = sum(placing.score is None and not placing.is_disqualified for placing in outcome.placings)
    if unscored:
        cautions.append(_("Without a score, and so without an award: {count:,}").format(count=unscored))
    return cautions


class ContestPrintDialog(PaperDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        show = session.contest.show
        super().__init__(parent, show.paper)
        self._session = session
        self._whole = outcome_of(session.contest)
        kinds = [
            (_("Results sheet"), ContestPaper.RESULTS),
            (_("Presenter’s script"), ContestPaper.SCRIPT),
            (_("Certificates"), ContestPaper.CERTIFICATES),
        ]
        self.kind = Choice(_("Print"), kinds)
        self.group = Choice[int | None](_("Group"))
        self.scope = Choice[Batch](_("For"))
        for choice in (self.group, self.scope):
            choice.setSizeAdjustPolicy(choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.title = field(_("Title"), show.title)
        self.date = field(_("Date"), show.date, hint=today_text())
        self.certificate = CertificateForm(show, self.banner)
        controls: list[QWidget] = [self.kind, self.group, self.scope, self.paper, self.title, self.date]
        controls += self.certificate.fields
        self._form = form(*((control.accessibleName(), control) for control in controls))
        self._lay_out(holder(column(self._form, self.certificate)))

        self.kind.chosen.connect(self._show_kind)
        self.group.chosen.connect(self._show_kind)
        self.scope.chosen.connect(self._show_kind)
        self.title.editingFinished.connect(self._keep_settings)
        self.date.editingFinished.connect(self._keep_settings)
        self.certificate.changed.connect(self._refresh)
        self.certificate.finished.connect(self._keep_settings)
        session.contest_changed.connect(self._follow_scores)
        self._offer_groups()
        self._show_kind()

    @property
    def _is_on_certificates(self) -> bool:
        return self.kind.value() is ContestPaper.CERTIFICATES

    def _values(self) -> dict[str, Any]:
        """By the fields of `Show`."""
        own = {"title": tidy(self.title.text()), "date": tidy(self.date.text()), "paper": self.paper.value()}
        return own | self.certificate.values()

    def _outcome(self) -> Outcome:
        groups = [group for group in self._whole.groups if self.group.value() in (None, group.results.key)]
        return Outcome(show=replace(self._session.contest.show, **self._values()), groups=groups)

    def _offer_groups(self) -> None:
        groups = [(group.name, group.results.key) for group in self._whole.groups]
        _offer(self.group, [(_("All groups"), None), *groups])
        self._form.setRowVisible(self.group, len(groups) > 1)

    def _offer_batches(self) -> None:
        found = batches(self._outcome()) or [Batch(_("Everyone who took part"), [])]
        _offer(self.scope, [(batch.label, batch) for batch in found])
        self.certificate.show_wording_for(taking_part=self.scope.value().is_for_taking_part)

    def _show_kind(self) -> None:
        for control in (self.scope, *self.certificate.fields):
            self._form.setRowVisible(control, self._is_on_certificates)
        self.certificate.setVisible(self._is_on_certificates)
        self._offer_batches()
        self._show_papers()

    def _follow_scores(self, edit: ContestEdit) -> None:
        """A feed goes on behind the dialog."""
        if edit.events or edit.entrants:
            self._whole = outcome_of(self._session.contest)
            self._offer_groups()
            self._offer_batches()
            self._refresh()

    def _make_papers(self) -> Papers:
        outcome = self._outcome()
        cautions = _cautions(outcome)
        if self._is_on_certificates:
            papers = certificates(outcome, self.scope.value())
            cautions += certificate_cautions(outcome, self.scope.value())
        elif self.kind.value() is ContestPaper.SCRIPT:
            papers = scripts(outcome)
        else:
            papers = results_sheets(outcome)
        self.cautions.say("\n".join(filter(None, cautions)), "warning")
        return papers or [_empty_paper]

    def _name_of_all(self) -> str:
        return dotted(self.kind.currentText(), tidy(self.title.text()))

    def _check_papers(self) -> None:
        self.banner.clear()
        if self.papers == [_empty_paper]:
            raise InputError(_nothing_to_print())
        if self._is_on_certificates and self.certificate.fault.text():
            self.certificate.wording.setFocus()
            raise InputError(f"{_('Wording')}: {self.certificate.fault.text()}")

    def _keep_settings(self) -> None:
        show = self._session.contest.show
        changed = {name: value for name, value in self._values().items() if value != getattr(show, name)}
        if changed:
            self._session.edit_contest(ContestEdit(_("Page settings"), show=changed))
            self._refresh()


def _offer(choice: Choice[Any], options: list[tuple[str, Any]]) -> None:
    """What was chosen stays so, if it is still there."""
    text = choice.currentText()
    at = choice.currentIndex()
    choice.set_options(options)
    if choice.itemText(at) != text:  # namesakes have the same text, so its place comes first
        at = choice.findText(text)
    choice.setCurrentIndex(max(at, 0))
