"""The switches that change the whole show: starting again, a rehearsal, and Final."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.rehearsal import end_rehearsal, loaded_in_rehearsal, start_rehearsal
from gradeapp.engine.contest.show import Rehearsal
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.live.announcer import Announcer
from gradeapp.views.widgets.controls import Action, Banner, button, menu_button, row
from gradeapp.views.widgets.dialogs import ask
from gradeapp.wording.ceremony import left_unsaid
from gradeapp.wording.contests import rehearsal_notice


def switch(text: str, toggle: Callable[[], object], then: Callable[[], object]) -> QPushButton:
    """`then` must make it show what the document holds, as the change may have been refused."""

    def act() -> None:
        toggle()
        then()

    made = button(text, act)
    made.setCheckable(True)
    return made


class ShowSwitches(QWidget):
    used = Signal()

    def __init__(self, session: Session, announcer: Announcer) -> None:
        super().__init__()
        self._session = session
        self._announcer = announcer
        self.notice = Banner()  # the console gives it a place
        self.rehearse = switch(_("Rehearsal"), self._toggle_rehearsal, self.used.emit)
        self.final = switch(_("Final"), self._toggle_final, self.used.emit)
        self.setLayout(row(menu_button(_("Start again"), self._restarts), self.rehearse, self.final))

    def refresh(self) -> None:
        show = self._session.contest.show
        self.final.setChecked(show.final)
        self.rehearse.setChecked(bool(show.rehearsal))
        actions: list[Action] = [(_("End the rehearsal"), self.rehearse.click)]
        if show.rehearsal == Rehearsal.MADE_UP and self._session.contest.before_rehearsal:
            actions.insert(0, (_("Use the real names…"), self._rehearse_for_real))
        self.notice.say(rehearsal_notice(show), "warning", actions)

    def _toggle_final(self) -> None:
        self._announcer.play(False)
        contest = self._session.contest
        missing = "" if contest.show.final else left_unsaid(contest)
        if missing and len(contest.groups) > 1:
            missing += "\n\n" + _("This makes every group final, not only the one on air.")
        if not missing or ask(self, missing, _("Make the cutoffs final")):
            self._session.set_show(final=not contest.show.final)

    def _toggle_rehearsal(self) -> None:
        self._announcer.play(False)
        if self._session.contest.show.rehearsal:
            self._end_rehearsal()
        else:
            self._session.switch_rehearsal(start_rehearsal(self._session.contest))

    def _end_rehearsal(self) -> bool:
        contest = self._session.contest
        question = _(
            "A list was loaded during this rehearsal, and ending it throws that list away. "
            "If it is the real one, load it again afterwards."
        )
        if loaded_in_rehearsal(contest) and not ask(self, question, _("End the rehearsal")):
            return False
        return self._session.switch_rehearsal(end_rehearsal(contest))

    def _rehearse_for_real(self) -> None:
        self._announcer.play(False)
        question = _("Whoever watches the rehearsal, in the hall or on the stream, will see the real results.")
        if ask(self, question, _("Rehearse with the real names")) and self._end_rehearsal():
            self._session.switch_rehearsal(start_rehearsal(self._session.contest, Rehearsal.REAL))
        self.used.emit()

    def _restarts(self) -> list[Action | None]:
        self._announcer.play(False)
        rewind = _("Take every score off the air")
        rewinding = _("Those from a list go back to the queue, and contestants who were typed in are removed.")
        clear = _("Remove all contestants")
        clearing = _("Every name and score is removed. The awards, the groups and the look are kept.")
        return [
            (rewind + "…", partial(self._restart, rewinding, rewind, contest_edits.rewind)),
            (clear + "…", partial(self._restart, clearing, clear, contest_edits.clear)),
        ]

    def _restart(self, question: str, confirm: str, edit: Callable[[Contest], ContestEdit]) -> None:
        if ask(self, question, confirm):
            self._session.edit_contest(edit(self._session.contest), confirmed=True)
        self.used.emit()
