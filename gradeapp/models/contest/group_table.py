"""The table of groups in the Awards dialog: a row per group, and a column per award."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from PySide6.QtCore import Signal

from gradeapp.engine.contest.awards import Tier
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.group import FIRST_GROUP, Group
from gradeapp.engine.identity import folded, tidy
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.contest.group_draft import GroupDraft, LimitError, described, is_no_award, limits_of
from gradeapp.models.contest.group_paste import LimitsByGroup, does_not_fit, pasted_limits
from gradeapp.models.tables import ROOT, CellLook, CellModel
from gradeapp.wording.contests import award_named, tier_label

_NAME = 0
_FIRST_AWARD = 1


def _merged(awards: Sequence[str], more: Iterable[str]) -> list[str]:
    """Both are best first. An award that is new goes just before the next one that is known."""
    merged = list(awards)
    new: list[str] = []
    for award in more:
        if award in merged:
            at = merged.index(award)
            merged[at:at] = new
            new = []
        else:
            new.append(award)
    return merged + new


class GroupTable(CellModel):
    edited = Signal()
    limits_pasted = Signal(object)  # LimitsByGroup
    tab_moves_on = True

    def __init__(self) -> None:
        super().__init__()
        self.drafts: list[GroupDraft] = []
        self.awards: list[str] = []  # those of the columns
        self._common: tuple[Tier, ...] = ()
        self._removed: set[int] = set()
        self._first_was_named = False

    @property
    def has_own_limits(self) -> bool:
        return any(draft.limits for draft in self.drafts)

    @property
    def is_unused(self) -> bool:
        """Whether this is a contest that has never heard of groups."""
        return len(self.drafts) == 1 and not self.drafts[0].name and self.drafts[0].limits is None

    def show_groups(self, contest: Contest, groups: Mapping[int, Group]) -> None:
        self.beginResetModel()
        self._removed = set()
        self.drafts = [GroupDraft.of(key if key in contest.groups else None, group) for key, group in groups.items()]
        self.endResetModel()
        self.follow_contest(contest)

    def follow_contest(self, contest: Contest) -> None:
        """A feed may bring people and groups while the dialog is open."""
        known = self._removed | {draft.key for draft in self.drafts}
        for key, group in contest.groups.items():
            if key not in known:
                self._take_in(key, group)
        first = self.drafts[0]
        if not self._first_was_named and not first.name:
            first.name = contest.groups[FIRST_GROUP].name
        self._first_was_named = bool(contest.groups[FIRST_GROUP].name)
        self._count_members(contest)
        self._lay_out()

    def _take_in(self, key: int, group: Group) -> None:
        for draft in self.drafts:
            if draft.key is None and folded(draft.name) == folded(group.name):
                draft.key = key
                return
        self._append(GroupDraft.of(key, group))

    def _count_members(self, contest: Contest) -> None:
        entrants = [entrant for entrant in contest.entrants.values() if not entrant.withdrawn]
        members: Counter[int | None] = Counter(entrant.group for entrant in entrants)
        listed = {(entrant.group, entrant.listed_group) for entrant in entrants if entrant.listed_group}
        for draft in self.drafts:
            draft.members = members[draft.key]
            draft.listed_as = {folded(name) for key, name in listed if key == draft.key}

    def follow_tiers(self, tiers: tuple[Tier, ...], renamings: Mapping[str, str]) -> None:
        """The groups' own limits stay with an award that is renamed."""
        free = {old: new for old, new in renamings.items() if new not in self.awards}
        for draft in self.drafts:
            draft.rename_awards(free)
        self._common = tiers
        self._lay_out()

    def _lay_out(self) -> None:
        awards = [tier.name for tier in self._common]
        for draft in self.drafts:
            awards = _merged(awards, draft.limits or ())
        if awards == self.awards and self.titles:
            self.repaint_all()
            return
        self.beginResetModel()
        self.awards = awards
        self.titles = [_("Group"), *map(tier_label, awards), _("Limits"), _("Contestants")]
        self.endResetModel()

    def _tell(self) -> None:
        self._lay_out()
        self.edited.emit()

    def _append(self, draft: GroupDraft) -> GroupDraft:
        self.beginInsertRows(ROOT, len(self.drafts), len(self.drafts))
        self.drafts.append(draft)
        self.endInsertRows()
        return draft

    def add_group(self) -> None:
        self._append(GroupDraft(key=None, name=""))
        self._tell()

    def check_removable(self, rows: Sequence[int]) -> None:
        if 0 in rows and len(rows) < len(self.drafts):
            raise InputError(_("The first group cannot be removed."))

    def remove_groups(self, rows: Sequence[int]) -> None:
        """The first group stays: once it is alone, it loses its name and its limits."""
        self.beginResetModel()
        for row in sorted(rows, reverse=True):
            self._remove(row)
        self.endResetModel()
        self._tell()

    def _remove(self, row: int) -> None:
        draft = self.drafts[row]
        if draft.key == FIRST_GROUP:
            draft.name = ""
            draft.limits = None
            return
        del self.drafts[row]
        self.drafts[0].members += draft.members
        if draft.key is not None:
            self._removed.add(draft.key)

    def use_common_limits(self, rows: Sequence[int]) -> None:
        for row in rows:
            self.drafts[row].limits = None
        self._tell()

    def take_limits(self, table: LimitsByGroup) -> list[GroupDraft]:
        """By name, making the groups that are new. Gives the groups that the table does not name."""
        named = []
        for name, limits in table.items():
            draft = self._draft_named(name) or self._new_draft(name)
            named.append(draft)
            if limits:
                draft.limits = {self._column_named(award): limit for award, limit in limits.items()}
        self._tell()
        return [draft for draft in self.drafts if draft not in named]

    def _column_named(self, typed: str) -> str:
        for award in self.awards:
            if folded(typed) in (folded(award), folded(tier_label(award))):
                return award
        return award_named(tidy(typed))

    def _draft_named(self, name: str) -> GroupDraft | None:
        called = [draft for draft in self.drafts if folded(draft.name) == folded(name)]
        listed = [draft for draft in self.drafts if folded(name) in draft.listed_as]
        return next(iter(called + listed), None)

    def _new_draft(self, name: str) -> GroupDraft:
        first = self.drafts[0]
        if first.name or first.members:
            return self._append(GroupDraft(key=None, name=name))
        first.name = name
        return first

    def label_of(self, draft: GroupDraft) -> str:
        number = draft.key or self.drafts.index(draft) + 1
        return draft.name or _("Group {number}").format(number=number)

    def _name_fault(self, draft: GroupDraft) -> str:
        namesakes = [other for other in self.drafts if folded(other.name) == folded(draft.name)]
        is_nameless = not draft.name and draft.key != FIRST_GROUP
        if is_nameless or namesakes[0] is not draft:
            return _("Give each group a name of its own.")
        return ""

    def _limit_fault(self, draft: GroupDraft) -> LimitError | None:
        try:
            draft.tiers(self._common)
        except LimitError as error:
            return error
        return None

    def first_fault(self) -> tuple[int, int] | None:
        for row, draft in enumerate(self.drafts):
            if self._name_fault(draft):
                return row, _NAME
            if fault := self._limit_fault(draft):
                return row, _FIRST_AWARD + self.awards.index(fault.award)
        return None

    def changes(self, contest: Contest) -> dict[int, Group | None]:
        """For `set_rules`."""
        if place := self.first_fault():
            row, column = place
            raise InputError(f"{self.label_of(self.drafts[row])}, {self.titles[column]}: {self.look(row, column).tip}")
        changes: dict[int, Group | None] = dict.fromkeys(self._removed)
        free_keys = count(max(contest.groups) + 1)
        for draft in self.drafts:
            key = draft.key or next(free_keys)
            group = Group(name=draft.name, tiers=draft.tiers(self._common))
            if group != contest.groups.get(key):
                changes[key] = group
        return changes

    def row_total(self) -> int:
        return len(self.drafts)

    def says_who(self, column: int) -> bool:
        return column == _NAME

    def right_aligned(self, column: int) -> bool:
        return column == len(self.titles) - 1

    def editable(self, row: int, column: int) -> bool:
        return column < _FIRST_AWARD + len(self.awards)

    def _limits_in_force(self, draft: GroupDraft) -> dict[str, str]:
        return limits_of(self._common) if draft.limits is None else draft.limits

    def edit_text(self, row: int, column: int) -> str:
        draft = self.drafts[row]
        if column == _NAME:
            return draft.name
        if not self.editable(row, column):
            return self.look(row, column).text
        return self._limits_in_force(draft).get(self.awards[column - _FIRST_AWARD], "")

    def look(self, row: int, column: int) -> CellLook:
        draft = self.drafts[row]
        if column == _NAME:
            fault = self._name_fault(draft)
            return CellLook(self.label_of(draft), muted=not draft.name, fault=bool(fault), tip=fault)
        if self.editable(row, column):
            return self._limit_look(draft, self.awards[column - _FIRST_AWARD])
        if self.right_aligned(column):
            return CellLook(f"{draft.members:,}", right=True, muted=True)
        return CellLook(_("The contest’s") if draft.limits is None else _("Its own"), muted=True)

    def _limit_look(self, draft: GroupDraft, award: str) -> CellLook:
        limit = self._limits_in_force(draft).get(award, "")
        if is_no_award(limit):
            return CellLook("–", muted=True, tip=_("No such award in this group"))
        text = described(limit) or limit
        fault = self._limit_fault(draft)
        if fault and fault.award == award:
            return CellLook(text, fault=True, tip=str(fault))
        return CellLook(text, muted=draft.limits is None)

    def set_cells(self, cells: dict[tuple[int, int], str]) -> bool:
        typed = {cell: tidy(text) for cell, text in cells.items() if tidy(text) != self.edit_text(*cell)}
        for (row, column), text in typed.items():
            draft = self.drafts[row]
            if column == _NAME:
                draft.name = text
            else:
                limits = {**self._limits_in_force(draft), self.awards[column - _FIRST_AWARD]: text}
                draft.limits = {award: limits[award] for award in self.awards if award in limits}
        self._tell()
        return True

    def paste(self, block: list[list[str]], top: int, left: int) -> None:
        """Rows that start with a group's name go to that group, wherever they are pasted."""
        rows = [cells for cells in block if any(map(str.strip, cells))]
        try:
            if left == _NAME and rows:
                self.limits_pasted.emit(pasted_limits(rows, self.awards))
            else:
                self._check_room(block, top, left)
                self.lay_block(block, top, left)
        except InputError as error:
            self.rejected.emit(str(error))

    def _check_room(self, block: list[list[str]], top: int, left: int) -> None:
        last_column = left + max(map(len, block)) - 1
        if top + len(block) > len(self.drafts) or not self.editable(top, last_column):
            raise does_not_fit()
