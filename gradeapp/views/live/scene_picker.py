"""Which scene, and which group, is on air."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gradeapp.engine.contest.ceremony import group_on_stage, turn_to, winners_to_call
from gradeapp.engine.contest.show import Scene
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.live.announcer import Announcer
from gradeapp.views.live.switches import switch
from gradeapp.views.widgets.controls import STRETCH, Choice, holder, label, row, set_shown
from gradeapp.views.widgets.dialogs import ask
from gradeapp.wording.ceremony import ceremony_doubts
from gradeapp.wording.contests import group_label


class ScenePicker(QWidget):
    used = Signal()

    def __init__(self, session: Session, announcer: Announcer) -> None:
        super().__init__()
        self._session = session
        self._announcer = announcer
        titles = {Scene.CUTOFF: _("Live cutoff"), Scene.STANDINGS: _("Standings"), Scene.CEREMONY: _("Ceremony")}
        self._scenes = {
            scene: switch(title, partial(self._show_scene, scene), self.used.emit) for scene, title in titles.items()
        }
        self.group: Choice[int] = Choice(_("Group on air"))
        self.group.setMinimumWidth(90)  # a long name gives way
        self.group.chosen.connect(self._show_group)
        self._group_row = holder(row(label(_("Group"), "muted"), (self.group, 1)))
        scenes = row(*self._scenes.values(), spacing=4)
        self.setLayout(row(label(_("Scene"), "muted"), scenes, (self._group_row, 99), STRETCH))

    def refresh(self) -> None:
        contest = self._session.contest
        for scene, button in self._scenes.items():
            button.setChecked(scene == contest.show.scene)
        self.group.set_options((group_label(contest, key), key) for key in contest.groups)
        is_ceremony = contest.show.scene == Scene.CEREMONY
        self.group.set_value(group_on_stage(contest) if is_ceremony else contest.shown.group)
        has_groups = len(contest.groups) > 1
        set_shown(self._group_row, has_groups)
        set_shown(self, has_groups or not contest.is_empty or contest.show.scene != Scene.CUTOFF)

    def _show_scene(self, scene: Scene) -> None:
        contest = self._session.contest
        if scene == contest.show.scene:
            return
        if Scene.CEREMONY in (scene, contest.show.scene):
            self._announcer.play(False)  # it would go on with something else
        if self._agrees_to(scene):
            self._session.set_show(scene=scene)

    def _agrees_to(self, scene: Scene) -> bool:
        contest = self._session.contest
        if scene is Scene.CEREMONY:
            doubts = ceremony_doubts(contest)
            return not doubts or ask(self, "\n\n".join(doubts), _("Go to the ceremony"))
        if contest.show.scene == Scene.CEREMONY and contest.show.ceremony and winners_to_call(contest):
            question = _(
                "The ceremony has winners still to call. The other scenes show every score that was announced live, "
                "theirs too."
            )
            return ask(self, question, _("Leave the ceremony"))
        return True

    def _show_group(self, group: int) -> None:
        self._announcer.play(False)
        contest = self._session.contest
        if contest.show.scene != Scene.CEREMONY:
            self._session.set_show(group=group)
        elif group != group_on_stage(contest):
            self._session.edit_contest(turn_to(contest, group), undoable=False)
        self.used.emit()
