"""Where scores come from by themselves."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from gradeapp.broadcast.feeds.feed import is_address
from gradeapp.engine.identity import tidy
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.widgets.controls import STRETCH, Choice, button, column, field, form, label, row
from gradeapp.views.widgets.dialogs import Dialog, pick_files


class FeedDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, _("Feed"))
        self._session = session
        show = session.contest.show
        self.source = field(_("Source"), show.feed, hint=_("A score file, or the address of a CMS ranking server"))
        self.column = field(_("Column of scores"), show.feed_column, hint=_("The total, or the only one"))
        self.mode = Choice(_("New scores"), [(_("Wait in the queue"), False), (_("Go straight on air"), True)])
        self.mode.set_value(show.feed_on_air)
        self.source.textChanged.connect(lambda text: self.column.setEnabled(not is_address(text.strip())))
        advice = _("A changed score is a correction. While a feed is connected, nobody is shown as safe or out.")
        fields = form(
            (_("Source"), row((self.source, 1), button(_("Choose…"), self._pick))),
            (_("Column of scores"), self.column),
            (_("New scores"), self.mode),
        )
        extras = [button(_("Disconnect"), self._disconnect)] if show.feed else []
        self.set_body(column(fields, label(advice, "muted", wrap=True), STRETCH), _("Connect"), *extras)
        self.fit(640, 240)
        self.source.setFocus()

    def _pick(self) -> None:
        for path in pick_files(self, _("Source"))[:1]:
            self.source.setText(str(path))

    def _disconnect(self) -> None:
        if self._session.set_show(feed="", feed_answers={}, feed_paused=False):
            self.reject()

    def apply(self) -> bool:
        source = self.source.text().strip()
        if not is_address(source) and not (Path(source).is_absolute() and Path(source).parent.is_dir()):
            raise InputError(_("Choose a file, or type an address that starts with http:// or https://."))
        show = self._session.contest.show
        score_column = tidy(self.column.text())
        answers = show.feed_answers
        if source != show.feed or score_column != show.feed_column:  # they were about other scores
            answers = {}
        return self._session.set_show(
            feed=source,
            feed_column=score_column,
            feed_answers=answers,
            feed_on_air=self.mode.value(),
            feed_paused=False,
        )
