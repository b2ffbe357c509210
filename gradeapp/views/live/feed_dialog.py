"""Where scores come from by themselves."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gradeapp.broadcast.feeds.cms_contests import CONTESTS_QUESTION, LEAVE_OUT_ABSENT, choice_text
from gradeapp.broadcast.feeds.feed import FeedContest, is_address
from gradeapp.broadcast.feeds.part_question import PART_QUESTION, UNSAID, part_answers
from gradeapp.engine.identity import tidy
from gradeapp.engine.numbers import shortened
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.widgets.controls import STRETCH, Choice, button, check_box, column, field, form, label, row
from gradeapp.views.widgets.dialogs import Dialog, pick_files


class FeedDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, contests: Sequence[FeedContest] = ()) -> None:
        super().__init__(parent, _("Feed"))
        self._session = session
        show = session.contest.show
        self.source = field(_("Source"), show.feed, hint=_("A score file, or the address of a CMS ranking server"))
        self.column = field(_("Column of scores"), show.feed_column, hint=_("The total, or the only one"))
        self._is_a_sum = bool(session.contest.common_awards.parts)
        meanings = [(answer.text, answer.key) for answer in part_answers(session.contest)]
        self.part = Choice(_("The feed’s score is"), [(_("As its headings say, or else ask"), UNSAID), *meanings])
        self._show_kept_part()
        self.mode = Choice(_("New scores"), [(_("Wait in the queue"), False), (_("Go straight on air"), True)])
        self.mode.set_value(show.feed_on_air)
        self.contests = {each.key: check_box(shortened(each.name).replace("&", "&&"), each.counts) for each in contests}
        self._contest_boxes = column(*self.contests.values())
        leaves_out = bool(show.feed_answers.get(LEAVE_OUT_ABSENT))
        self.leave_out = check_box(_("Leave out accounts until they submit or score"), leaves_out)
        advice = _("A changed score is a correction. While a feed is connected, nobody is shown as safe or out.")
        self._fields = form(
            (_("Source"), row((self.source, 1), button(_("Choose…"), self._pick))),
            (_("Column of scores"), self.column),
            (_("Contests that count"), self._contest_boxes),
            (_("The feed’s score is"), self.part),
            (_("New scores"), self.mode),
            ("", self.leave_out),
        )
        extras = [button(_("Disconnect"), self._disconnect)] if show.feed else []
        self.set_body(column(self._fields, label(advice, "muted", wrap=True), STRETCH), _("Connect"), *extras)
        self._show_what_applies()
        self.source.textChanged.connect(self._show_what_applies)
        self.source.textChanged.connect(self._show_kept_part)
        self.column.textChanged.connect(self._show_kept_part)
        self.fit(640, 240)
        self.source.setFocus()

    def _kept_answers(self) -> dict[str, str]:
        """None, if they were about other scores."""
        show = self._session.contest.show
        if self.source.text().strip() != show.feed or tidy(self.column.text()) != show.feed_column:
            return {}
        return show.feed_answers

    def _show_kept_part(self) -> None:
        kept = self._kept_answers().get(PART_QUESTION)
        is_offered = any(answer.key == kept for answer in part_answers(self._session.contest))
        self.part.set_value(kept if is_offered else UNSAID)

    def _offers_contests(self) -> bool:
        return len(self.contests) > 1 and self.source.text().strip() == self._session.contest.show.feed

    def _show_what_applies(self) -> None:
        is_server = is_address(self.source.text().strip())
        self._fields.setRowVisible(1, not is_server)
        self._fields.setRowVisible(self._contest_boxes, self._offers_contests())
        self._fields.setRowVisible(self.part, self._is_a_sum)
        self._fields.setRowVisible(self.leave_out, is_server)

    def _with_server_choices(self, answers: dict[str, str]) -> dict[str, str]:
        chosen = {key: answer for key, answer in answers.items() if key != LEAVE_OUT_ABSENT}
        if self.leave_out.isChecked():
            chosen[LEAVE_OUT_ABSENT] = "yes"
        if self._offers_contests():
            counts = {key: box.isChecked() for key, box in self.contests.items()}
            if not any(counts.values()):
                raise InputError(_("Choose at least one contest."))
            chosen[CONTESTS_QUESTION] = choice_text(counts)
        return chosen

    def _pick(self) -> None:
        for path in pick_files(self, _("Source"))[:1]:
            self.source.setText(str(path))

    def _disconnect(self) -> None:
        if self._session.set_show(feed="", feed_answers={}, feed_paused=False, clock_end=None):
            self.reject()

    def apply(self) -> bool:
        source = self.source.text().strip()
        if not is_address(source) and not (Path(source).is_absolute() and Path(source).parent.is_dir()):
            raise InputError(_("Choose a file, or type an address that starts with http:// or https://."))
        answers = self._kept_answers()
        if self._is_a_sum:
            answers = answers | {PART_QUESTION: self.part.value()}
            # A wrong answer writes over a day, and what a feed does is not for Undo.
            if not self._session.keep_copy_before_import(source):
                return False
        if is_address(source):
            answers = self._with_server_choices(answers)
        return self._session.set_show(
            feed=source,
            feed_column=tidy(self.column.text()),
            feed_answers=answers,
            feed_on_air=self.mode.value(),
            feed_paused=False,
        )
