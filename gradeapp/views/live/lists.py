"""The console's two lists: who has been announced, and who is to come."""

from collections.abc import Callable
from functools import partial
from random import getrandbits

from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QWidget

from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.show import Scene
from gradeapp.i18n import _, ngettext
from gradeapp.models.contest.lists import AnnouncedList, EntrantColumn, EntrantList, QueueList
from gradeapp.models.session import Session
from gradeapp.views.live.announcer import Announcer
from gradeapp.views.live.pace import PaceChoice
from gradeapp.views.widgets.controls import (
    Action,
    Banner,
    Choice,
    ElidedLabel,
    button,
    column,
    holder,
    label,
    row,
    search_field,
)
from gradeapp.views.widgets.dialogs import ask
from gradeapp.views.widgets.table_view import TableView
from gradeapp.wording.contests import console_name, progress_text, score_text


class EntrantTable(TableView):
    def __init__(self, name: str, entrants: EntrantList) -> None:
        super().__init__(name, entrants)
        self._entrants = entrants
        self._session = entrants.session
        self.setShowGrid(False)
        # A stray key during a show must not start overwriting a score.
        self.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked | QAbstractItemView.EditTrigger.EditKeyPressed)
        for at, shown in enumerate(entrants.columns):
            if shown.width is None:
                self.horizontalHeader().setSectionResizeMode(at, QHeaderView.ResizeMode.Stretch)
            else:
                self.setColumnWidth(at, shown.width)
        self.announce: Callable[[list[int]], object] | None = None
        self.on_delete = self.withdraw
        self.actions_here = self._actions
        self._plain_height = self.verticalHeader().defaultSectionSize()

    def fit_rows(self) -> None:
        """A school goes beneath the name, as these lists are too narrow for another column."""
        height = self._plain_height
        if self._entrants.has_schools:
            height += self.fontMetrics().height() - 4
        if height != self.verticalHeader().defaultSectionSize():
            self.set_row_height(height)

    def _keys(self) -> list[int]:
        return [key for key in map(self._entrants.key_at, self.selected_rows()) if key]

    def withdraw(self, keys: list[int] | None = None) -> None:
        if keys := keys or self._keys():
            self._session.edit_contest(contest_edits.withdraw(self._session.contest, keys))
            self.clearSelection()

    def _edit_entrant(self, key: int, edited: EntrantColumn) -> None:
        found = self._entrants.row_of(key)
        if found is not None:
            self.go_to(found, self._entrants.columns.index(edited))
            self.edit(self.currentIndex())

    def _set_official(self, keys: list[int], official: bool) -> None:
        self._session.edit_contest(contest_edits.set_official(self._session.contest, keys, official))

    def _return_to_queue(self, keys: list[int]) -> None:
        contest = self._session.contest
        if on_air := [key for key in keys if contest.is_on_air(key)]:
            self._session.edit_contest(contest_edits.return_to_queue(contest, on_air))
            self.clearSelection()

    def _actions(self) -> list[Action | None]:
        """By key, since rows may move on while the menu is open."""
        keys = self._keys()
        if not keys:
            return []
        entrants = self._session.contest.entrants
        first = keys[0]
        official = entrants[first].official
        marking = _("Mark as unofficial") if official else _("Mark as official")
        actions: list[Action | None] = [
            (_("Correct the score"), partial(self._edit_entrant, first, self._entrants.score_column)),
            (_("Rename"), partial(self._edit_entrant, first, self._entrants.name_column)),
            (marking, partial(self._set_official, keys, not official)),
            (_("Remove"), partial(self.withdraw, keys)),
        ]
        if self._session.contest.is_on_air(first):
            actions.insert(-1, (_("Return to the queue"), partial(self._return_to_queue, keys)))
        scored = [key for key in keys if entrants[key].listed is not None]
        if self.announce and scored:
            actions.insert(0, (_("Announce now"), partial(self.announce, scored)))
        return actions


class AnnouncedPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.table = AnnouncedList(session, self)
        self.table_view = EntrantTable(_("Announced"), self.table)
        self.title = ElidedLabel(1.05)
        self.order = Choice(_("Order"), [(_("Newest first"), False), (_("Best first"), True)])
        self.order.chosen.connect(self.table.order_by_score)
        self.search = search_field(_("Find a contestant"), self.table.search)
        self.search.setMaximumWidth(1000)
        self.setLayout(column(self.title, row((self.search, 1), self.order), (self.table_view, 1)))

    def refresh(self) -> None:
        self.table_view.fit_rows()
        self.title.setText(progress_text(self._session.contest))


class QueuePanel(QWidget):
    def __init__(self, session: Session, announcer: Announcer) -> None:
        super().__init__()
        self._session = session
        self._announcer = announcer
        self.table = QueueList(session, self)
        self.table_view = EntrantTable(_("Queue"), self.table)
        self.table_view.announce = announcer.announce_queued
        self.title = ElidedLabel(1.05)
        self.next = ElidedLabel(1.15)
        self.step = button(_("Next"), self._step, "primary")
        self.play = button(_("Play"), lambda: announcer.play(not announcer.timer.isActive()))
        self.pace = PaceChoice(announcer)
        announcer.playing_changed.connect(self._show_playing)
        upcoming = holder(column(label(_("Next, seen only here"), "muted"), self.next, spacing=0, margin=8), "info")
        self.order = Choice(_("Order"), [(_("As listed"), False), (_("Shuffled"), True)])
        self.order.chosen.connect(self._choose_order)
        self.rising = Banner()
        self.rest = button(_("Announce all the rest…"), self._announce_rest)
        top = row((self.title, 1), self.order)
        stepping = row((self.step, 1), (self.play, 1), self.pace)
        self.setLayout(column(top, self.rising, upcoming, stepping, (self.table_view, 1), self.rest))

    def _step(self) -> None:
        self._announcer.step()
        self._announcer.box.setFocus()

    def _show_playing(self, playing: bool) -> None:
        self.play.setText(_("Pause") if playing else _("Play"))
        self._announcer.box.setFocus()

    def reorder(self, seed: int | None) -> None:
        self._session.set_show(queue_seed=seed)
        self._announcer.box.setFocus()

    def _choose_order(self, is_shuffled: bool) -> None:
        self.reorder(getrandbits(32) if is_shuffled else None)
        self.refresh()  # it shows what the document holds, even if the change was refused

    def _announce_rest(self) -> None:
        self._announcer.play(False)
        next_first = self._session.contest.waiting[::-1]
        count = len(next_first)
        question = ngettext(
            "Put the {count:,} score in the queue on air now?",
            "Put all {count:,} scores in the queue on air at once?",
            count,
        )
        if ask(self, question.format(count=count), _("Announce all the rest")):
            self._announcer.announce_queued(next_first)
        self._announcer.box.setFocus()

    def refresh(self) -> None:
        contest = self._session.contest
        self.table_view.fit_rows()
        self.title.setText(_("{count:,} to come").format(count=contest.count_to_come))
        self.order.set_value(contest.show.queue_seed is not None)
        self.rest.setEnabled(bool(contest.waiting))
        self._point_to_ceremony()
        if contest.waiting:
            key = contest.waiting[-1]
            self.next.setText(f"{score_text(contest.entrants[key].listed)}  {console_name(contest, key)}")
        else:
            self.next.setText(_("Waiting for a score"))

    def _point_to_ceremony(self) -> None:
        if self._announcer.stepper.order.rises and self._session.contest.show.scene != Scene.CEREMONY:
            text = _("This list rises, so each would air as rank 1 so far. The Ceremony scene gives true places.")
            self.rising.say(text, "warning")
        else:
            self.rising.clear()
