"""Takes what is typed or stepped through the gate, and asks beside the entry box about whatever is in doubt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QPushButton

from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.gate import doubts_about
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.live.namesakes import NamesakeChoices
from gradeapp.views.widgets.controls import Action, Banner
from gradeapp.wording.doubts import doubt_sentences, first_few

# A question asked before one of these changed was about another show.
_SETTING = {"scene", "group", "rehearsal", "final", "holding", "queue_seed"}


@dataclass(frozen=True)
class Proposal:
    edit: ContestEdit
    doubts: Sequence[str] = ()  # besides the gate's
    alternatives: Sequence[Action] = ()  # offered if there is any doubt
    when_done: Callable[[], object] | None = None


# Called again at the confirmation, since a feed may have changed the contest while the question stood.
Proposer = Callable[[], Proposal | None]


class SecondLook(QObject):
    """Doing the same again only asks again: a hurried hand repeats itself."""

    asked = Signal()
    answered = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._go_on: Callable[[], object] | None = None
        self.banner = Banner()
        self.choices = NamesakeChoices()
        session.contest_changed.connect(self._follow)

    def _follow(self, edit: ContestEdit) -> None:
        if edit.show.keys() & _SETTING:
            self.clear()

    def clear(self) -> None:
        self._go_on = None
        self.banner.clear()
        self.choices.offer([])

    def tell(self, text: str, kind: str = "warning") -> None:
        self.clear()
        self.banner.say(text, kind)

    def ask(self, question: str, choices: Sequence[Action], go_on: Action | None = None) -> None:
        self.asked.emit()
        self._go_on = None
        answers: list[Action] = [(_("Cancel"), self.clear)]
        if go_on:
            answers.insert(0, go_on)
            self._go_on = partial(self._answer, go_on[1])
        self.banner.say(question, "warning", self._as_answers(answers))
        for made in self.banner.findChildren(QPushButton):
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.choices.offer(self._as_answers(choices))

    def _as_answers(self, actions: Sequence[Action]) -> list[Action]:
        return [(title, partial(self._answer, act)) for title, act in actions]

    def _answer(self, act: Callable[[], object]) -> None:
        self.clear()
        act()
        self.answered.emit()

    def go_on(self) -> None:
        """As a click on the button that confirms."""
        if self._go_on:
            self._go_on()

    def _sentences(self, proposal: Proposal) -> list[str]:
        contest = self._session.contest
        of_the_gate = doubt_sentences(contest, doubts_about(contest, proposal.edit))
        others = [doubt for doubt in proposal.doubts if doubt not in of_the_gate]
        return first_few(others) + of_the_gate

    def submit(self, propose: Proposer) -> bool:
        """Whether the edit was made at once."""
        if self._session.busy:
            return False
        proposal = propose()
        if proposal is None:
            return False
        sentences = self._sentences(proposal)
        if not sentences:
            return self._apply(proposal, confirmed=False)
        title = _("Announce anyway") if proposal.edit.announces else _("Go ahead anyway")
        confirm = partial(self._confirm, propose, proposal.edit, sentences)
        self.ask(" ".join(sentences), proposal.alternatives, go_on=(title, confirm))
        return False

    def _confirm(self, propose: Proposer, doubted: ContestEdit, sentences: list[str]) -> None:
        proposal = propose()
        if proposal and proposal.edit == doubted and self._sentences(proposal) == sentences:
            self._apply(proposal, confirmed=True)
        else:
            self.tell(_("The contest has changed since that question, so nothing was done. Try again."))

    def _apply(self, proposal: Proposal, *, confirmed: bool) -> bool:
        self.clear()
        if not self._session.edit_contest(proposal.edit, confirmed=confirmed):
            return False
        if proposal.when_done:
            proposal.when_done()
        return True
