"""The page of the Awards dialog on what the score is made of, ties, zeros and mentions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QWidget

from gradeapp.engine.contest.awards import Awards, Mention
from gradeapp.engine.contest.merit import TieBreak
from gradeapp.engine.scores import parse_score
from gradeapp.i18n import _
from gradeapp.reading.contest.figures import is_a_cost
from gradeapp.views.contest.rules_page import FieldError, RulesPage, blamed_on
from gradeapp.views.subject.rows_editor import RowsEditor
from gradeapp.views.widgets.controls import (
    STRETCH,
    Action,
    Banner,
    Choice,
    column,
    field,
    label,
    menu_button,
    row,
    set_shown,
)
from gradeapp.wording.people import cell_text

_TICKED = Qt.CheckState.Checked
_UNTICKED = Qt.CheckState.Unchecked


class TieBreakFields:
    def __init__(self, tie_break: TieBreak, columns: Sequence[tuple[str, str]]) -> None:
        self.figure = Choice(_("Column"), columns)
        self.figure.set_value(tie_break.figure)
        self.figure.setMaximumWidth(260)
        self.lower_wins = Choice(_("Who wins"), [(_("Higher wins"), False), (_("Lower wins"), True)])
        self.lower_wins.set_value(tie_break.lower_wins)

    def widgets(self) -> list[QWidget]:
        return [self.figure, self.lower_wins]

    def tie_break(self) -> TieBreak:
        return TieBreak(figure=self.figure.value(), lower_wins=self.lower_wins.value())


class ScoringPage(RulesPage):
    def __init__(self, listed: Sequence[str]) -> None:
        """`listed` names the columns that some contestant has."""
        super().__init__()
        self._listed = listed
        self._columns: list[str] = []  # those, and any other that the rules name
        self._given_parts: tuple[str, ...] = ()
        self.notice = Banner()
        self.parts = QListWidget()
        self.parts.setAccessibleName(_("The score is the sum of"))
        self.sum = label(kind="muted", wrap=True)
        self.tie_breaks: RowsEditor[TieBreakFields] = RowsEditor(
            _("Tie-breaks"), [], TieBreakFields.widgets, self.tell_change
        )
        self.add_tie_break = menu_button(_("Add a tie-break"), self._unused_columns)
        self.without_zeros = QCheckBox(_("Those who scored 0 are not in the field, and get no award"))
        mentions = [
            (_("None"), "none"),
            (_("In the top half on some part"), "top-half"),
            (_("At least this score on some part:"), "score"),
        ]
        self.mention = Choice(_("Honourable mention"), mentions)
        self.mention_score = field(_("Score for a mention"), width=84)
        self.mention_note = Banner()
        self._lay_out()
        self.parts.itemChanged.connect(self.tell_change)
        self.without_zeros.toggled.connect(self.tell_change)
        self.mention.chosen.connect(self.tell_change)
        self.mention_score.textChanged.connect(self.tell_change)
        self.changed.connect(self._explain)

    def _lay_out(self) -> None:
        parts = column(label(_("The score is the sum of")), (self.parts, 1), self.sum)
        ties = column(
            label(_("Equal scores are told apart by, in this order")),
            (self.tie_breaks, 1),
            row(self.add_tie_break, STRETCH),
        )
        mention = row(label(_("Honourable mention")), self.mention, self.mention_score, STRETCH)
        columns = row((parts, 2), (ties, 3), spacing=20)
        self.lay_out(self.notice, (columns, 1), self.without_zeros, mention, self.mention_note)

    def _title(self, name: str) -> str:
        if name in self._listed:
            return name
        return _("{column} (not loaded yet)").format(column=name)

    def show_awards(self, awards: Awards) -> None:
        self.tie_breaks.clear()
        self.parts.clear()
        self._columns = list(dict.fromkeys([*self._listed, *awards.figure_names]))
        self._given_parts = awards.parts
        for name in self._columns:
            item = QListWidgetItem(self._title(name))
            item.setCheckState(_TICKED if name in awards.parts else _UNTICKED)
            self.parts.addItem(item)
        for tie_break in awards.tie_breaks:
            self._add(tie_break)
        self.without_zeros.setChecked(awards.without_zeros)
        self._show_mention(awards.mention)
        self.tell_change()

    def _show_mention(self, mention: Mention | None) -> None:
        if mention is None:
            self.mention.set_value("none")
        elif mention.score is None:
            self.mention.set_value("top-half")
        else:
            self.mention.set_value("score")
            self.mention_score.setText(cell_text(mention.score))

    def _unused_columns(self) -> list[Action]:
        used = {fields.figure.value() for fields in self.tie_breaks.records}
        unused = [name for name in self._columns if name not in used]
        return [(self._title(name), partial(self._add, TieBreak(name, lower_wins=is_a_cost(name)))) for name in unused]

    def _add(self, tie_break: TieBreak) -> None:
        fields = TieBreakFields(tie_break, [(self._title(name), name) for name in self._columns])
        fields.figure.chosen.connect(self.tell_change)
        fields.lower_wins.chosen.connect(self.tell_change)
        self.tie_breaks.add(fields)

    def _explain(self) -> None:
        parts = self._ticked_parts()
        self.sum.setText(" + ".join(parts) or _("With none ticked, everyone keeps the score that they have now."))
        self.add_tie_break.setEnabled(bool(self._unused_columns()))
        set_shown(self.mention_score, self.mention.value() == "score")
        if self._columns:
            self.notice.clear()
        else:
            text = _(
                "Sums and tie-breaks use a list’s further columns, such as days or penalties. Load such a list first."
            )
            self.notice.say(text)
        if self.mention.value() == "none":
            self.mention_note.clear()
        elif parts:
            self.mention_note.say(_("A part is a ticked column. To go by tasks, tick the tasks instead of the days."))
        else:
            note = _("A mention needs parts: tick the days or tasks above. Until then it goes by the whole score.")
            self.mention_note.say(note, "warning")

    def _ticked_parts(self) -> tuple[str, ...]:
        ticked = [self._columns[at] for at in range(self.parts.count()) if self.parts.item(at).checkState() == _TICKED]
        if set(ticked) == set(self._given_parts):
            return self._given_parts  # in their own order, so that nothing counts as changed
        return tuple(ticked)

    def _chosen_tie_breaks(self) -> tuple[TieBreak, ...]:
        chosen: dict[str, TieBreak] = {}
        for fields in self.tie_breaks.records:
            tie_break = fields.tie_break()
            if tie_break.figure in chosen:
                message = _("{column} is a tie-break already.").format(column=tie_break.figure)
                raise FieldError(message, fields.figure)
            chosen[tie_break.figure] = tie_break
        return tuple(chosen.values())

    def _chosen_mention(self) -> Mention | None:
        if self.mention.value() == "none":
            return None
        if self.mention.value() == "top-half":
            return Mention()
        if not self.mention_score.text().strip():
            raise FieldError(_("Type the score that earns a mention."), self.mention_score)
        with blamed_on(self.mention_score, _("Score for a mention")):
            return Mention(score=parse_score(self.mention_score.text()))

    def added_to(self, awards: Awards) -> Awards:
        return replace(
            awards,
            parts=self._ticked_parts(),
            tie_breaks=self._chosen_tie_breaks(),
            without_zeros=self.without_zeros.isChecked(),
            mention=self._chosen_mention(),
        )
