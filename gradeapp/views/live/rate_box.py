"""The award rate, for a contest that goes by one."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.awards import parse_rate, rate_text
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.widgets.controls import Banner, field, label, row, set_shown
from gradeapp.views.widgets.dialogs import shown_in


class RateBox(QWidget):
    entered = Signal()

    def __init__(self, session: Session, banner: Banner) -> None:
        super().__init__()
        self._session = session
        self._banner = banner
        self.box = field(_("Award rate"), width=76)
        self.box.editingFinished.connect(self._set_rate)
        self.setLayout(row(label(_("Award rate"), "muted"), self.box))

    def refresh(self) -> None:
        """It shows only where the contest's one rate is what the shown group goes by."""
        contest = self._session.contest
        tiers = contest.common_awards.tiers
        has_own_tiers = contest.groups[contest.shown.group].tiers is not None
        share = tiers[0].share if len(tiers) == 1 and not has_own_tiers else None
        if share is None:
            self.box.setModified(False)  # or hiding the box would enter what is half typed
        elif not self.box.isModified():
            self.box.setText(rate_text(share))
        set_shown(self, share is not None)

    def _set_rate(self) -> None:
        if not self.box.isModified():
            return
        with shown_in(self._banner):
            awards = self._session.contest.common_awards.with_share(parse_rate(self.box.text()))
            self.box.setModified(False)
            self._banner.clear()
            if awards != self._session.contest.common_awards:
                self._session.edit_contest(contest_edits.set_awards(awards))
            self.refresh()
            if self.box.hasFocus():
                self.entered.emit()
