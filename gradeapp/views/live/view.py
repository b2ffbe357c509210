"""The Live view: the operator's console."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QComboBox, QWidget

from gradeapp.engine.contest.show import Scene
from gradeapp.i18n import _
from gradeapp.models.contest.show_control import ShowControl
from gradeapp.models.session import Session
from gradeapp.views.contest.results_window import ResultsWindow
from gradeapp.views.contest.rules_dialog import AwardsDialog
from gradeapp.views.live.announcer import Announcer
from gradeapp.views.live.audience import AudienceWindow
from gradeapp.views.live.ceremony_panel import CeremonyPanel
from gradeapp.views.live.chart import HistoryChart
from gradeapp.views.live.contest_dialog import ContestDialog
from gradeapp.views.live.cutoff_cards import CutoffCards
from gradeapp.views.live.displays import Displays
from gradeapp.views.live.feed_dialog import FeedDialog
from gradeapp.views.live.feed_status import FeedStatus
from gradeapp.views.live.font_check import FontCheck
from gradeapp.views.live.lists import AnnouncedPanel, QueuePanel
from gradeapp.views.live.monitor import Monitor
from gradeapp.views.live.overlay_bar import OverlayBar
from gradeapp.views.live.rate_box import RateBox
from gradeapp.views.live.scene_picker import ScenePicker
from gradeapp.views.live.switches import ShowSwitches, switch
from gradeapp.views.widgets.controls import (
    STRETCH,
    Banner,
    button,
    column,
    holder,
    label,
    menu_button,
    row,
)
from gradeapp.views.widgets.view import View, invitation
from gradeapp.wording.ceremony import left_unsaid
from gradeapp.wording.contests import field_size_warning


class LiveView(View):
    def __init__(self, session: Session, control: ShowControl) -> None:
        super().__init__(session)
        self._control = control
        self.banner = Banner()
        self._rate_box = RateBox(session, self.banner)
        self.rate = self._rate_box.box
        self.trouble = Banner()
        self._fonts = FontCheck(session.contest)
        session.contest_changed.connect(self._fonts.follow)
        self.announcer = Announcer(session)
        self.scenes = ScenePicker(session, self.announcer)
        self.group = self.scenes.group
        self.switches = ShowSwitches(session, self.announcer)
        self.final = self.switches.final
        self.audience = AudienceWindow(session, self)
        self.ceremony = CeremonyPanel(session, self.announcer, Monitor(session, self.audience.clock))
        self.monitor = Monitor(session, self.audience.clock)
        self.cards = CutoffCards()
        self.chart = HistoryChart(session.contest)
        self.announced = AnnouncedPanel(session)
        self.queue = QueuePanel(session, self.announcer)
        self.overlay = OverlayBar(session, control, self.banner)
        self.displays = Displays(session, self.audience, self)
        self.results: ResultsWindow | None = None  # while it is open
        self._results_button = button(_("Results…"), self.show_results)
        self.feed = FeedStatus(session, control)
        self.feed.used.connect(self.take_focus)
        self.hold = switch(_("Holding screen"), session.toggle_holding, self._carry_on)
        self._lay_out()
        # A click must leave the keys with the entry box, or the next Space would switch the overlay off.
        for widget in (*self.findChildren(QAbstractButton), *self.findChildren(QComboBox)):
            widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._rate_box.entered.connect(self.take_focus)
        self.scenes.used.connect(self._carry_on)
        self.switches.used.connect(self._carry_on)
        self.announcer.playing_changed.connect(control.set_playing)
        self.announcer.list_pasted.connect(self.paste_wanted)
        self.audience.key_pressed.connect(self.announcer.take_key)
        self.audience.changed.connect(self._refresh)
        for table in (self.announced.table, self.queue.table):
            table.rejected.connect(self.banner.complain)
        QShortcut(QKeySequence("Ctrl+B"), self, self.hold.click)
        QShortcut(QKeySequence("Ctrl+Return"), self, self._toggle_play)
        QShortcut(QKeySequence("F5"), self, self.displays.show_audience)
        session.contest_changed.connect(self._refresh)
        control.status_changed.connect(self._show_trouble)
        self._refresh()

    def _carry_on(self) -> None:
        """Every switch shows what the document holds, even if its change was refused."""
        self._refresh()
        self.take_focus()

    def _toggle_play(self) -> None:
        self.announcer.play(not self.announcer.timer.isActive())

    @property
    def _is_ceremony(self) -> bool:
        return self.session.contest.show.scene == Scene.CEREMONY

    def _lay_out(self) -> None:
        session = self.session
        top = row(
            self._rate_box,
            button(_("Awards…"), self._set_rules),
            button(_("Contest…"), lambda: ContestDialog(self, session).open()),
            button(_("Load a list…"), self.import_wanted.emit),
            self._results_button,
            button(_("Feed…"), lambda: FeedDialog(self, session, self._control.feed_contests).open()),
            self.feed,
            STRETCH,
            self.switches,
        )
        self._live = self._live_scene()
        middle = row(self._live, self.ceremony)
        bottom = row(menu_button(_("Audience window"), self.displays.actions), self.hold, (self.overlay, 1), spacing=10)
        banners = (self.switches.notice, self.banner, self.feed.question, self.feed.waiting, self.trouble)
        self.setLayout(column(top, *banners, self.scenes, (middle, 1), bottom, spacing=10, margin=12))

    def _live_scene(self) -> QWidget:
        ways = row(
            STRETCH,
            button(_("Load a list…"), self.import_wanted.emit),
            button(_("Try a sample"), self.sample_wanted.emit),
            STRETCH,
        )
        text = _("Set the award rate, type a score and press Enter. Or load a list, and step through it with Space.")
        self._empty = holder(invitation(_("Show the cutoff live"), text, [ways]))
        history = holder(column(label(_("Cutoff over time"), "muted"), (self.chart, 1), margin=10, spacing=2), "card")
        self._on_air = holder(column(label(_("On air now"), "muted"), (self.monitor, 1), margin=10, spacing=2), "card")
        pictures = holder(row((history, 1), (self._on_air, 1), spacing=10))
        stage = column(self.cards, self.announcer, (pictures, 1), spacing=10)
        stage.addStretch(0)  # takes the room while the pictures are away
        self.announcer.namesakes.offered.connect(pictures.setHidden)  # a small screen has no room for both
        self.queue.setFixedWidth(256)
        return holder(row((stage, 10), (self.announced, 7), self.queue, (self._empty, 8), spacing=14))

    def _refresh(self) -> None:
        contest = self.session.contest
        show = contest.show
        self.hold.setChecked(show.holding)
        self.feed.refresh()
        self._results_button.setVisible(bool(contest.entrants))
        for part in (self._rate_box, self.scenes, self.switches, self.overlay):
            part.refresh()
        self._show_scene()
        self._show_trouble()

    def _place_announcers_banner(self) -> None:
        """What it says about a step must be in sight in a ceremony too."""
        place = self.ceremony.banner_place if self._is_ceremony else self.announcer.banner_place
        if place.indexOf(self.announcer.banner) < 0:
            place.addWidget(self.announcer.banner)

    def _show_scene(self) -> None:
        self._place_announcers_banner()
        self.announcer.box.setEnabled(not self._is_ceremony)  # out of sight, it could still be typed into
        if self._is_ceremony:
            self._live.hide()  # first, or the window would grow to hold both
            self.ceremony.refresh()
            self.ceremony.show()
        else:
            self.ceremony.hide()
            self._refresh_live_scene()
            self._live.show()

    def _refresh_live_scene(self) -> None:
        contest = self.session.contest
        show = contest.show
        self._empty.setVisible(contest.is_empty)
        self._on_air.setVisible(self.audience.is_wanted or show.serving or show.scene == Scene.STANDINGS)
        self.announced.setVisible(not contest.is_empty)
        self.queue.setVisible(bool(contest.count_to_come))
        self.cards.show_contest(contest)
        self.announced.refresh()
        self.queue.refresh()
        self.chart.update()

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
        missing = ""
        if not self._is_ceremony:  # which has its own count of those to call
            missing = left_unsaid(contest) if contest.show.final else field_size_warning(contest)
        troubles = (self._control.trouble, self.audience.trouble, self._fonts.warning, missing)
        self.trouble.say(" ".join(filter(None, troubles)), "warning")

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
        self.displays.shut_down()

    def take_focus(self) -> None:
        if self._is_ceremony:
            self.ceremony.setFocus()
        else:
            self.announcer.box.setFocus()

    def start_search(self) -> None:
        self.announced.search.setFocus()
        self.announced.search.selectAll()
