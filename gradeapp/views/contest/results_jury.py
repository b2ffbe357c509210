"""Help for the jury: what a line at each nearby score would give."""

from collections.abc import Callable

from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.jury import SCORES_EACH_SIDE, LineHelp, PossibleLine, fix_line, line_help
from gradeapp.engine.contest.results import GroupResults
from gradeapp.engine.numbers import round_half_up
from gradeapp.i18n import _
from gradeapp.models.tables import CellLook, FixedTable
from gradeapp.views.widgets.controls import STRETCH, Banner, Choice, button, column, holder, label, row, set_shown
from gradeapp.views.widgets.dialogs import shown_in
from gradeapp.views.widgets.table_view import TableView
from gradeapp.wording.contests import score_text, tier_label
from gradeapp.wording.jury import line_text

_WIDTH = 420


def _cells(line: PossibleLine, *, is_cutoff: bool) -> list[CellLook]:
    share = round_half_up(line.share * 100, 1)
    texts = [score_text(line.score), f"{line.on_score:,}", f"{line.awarded:,}", f"{line.reaching:,}", f"{share}%"]
    cells = [CellLook(text, right=True, muted=not line.is_inside and not is_cutoff) for text in texts]
    if is_cutoff:
        cells[0].note = _("now")
    return cells


def _lowest_within(help_: LineHelp) -> PossibleLine | None:
    """Where the line stands, which a fixed line may be a little below."""
    if help_.cutoff is None:
        return None
    return next((line for line in reversed(help_.lines) if line.score >= help_.cutoff), None)


class JuryPanel(QFrame):
    def __init__(self, contest: Contest, commit: Callable[[ContestEdit], bool]) -> None:
        super().__init__()
        self._contest = contest
        self._commit = commit
        self._group = 0
        self._help: dict[str, LineHelp] = {}
        self.award: Choice[str] = Choice(_("Award"))
        self.words = label(wrap=True)
        self.table = FixedTable(self)
        self.table_view = TableView(_("Help for the jury"), self.table)
        self.set_line = button(_("Set the line here"), self._set_line, "primary")
        self.banner = Banner()
        self.nothing = label(kind="muted", wrap=True)
        self._lay_out()
        self.award.chosen.connect(self._choose_award)
        self.table_view.selectionModel().selectionChanged.connect(self._offer_line)

    def _lay_out(self) -> None:
        view = self.table_view
        view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        view.setFixedHeight((2 * SCORES_EACH_SIDE + 1) * view.verticalHeader().defaultSectionSize() + 8)
        key = _("Each row is a possible line. “In all” and its share include the higher awards.")
        basis = _("Only official contestants count here, before any award by hand.")
        legend = label(f"{key} {basis}", "muted", wrap=True)
        self._lines = holder(column(self.words, view, legend, row(STRETCH, self.set_line), self.banner))
        top = row(label(_("Help for the jury"), size=1.1), STRETCH, self.award)
        self.setLayout(column(top, self.nothing, self._lines, STRETCH, margin=12))
        self.setProperty("kind", "card")
        self.setFixedWidth(_WIDTH)

    def show_groups(self, groups: list[GroupResults]) -> None:
        """There are lines to look at only when one group is listed."""
        chosen = self.award.value() if self._help else None
        self._help = {}
        if len(groups) == 1:
            self._group = groups[0].key
            self._help = {line.tier.name: line for line in line_help(groups[0])}
        if len(groups) > 1:
            self.nothing.setText(_("Choose a group to see its lines."))
        else:
            self.nothing.setText(_("There are no award lines here."))
        self.award.set_options((tier_label(name), name) for name in self._help)
        if chosen in self._help:
            self.award.set_value(chosen)
        set_shown(self.award, len(self._help) > 1)
        set_shown(self.nothing, not self._help)
        set_shown(self._lines, bool(self._help))
        if self._help:
            self._show_lines()

    def _choose_award(self) -> None:
        self.banner.clear()
        self._show_lines()

    def _show_lines(self) -> None:
        help_ = self._help[self.award.value()]
        cutoff = _lowest_within(help_)
        titles = [_("Score"), _("On it"), _("Awarded"), _("In all"), _("Share")]
        rows = [_cells(line, is_cutoff=line is cutoff) for line in help_.lines]
        self.table.show(titles, rows, right=range(len(titles)))
        self.words.setText(line_text(help_))
        self.table_view.clearSelection()  # the same row may be another score now
        self._offer_line()

    def _offer_line(self) -> None:
        self.set_line.setEnabled(bool(self.table_view.selected_rows()))

    def _set_line(self) -> None:
        award = self.award.value()
        line = self._help[award].lines[self.table_view.selected_rows()[0]]
        self.banner.clear()
        with shown_in(self.banner):
            self._commit(fix_line(self._contest, self._group, award, line.score))
