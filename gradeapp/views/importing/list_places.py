"""A row for each list: how well it matches, and which part and group it is."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QWidget

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.group import FIRST_GROUP
from gradeapp.engine.contest.list_proposals import Overlap, group_names, part_names
from gradeapp.engine.contest.review import has_whole_scores
from gradeapp.engine.contest.score_lists import Kind, Meaning, Place, ScoreList, has_contestants
from gradeapp.engine.identity import tidy
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.views.widgets.controls import Choice, ElidedLabel, field, holder, label, row
from gradeapp.wording.contests import group_label

_WIDTH = 170


class PlaceRow:
    """Only the controls that the kind of list calls for are shown, and only those are read."""

    def __init__(self, title: str, about: str) -> None:
        self.title = ElidedLabel()
        self.title.setText(title)
        self.about = label(about, "muted")
        self.new_part = field(_("Name of the part"), width=_WIDTH)
        self.new_group = field(_("Name of the group"), width=_WIDTH)
        self.part: Choice[str] = Choice(_("Day or part"))
        self.group: Choice[int | None] = Choice(_("Group"))
        for choice in (self.part, self.group):
            choice.setFixedWidth(_WIDTH)
            choice.setPlaceholderText(_("Choose…"))
        self.part_cell = holder(row(self.new_part, self.part))
        self.group_cell = holder(row(self.new_group, self.group))

    @property
    def asks_part(self) -> bool:
        return not (self.new_part.isHidden() and self.part.isHidden())

    @property
    def asks_group(self) -> bool:
        return not (self.new_group.isHidden() and self.group.isHidden())

    def place(self) -> Place:
        for choice in (self.part, self.group):
            if not choice.isHidden() and choice.currentIndex() < 0:
                choice.setFocus()
                text = _("{file}: choose its “{what}”.")
                raise InputError(text.format(file=self.title.text(), what=choice.accessibleName()))
        return Place(
            part=self._part(),
            new_group="" if self.new_group.isHidden() else tidy(self.new_group.text()),
            group=None if self.group.isHidden() else self.group.value(),
        )

    def _part(self) -> str:
        if not self.new_part.isHidden():
            return tidy(self.new_part.text())
        return "" if self.part.isHidden() else self.part.value()


def _about(overlap: Overlap, *, is_compared: bool) -> str:
    if is_compared:
        return _("Rows: {rows:,} · matched: {matched:,}").format(rows=overlap.rows, matched=overlap.matched)
    return _("Rows: {rows:,}").format(rows=overlap.rows)


class ListPlaces(QWidget):
    def __init__(self, contest: Contest, lists: Sequence[ScoreList], found: Sequence[Overlap]) -> None:
        super().__init__()
        self._contest = contest
        self._lists = lists
        self._found = found
        self.held = PlaceRow(_("Already here"), "")
        self.rows: list[PlaceRow] = []
        for each, overlap in zip(lists, found, strict=True):
            is_compared = has_contestants(contest) or each is not lists[0]
            self.rows.append(PlaceRow(each.name, _about(overlap, is_compared=is_compared)))
        self._part_title = label(_("Day or part"), "muted")
        self._group_title = label(_("Group"), "muted")
        self._lay_out()
        self._propose_names()

    def _lay_out(self) -> None:
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(14)
        grid.setColumnStretch(0, 1)
        grid.addWidget(self._part_title, 0, 2)
        grid.addWidget(self._group_title, 0, 3)
        for line, each in enumerate([self.held, *self.rows], 1):
            for at, cell in enumerate((each.title, each.about, each.part_cell, each.group_cell)):
                grid.addWidget(cell, line, at)

    def _propose_names(self) -> None:
        held_part, parts = part_names(self._contest, self._lists)
        self.held.new_part.setText(held_part)
        self.held.new_group.setPlaceholderText(group_label(self._contest, FIRST_GROUP))
        for each, part, group in zip(self.rows, parts, group_names(self._lists), strict=True):
            each.new_part.setText(part)
            each.new_group.setText(group)

    def show_kind(self, kind: Kind) -> None:
        self._show_held(kind)
        for each, listed, overlap in zip(self.rows, self._lists, self._found, strict=True):
            self._show_part(each, kind, listed, overlap)
            self._show_group(each, kind, listed, overlap)
        self._part_title.setVisible(any(each.asks_part for each in self.rows))
        self._group_title.setVisible(any(each.asks_group for each in self.rows))

    def _show_held(self, kind: Kind) -> None:
        contest = self._contest
        held = self.held
        is_unnamed = has_contestants(contest) and len(contest.groups) == 1 and not contest.groups[FIRST_GROUP].name
        held.new_part.setVisible(kind is Kind.PART and has_whole_scores(contest))
        brings_groups = kind is Kind.GROUP or (kind is Kind.MORE and any(each.names_groups for each in self._lists))
        held.new_group.setVisible(brings_groups and is_unnamed)
        held.part.hide()
        held.group.hide()
        for cell in (held.title, held.about, held.part_cell, held.group_cell):
            cell.setVisible(held.asks_part or held.asks_group)

    def _show_part(self, each: PlaceRow, kind: Kind, listed: ScoreList, overlap: Overlap) -> None:
        """In a contest of parts, a list with one score for each could be of any of them."""
        parts = self._contest.common_awards.parts
        carried = listed.carried(parts)
        is_open = len(carried) < len(parts) and not has_whole_scores(self._contest)
        each.new_part.setVisible(kind is Kind.PART)
        each.part.setVisible(kind is not Kind.PART and is_open)
        as_it_is = _("As its columns say") if carried else _("The whole score")
        each.part.set_options([*((part, part) for part in parts), (as_it_is, "")])
        if overlap.part:
            each.part.set_value(overlap.part)
        elif carried or (overlap.is_same_people and overlap.is_same_scores):
            each.part.set_value("")
        else:
            each.part.set_value(None)

    def _show_group(self, each: PlaceRow, kind: Kind, listed: ScoreList, overlap: Overlap) -> None:
        contest = self._contest
        options: list[tuple[str, int | None]] = [(group_label(contest, key), key) for key in contest.groups]
        if not kind.adds_everyone:
            options.insert(0, (_("All groups"), None))
        each.new_group.setVisible(kind is Kind.GROUP)
        each.group.setVisible(kind is not Kind.GROUP and len(contest.groups) > 1 and not listed.names_groups)
        each.group.set_options(options)
        each.group.set_value(overlap.group)

    def meaning(self, kind: Kind) -> Meaning:
        return Meaning(kind=kind, places=[each.place() for each in self.rows], held=self.held.place())
