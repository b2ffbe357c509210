"""The console during a ceremony: what is on air, what comes next, and how each award is called."""

from functools import partial
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QFrame, QListWidget, QScrollArea, QWidget

from gradeapp.engine.contest.ceremony import as_it_stands, ceremony_results, cues_to_come, given_cues, winners_to_call
from gradeapp.i18n import _, ngettext
from gradeapp.models.session import Session
from gradeapp.views.live.announcer import Announcer
from gradeapp.views.live.monitor import Monitor
from gradeapp.views.live.pace import PaceChoice
from gradeapp.views.widgets.controls import STRETCH, Choice, ElidedLabel, button, column, holder, label, row
from gradeapp.views.widgets.dialogs import ask
from gradeapp.wording.ceremony import cue_text
from gradeapp.wording.contests import tier_label

_CUES_LISTED = 300


class AwardPaging(QScrollArea):
    """For each award, whether its winners are called singly or a page at a time."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.choices: dict[str, Choice[bool]] = {}
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def refresh(self) -> None:
        contest = self._session.contest
        groups = ceremony_results(contest)
        titles: dict[str, str] = {}
        for results in groups:
            titles |= {winners.name: winners.name for winners in results.in_ceremony_order() if winners.is_prize}
        for results in groups:  # those that nobody has too: in a rehearsal that is mere chance
            titles |= {count.name: tier_label(count.name) for count in reversed(results.counts)}
        if list(titles) != list(self.choices):
            self._lay_out(titles)
        for name, choice in self.choices.items():
            choice.set_value(name in contest.show.paged_awards)

    def _lay_out(self, titles: dict[str, str]) -> None:
        self.choices = {}
        rows = []
        for name, title in titles.items():
            choice = Choice(title, [(_("Singly"), False), (_("A page at a time"), True)])
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            choice.chosen.connect(partial(self._set_paged, name))
            caption = ElidedLabel()
            caption.setText(title)
            self.choices[name] = choice
            rows.append(row((caption, 1), choice))
        self.setWidget(holder(column(*rows, STRETCH, spacing=6)))

    def _set_paged(self, name: str, is_paged: bool) -> None:
        paged = [other for other in self._session.contest.show.paged_awards if other != name]
        if is_paged:
            paged.append(name)
        self._session.set_show(paged_awards=paged)
        self.refresh()


class CeremonyPanel(QWidget):
    def __init__(self, session: Session, announcer: Announcer, monitor: Monitor) -> None:
        super().__init__()
        self._session = session
        self._announcer = announcer
        self.now = ElidedLabel(1.15)
        self.monitor = monitor
        self.next = ElidedLabel(1.4)
        self.back = button(_("Back"), announcer.take_back)
        self.step = button(_("Next"), announcer.step, "primary")
        self.play = button(_("Play"), lambda: announcer.play(not announcer.timer.isActive()))
        self.remaining = ElidedLabel(1.05)
        self.cues = QListWidget()
        self.paging = AwardPaging(session)
        self.restart = button(_("Start the ceremony again…"), self._restart)
        announcer.playing_changed.connect(self._show_playing)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # it has the keys while the entry box is away
        self._lay_out()

    def _lay_out(self) -> None:
        self.cues.setAccessibleName(_("Cues to come"))
        self.cues.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.cues.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.cues.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.cues.setUniformItemSizes(True)
        now = row(label(_("On air now"), "muted"), (self.now, 1))
        on_air = holder(column(now, (self.monitor, 1), margin=10, spacing=6), "card")
        upcoming = holder(column(label(_("Next, seen only here"), "muted"), self.next, spacing=0, margin=8), "info")
        keys = row((self.back, 1), (self.step, 2), (self.play, 1), PaceChoice(self._announcer))
        self.banner_place = column()
        running = column((on_air, 1), upcoming, self.banner_place, keys, spacing=10)
        to_come = column(self.remaining, (self.cues, 1))
        calling = holder(column(label(_("Call the winners"), size=1.05), (self.paging, 1), self.restart))
        calling.setFixedWidth(290)
        self.setLayout(row((running, 10), (to_come, 6), calling, spacing=14))

    def _show_playing(self, playing: bool) -> None:
        self.play.setText(_("Pause") if playing else _("Play"))

    def refresh(self) -> None:
        contest = self._session.contest
        given = given_cues(contest)
        to_come = [cue_text(contest, cue) for cue in islice(cues_to_come(contest), _CUES_LISTED + 1)]
        if len(to_come) > _CUES_LISTED:
            to_come[-1] = "…"
        if contest.show.holding:
            self.now.setText(_("Holding screen"))
        elif given:
            self.now.setText(cue_text(contest, as_it_stands(contest, given[-1])))
        else:
            self.now.setText(_("Awards ceremony"))
        self.next.setText(to_come[0] if to_come else _("The ceremony is over."))
        self.cues.clear()
        self.cues.addItems(to_come)
        count = len(winners_to_call(contest))
        remaining = ngettext("{count:,} winner to call", "{count:,} winners to call", count)
        self.remaining.setText(remaining.format(count=count))
        for going_back in (self.back, self.restart):
            going_back.setEnabled(bool(given))
        for going_on in (self.step, self.play):
            going_on.setEnabled(bool(to_come))
        self.paging.refresh()

    def _restart(self) -> None:
        self._announcer.play(False)
        question = _("The ceremony goes back to its title, and every winner is called again.")
        if ask(self, question, _("Start the ceremony again")):
            self._session.set_show(ceremony=[])
