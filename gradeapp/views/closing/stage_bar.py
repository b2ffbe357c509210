"""The strip that says that a term is closed or reopened, and what can be done about it."""

from functools import partial

from PySide6.QtWidgets import QApplication

from gradeapp.engine.grades.closing import ClosedTermError
from gradeapp.engine.grades.stages import Stage
from gradeapp.i18n import _
from gradeapp.models.reasons import Reason
from gradeapp.models.session import Session
from gradeapp.views.widgets.controls import Action, Banner
from gradeapp.views.widgets.dialogs import banner_in_front


class StageBar(Banner):
    """Hidden for a term that has never been closed."""

    def follow(self, session: Session) -> None:
        self._session = session
        session.reasons.ask = self._ask_reason
        session.refused.connect(self._show_refusal)

    def show_stage(self) -> None:
        stage = self._session.term.stage
        changes: Action = (_("Changes and printed cards…"), self.show_changes)
        if stage is Stage.CLOSED:
            text = _("This term is closed. It can be printed and exported, but not changed.")
            self.say(text, "info", [changes, (_("Reopen the term"), self.reopen_term)])
        elif stage is Stage.REOPENED:
            self._show_reopened([changes, (_("Close the term"), self.close_term)])
        else:
            self.clear()

    def _show_reopened(self, actions: list[Action]) -> None:
        reason = self._session.reasons.last
        if reason.is_kept:
            text = _("Reopened. Changes are logged with the reason: {reason}").format(reason=reason.text)
            self.say(text, "info", [(_("Ask for a reason again"), self._stop_keeping_reason), *actions])
        else:
            self.say(_("Reopened. Each change is logged with a reason."), "info", actions)

    def _stop_keeping_reason(self) -> None:
        self._session.reasons.end_correction()
        self.show_stage()

    def _show_refusal(self, refusal: ClosedTermError) -> None:
        """In the dialog that asked for the change, if one did: this strip is out of reach behind it."""
        banner = banner_in_front(self)
        banner.say(str(refusal), "warning", [(_("Reopen the term"), partial(self._reopen_from, banner, refusal.term))])

    def _reopen_from(self, banner: Banner, term: int) -> None:
        banner.clear()
        self._session.set_stage(term, Stage.REOPENED)
        self.show_stage()

    def reopen_term(self) -> None:
        self._session.set_stage(self._session.term.key, Stage.REOPENED)

    def close_term(self) -> None:
        from gradeapp.views.closing.questions import agrees_to_close

        if agrees_to_close(self.window(), self._session.term):
            self._session.set_stage(self._session.term.key, Stage.CLOSED)

    def show_changes(self) -> None:
        from gradeapp.views.closing.log import open_changes

        open_changes(self.window(), self._session)

    def _ask_reason(self, offered: Reason) -> Reason | None:
        from gradeapp.views.closing.questions import ask_reason

        return ask_reason(QApplication.activeModalWidget() or self.window(), offered)
