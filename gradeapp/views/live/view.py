"""The Live view: the operator's console."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QHideEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QComboBox, QPushButton

from gradeapp.broadcast.feeds.feed import FeedAnswer, FeedQuestion
from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.awards import parse_rate, rate_text
from gradeapp.engine.contest.rehearsal import end_rehearsal, start_rehearsal
from gradeapp.i18n import _
from gradeapp.models.contest.show_control import ShowControl
from gradeapp.models.session import Session
from gradeapp.views.contest.results_window import ResultsWindow
from gradeapp.views.contest.rules_dialog import AwardsDialog
from gradeapp.views.live.announcer import Announcer
from gradeapp.views.live.audience import AudienceWindow
from gradeapp.views.live.chart import HistoryChart
from gradeapp.views.live.contest_dialog import ContestDialog
from gradeapp.views.live.cutoff_cards import CutoffCards
from gradeapp.views.live.feed_dialog import FeedDialog
from gradeapp.views.live.lists import AnnouncedPanel, QueuePanel
from gradeapp.views.live.overlay_bar import OverlayBar
from gradeapp.views.widgets.controls import (
    STRETCH,
    Action,
    Banner,
    Choice,
    button,
    column,
    field,
    holder,
    label,
    menu_button,
    row,
)
from gradeapp.views.widgets.dialogs import ask, shown_in
from gradeapp.views.widgets.view import View, invitation
from gradeapp.wording.contests import field_size_warning, group_label, never_announced


class LiveView(View):
    def __init__(self, session: Session, control: ShowControl) -> None:
        super().__init__(session)
        self._control = control
        self.rate = field(_("Award rate"), width=76)
        self.group: Choice[int] = Choice(_("Group"))
        self.banner = Banner()
        self.trouble = Banner()
        self.question = Banner()
        self.announcer = Announcer(session)
        self.cards = CutoffCards()
        self.chart = HistoryChart(session.contest)
        self.announced = AnnouncedPanel(session)
        self.queue = QueuePanel(session, self.announcer)
        self.overlay = OverlayBar(session, control, self.banner)
        self.audience = AudienceWindow(session, self)
        self.results: ResultsWindow | None = None  # while it is open
        self._results_button = button(_("Results…"), self.show_results)
        self.feed_status = label(kind="muted")
        self.pause_feed = self._switch(
            _("Pause the feed"), lambda: session.set_show(feed_paused=not session.contest.show.feed_paused)
        )
        self.hold = self._switch(_("Holding screen"), session.toggle_holding)
        self.rehearse = self._switch(_("Rehearsal"), self._toggle_rehearsal)
        self.final = self._switch(_("Final"), self._toggle_final)
        self._lay_out()
        # A click must leave the keys with the entry box, or the next Space would switch the overlay off.
        for widget in (*self.findChildren(QAbstractButton), *self.findChildren(QComboBox)):
            widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.rate.editingFinished.connect(self._set_rate)
        self.group.chosen.connect(self._show_group)
        self.announcer.list_pasted.connect(self.paste_wanted)
        self.audience.key_pressed.connect(self.announcer.take_key)
        self.audience.changed.connect(self._show_trouble)
        for table in (self.announced.table, self.queue.table):
            table.rejected.connect(self.banner.complain)
        QShortcut(QKeySequence("Ctrl+B"), self, self.hold.click)
        QShortcut(QKeySequence("Ctrl+Return"), self, self.queue.play.click)
        QShortcut(QKeySequence("F5"), self, self._show_audience)
        session.contest_changed.connect(self._refresh)
        control.status_changed.connect(self._show_trouble)
        self._refresh()

    def _switch(self, text: str, toggle: Callable[[], object]) -> QPushButton:
        def act() -> None:
            toggle()
            self._refresh()  # it shows what the document holds, even if the change was refused
            self.take_focus()

        made = button(text, act)
        made.setCheckable(True)
        return made

    def _lay_out(self) -> None:
        session = self.session
        self._rate_row = holder(row(label(_("Award rate"), "muted"), self.rate))
        top = row(
            self._rate_row,
            button(_("Awards…"), self._set_rules),
            button(_("Contest…"), lambda: ContestDialog(self, session).open()),
            button(_("Load a list…"), self.import_wanted.emit),
            self._results_button,
            button(_("Feed…"), lambda: FeedDialog(self, session).open()),
            self.pause_feed,
            self.feed_status,
            STRETCH,
            menu_button(_("Start again"), self._restarts),
            self.rehearse,
            self.final,
        )
        ways = row(
            STRETCH,
            button(_("Load a list…"), self.import_wanted.emit),
            button(_("Try a sample"), self.sample_wanted.emit),
            STRETCH,
        )
        text = _("Set the award rate, type a score and press Enter. Or load a list, and step through it with Space.")
        self._empty = holder(invitation(_("Show the cutoff live"), text, [ways]))
        history = holder(column(label(_("Cutoff over time"), "muted"), (self.chart, 1), margin=10, spacing=2), "card")
        self._group_row = holder(row(label(_("Group on air"), "muted"), (self.group, 1)))
        stage = column(self._group_row, self.cards, self.announcer, (history, 1), spacing=10)
        stage.addStretch(0)  # takes the room while the chart is away
        self.announcer.namesakes.offered.connect(history.setHidden)  # a small screen has no room for both
        self.queue.setFixedWidth(256)
        middle = row((stage, 10), (self.announced, 7), self.queue, (self._empty, 8), spacing=14)
        bottom = row(menu_button(_("Audience window"), self._displays), self.hold, (self.overlay, 1), spacing=10)
        self.setLayout(
            column(top, self.banner, self.question, self.trouble, (middle, 1), bottom, spacing=10, margin=12)
        )

    def _refresh(self) -> None:
        contest = self.session.contest
        show = contest.show
        self._show_rate()
        self.group.set_options((group_label(contest, key), key) for key in contest.groups)
        self.group.set_value(contest.shown.group)
        self._group_row.setVisible(len(contest.groups) > 1)
        self.hold.setChecked(show.holding)
        self.final.setChecked(show.final)
        self.pause_feed.setChecked(show.feed_paused)
        self.rehearse.setChecked(bool(show.rehearsal))
        self.pause_feed.setVisible(bool(show.feed))
        self._results_button.setVisible(bool(contest.entrants))
        self._empty.setVisible(contest.is_empty)
        self.announced.setVisible(not contest.is_empty)
        self.queue.setVisible(bool(contest.count_to_come))
        self.cards.show_contest(contest)
        for part in (self.announced, self.queue, self.overlay):
            part.refresh()
        self.chart.update()
        self._show_trouble()

    def _show_rate(self) -> None:
        """Only where the contest's one rate is what the shown group goes by."""
        contest = self.session.contest
        tiers = contest.common_awards.tiers
        has_own_tiers = contest.groups[contest.shown.group].tiers is not None
        share = tiers[0].share if len(tiers) == 1 and not has_own_tiers else None
        if share is None:
            self.rate.setModified(False)  # or hiding the box would enter what is half typed
        elif not self.rate.isModified():
            self.rate.setText(rate_text(share))
        self._rate_row.setVisible(share is not None)

    def _show_group(self, group: int) -> None:
        self.announcer.play(False)
        self.session.set_show(group=group)
        self._refresh()  # it shows what the document holds, even if the change was refused
        self.take_focus()

    def show_results(self) -> None:
        if self.results is None:
            self.results = ResultsWindow(self, self.session)
            self.results.awards_wanted.connect(self._set_rules)
            self.results.print_wanted.connect(self.print_wanted)
            self.results.export_wanted.connect(self.export_wanted)
            self.results.finished.connect(self._forget_results)
        self.results.show()
        self.results.raise_()
        self.results.activateWindow()

    def _set_rules(self) -> None:
        AwardsDialog(self.results or self, self.session).open()

    def repeat(self, text: str, kind: str) -> None:
        if self.results is not None:
            self.results.banner.say(text, kind, closable=True)

    def _forget_results(self) -> None:
        self.results = None

    def _close_results(self) -> None:
        if self.results is not None:
            self.results.reject()

    def hideEvent(self, event: QHideEvent) -> None:
        """The results go with the console, because Print and Export mean the view that is in front."""
        if not event.spontaneous():
            self._close_results()
        super().hideEvent(event)

    def _show_trouble(self) -> None:
        contest = self.session.contest
        missing = never_announced(contest) if contest.show.final else field_size_warning(contest)
        self.trouble.say(" ".join(filter(None, (self._control.trouble, self.audience.trouble, missing))), "warning")
        self.feed_status.setText(self._control.feed_status())
        self._show_question()

    def _show_question(self) -> None:
        question = self._control.feed_question
        if question is None:
            self.question.clear()
            return
        answers = [(answer.text, partial(self._answer, question, answer)) for answer in question.answers]
        held = _("Nothing new from the file goes on air until you answer.")
        self.question.say(f"{question.text} {held}", "warning", answers)

    def _answer(self, question: FeedQuestion, answer: FeedAnswer) -> None:
        self._control.answer_feed(question, answer)
        self.take_focus()

    def _set_rate(self) -> None:
        if self.rate.isModified():
            with shown_in(self.banner):
                awards = self.session.contest.common_awards.with_share(parse_rate(self.rate.text()))
                self.rate.setModified(False)
                self.banner.clear()
                if awards != self.session.contest.common_awards:
                    self.session.edit_contest(contest_edits.set_awards(awards))
                self._refresh()
                if self.rate.hasFocus():
                    self.take_focus()

    def _toggle_final(self) -> None:
        contest = self.session.contest
        missing = "" if contest.show.final else never_announced(contest)
        if not missing or ask(self, missing, _("Make the cutoffs final")):
            self.announcer.play(False)
            self.session.set_show(final=not contest.show.final)

    def _toggle_rehearsal(self) -> None:
        contest = self.session.contest
        self.announcer.play(False)
        if contest.show.rehearsal:
            self.session.switch_rehearsal(end_rehearsal(contest))
        else:
            self.session.switch_rehearsal(start_rehearsal(contest))

    def _restarts(self) -> list[Action | None]:
        session = self.session
        contest = self.session.contest
        self.announcer.play(False)
        return [
            (_("Take every score off the air"), lambda: session.edit_contest(contest_edits.rewind(contest))),
            (_("Remove all contestants"), lambda: session.edit_contest(contest_edits.clear(contest))),
        ]

    def _displays(self) -> list[Action | None]:
        actions: list[Action | None] = []
        for screen in QGuiApplication.screens():
            display = f"{screen.name()} ({screen.size().width()}×{screen.size().height()})"
            title = _("Full screen on {display}").format(display=display)
            actions.append((title, partial(self.audience.show_on, screen)))
        actions.append((_("In a window"), self.audience.show_windowed))
        if self.audience.is_wanted:
            actions += [None, (_("Close"), self.audience.close)]
        return actions

    def _show_audience(self) -> None:
        if self.audience.isVisible():
            return
        others = [screen for screen in QGuiApplication.screens() if screen is not self.screen()]
        if others:
            self.audience.show_on(others[0])
        else:
            self.audience.show_windowed()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A clicker's keys that no control had a use for."""
        if not self.announcer.take_key(event):
            super().keyPressEvent(event)

    @property
    def has_audience(self) -> bool:
        return self.audience.isVisible()

    def shut_down(self) -> None:
        self.announcer.play(False)
        self._close_results()
        self.audience.close()
        self.audience.deleteLater()

    def take_focus(self) -> None:
        self.announcer.box.setFocus()

    def start_search(self) -> None:
        self.announced.search.setFocus()
        self.announced.search.selectAll()
