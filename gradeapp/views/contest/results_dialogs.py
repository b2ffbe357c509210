"""One contestant's record, and a special prize."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest import record_edits
from gradeapp.engine.contest.combining import Change, combined
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.group_edits import move_to_group
from gradeapp.engine.contest.results import Placing
from gradeapp.engine.identity import tidy
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.contest.result_columns import result_columns
from gradeapp.models.contest.result_list import Typed
from gradeapp.views.widgets.controls import Choice, check_box, column, field, form, label
from gradeapp.views.widgets.dialogs import Dialog
from gradeapp.wording.contests import group_label

Commit = Callable[[ContestEdit], bool]


class ContestantDialog(Dialog):
    """Only what is changed here is written, so whatever a feed says meanwhile stands."""

    def __init__(self, parent: QWidget, contest: Contest, commit: Commit, placing: Placing) -> None:
        """A placing with no key is someone new."""
        super().__init__(parent, _("Contestant") if placing.key else _("Add a contestant"))
        self._contest = contest
        self._commit = commit
        self._placing = placing
        self._columns = {shown.key: shown for shown in result_columns(contest, [placing])}
        self.boxes: dict[str, QLineEdit] = {}
        self.group = Choice(_("Group"), [(group_label(contest, key), key) for key in contest.groups])
        self.group.set_value(placing.entrant.group)
        self.unofficial = check_box(_("Unofficial"), not placing.entrant.official)
        rows: list[tuple[str, QWidget]] = []
        for key, shown in self._columns.items():
            if key == "group":
                if shown.needed:
                    rows.append((shown.title, self.group))
            elif shown.typing is not None:
                self.boxes[key] = field(shown.title, shown.look(placing).text)
                rows.append((shown.title, self.boxes[key]))
        if contest.common_awards.parts and not placing.key:
            self.boxes["score"].setPlaceholderText(_("The sum of the parts"))
        self.set_body(form(*rows, ("", self.unofficial)))
        self.setMinimumWidth(420)

    def _changes(self, key: int) -> list[Change]:
        entrant = self._placing.entrant
        group = self.group.value()
        official = not self.unofficial.isChecked()
        changes: list[Change] = []
        if group != entrant.group:
            changes.append(lambda contest: move_to_group(contest, [key], group))
        if official != entrant.official:
            changes.append(lambda contest: contest_edits.set_official(contest, [key], official))
        for name, box in self.boxes.items():
            shown = self._columns[name]
            if box.text() != shown.look(self._placing).text:
                changes.append(Typed(key=key, column=shown, text=box.text()).edit)
        return changes

    def apply(self) -> bool:
        if self._placing.key:
            changes = self._changes(self._placing.key)
        elif not tidy(self.boxes["name"].text() + self.boxes["id"].text()):
            raise InputError(_("Give a name or an ID."))
        else:
            blank = self._placing.entrant
            changes = [lambda contest: record_edits.add_contestant(contest, blank)]
            changes += self._changes(self._contest.free_key)
        edit = combined(self._contest, changes)
        return edit is None or self._commit(edit)


def newcomer(group: int) -> Placing:
    return Placing(key=0, entrant=Entrant(group=group), score=None)


class PrizeDialog(Dialog):
    def __init__(self, parent: QWidget, contest: Contest, commit: Commit, keys: Sequence[int]) -> None:
        super().__init__(parent, _("Special prize"))
        self._contest = contest
        self._commit = commit
        self._keys = keys
        self.prize = field(_("Special prize"), contest.entrants[keys[0]].decision.prize)
        advice = label(_("It stands beside any award. Leave it empty to take the prize away."), "muted", wrap=True)
        self.set_body(column(self.prize, advice))
        self.setMinimumWidth(420)

    def apply(self) -> bool:
        return self._commit(record_edits.give_prize(self._contest, self._keys, tidy(self.prize.text())))
