"""Asks what a further list, or several lists at once, are. The review follows."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QRadioButton, QWidget

from gradeapp.engine.contest.list_proposals import likely_kind, overlaps, possible_kinds
from gradeapp.engine.contest.review import Review
from gradeapp.engine.contest.score_lists import Kind, Meaning, ScoreList, review_lists
from gradeapp.i18n import _, ngettext
from gradeapp.models.session import Session
from gradeapp.views.contest.review_dialog import ListReviewDialog
from gradeapp.views.importing.list_places import ListPlaces
from gradeapp.views.widgets.controls import STRETCH, column, holder, label
from gradeapp.views.widgets.dialogs import Dialog, shown_in


def _kind_text(kind: Kind, lists: Sequence[ScoreList]) -> str:
    if kind is Kind.MORE and any(each.names_groups for each in lists):
        return _("More contestants: each joins the group that the list gives")
    return {
        Kind.REJUDGE: _("A rejudge: the new scores replace the old"),
        Kind.PART: _("Another day or part: each contestant’s scores are added up"),
        Kind.GROUP: _("Another division or group: it is ranked by itself"),
        Kind.MORE: _("More contestants: they are ranked with the rest"),
    }[kind]


class FurtherListDialog(Dialog):
    """It is accepted when its review is. Cancelling the review comes back here."""

    def __init__(self, parent: QWidget, session: Session, lists: Sequence[ScoreList]) -> None:
        contest = session.contest
        found = session.run_long(_("Working…"), lambda _progress: overlaps(contest, lists))
        super().__init__(parent, _("Load a list"))
        self._session = session
        self._lists = lists
        self._matched = sum(overlap.matched for overlap in found)
        self.kinds = {kind: QRadioButton(_kind_text(kind, lists)) for kind in possible_kinds(contest, lists)}
        self.places = ListPlaces(contest, lists, found)
        question = _("What is this list?") if len(lists) == 1 else _("What are these lists?")
        card = holder(column(self.places, margin=12), "card")
        self.set_body(column(label(question, size=1.25), *self.kinds.values(), card, STRETCH), _("Review…"))
        likely = self.kinds[likely_kind(contest, lists, found)]
        likely.setChecked(True)
        likely.setFocus()
        for choice in self.kinds.values():
            choice.toggled.connect(self._show_kind)
        self._show_kind()
        self.resize(760, self.sizeHint().height())

    @property
    def kind(self) -> Kind:
        return next(kind for kind, choice in self.kinds.items() if choice.isChecked())

    def _show_kind(self) -> None:
        self.places.show_kind(self.kind)
        self.banner.clear()
        if self.kind.adds_everyone and self._matched:
            text = ngettext(
                "{count:,} row matches another contestant, who would then be in the contest twice.",
                "{count:,} rows match other contestants, who would then be in the contest twice.",
                self._matched,
            )
            self.banner.say(text.format(count=self._matched), "warning")

    def _review(self, meaning: Meaning) -> Review:
        contest = self._session.contest
        return self._session.run_long(_("Working…"), lambda _progress: review_lists(contest, self._lists, meaning))

    def apply(self) -> bool:
        meaning = self.places.meaning(self.kind)
        names = ", ".join(each.name for each in self._lists)
        title = _("Review: {names}").format(names=names)
        dialog = ListReviewDialog(self, self._session, title, self._review(meaning), source=names)
        dialog.outdated.connect(partial(self._review_again, dialog, meaning), Qt.ConnectionType.QueuedConnection)
        dialog.accepted.connect(lambda: self.done(QDialog.DialogCode.Accepted))
        dialog.open()
        return False

    def _review_again(self, dialog: ListReviewDialog, meaning: Meaning) -> None:
        with shown_in(dialog.banner):
            dialog.show_review(self._review(meaning))
