"""What the rules in the Awards dialog would give on the whole list."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHeaderView, QWidget

from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.counts import AwardCount
from gradeapp.engine.contest.group import Group
from gradeapp.engine.contest.results import GroupResults, copy_of, final_results
from gradeapp.engine.contest.set_up import set_rules
from gradeapp.errors import GradeAppError, failure_text
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.models.tables import CellLook, FixedTable
from gradeapp.models.tasks import Task, TaskRunner
from gradeapp.progress import Progress
from gradeapp.views.widgets.controls import Banner, column, label
from gradeapp.views.widgets.table_view import TableView
from gradeapp.wording.contests import group_label, score_text, tier_label

_PAUSE_MILLISECONDS = 120


class Draft(NamedTuple):
    awards: Awards
    groups: Mapping[int, Group | None]  # those that change


class _Trial(NamedTuple):
    groups: list[GroupResults]
    group_names: dict[int, str]
    changed_scores: int
    missing_columns: list[str]


def _tried(before: Contest, draft: Draft, progress: Progress) -> _Trial:
    contest = copy_of(before)
    progress(0, 0)
    edit = set_rules(contest, draft.awards, draft.groups)
    contest.apply(edit)
    progress(0, 0)
    listed = contest_columns(contest)
    return _Trial(
        groups=final_results(contest),
        group_names={key: group_label(contest, key) for key in contest.groups},
        changed_scores=sum(before.score(key) != contest.score(key) for key in edit.entrants),
        missing_columns=[name for name in draft.awards.figure_names if name not in listed],
    )


def contest_columns(contest: Contest) -> list[str]:
    names = (figure.name for entrant in contest.entrants.values() for figure in entrant.figures)
    return list(dict.fromkeys(names))


def _warnings(trial: _Trial) -> str:
    warnings = []
    if trial.changed_scores:
        warnings.append(_("Scores that this sum changes: {count:,}.").format(count=trial.changed_scores))
    if trial.missing_columns:
        warnings.append(_("Not loaded yet: {columns}.").format(columns=", ".join(trial.missing_columns)))
    return " ".join(warnings)


def _group_heading(trial: _Trial, group: GroupResults) -> CellLook:
    return CellLook(f"{trial.group_names[group.key]} ({group.field:,})", muted=True)


def _award_row(count: AwardCount) -> list[CellLook | str]:
    awarded = f"{count.awarded:,}"
    if count.guests:
        awarded += f" + {count.guests:,}"
    return [tier_label(count.name), score_text(count.cutoff), awarded]


def _summary(trial: _Trial) -> str:
    field = sum(group.field for group in trial.groups)
    sentences = [_("In the field: {count:,}. The counts are per award, not cumulative.").format(count=field)]
    if any(count.guests for group in trial.groups for count in group.counts):
        sentences.append(_("Those after a + are unofficial."))
    return " ".join(sentences)


class RulesPreview(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._draft: Draft | None = None
        self._before: Contest | None = None  # a copy that tasks read, and no feed changes under them
        self._runner = TaskRunner(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self.table = FixedTable()
        self._view = TableView(_("On the whole list"), self.table)
        self.summary = label(kind="muted", wrap=True)
        self.warning = Banner()
        heading = label(_("On the whole list"), size=1.05)
        self.setLayout(column(heading, (self._view, 1), self.summary, self.warning))
        self._pause.timeout.connect(self._start)
        self._runner.finished.connect(self._show)

    @property
    def is_working(self) -> bool:
        return self._pause.isActive() or self._runner.running

    def forget_scores(self) -> None:
        self._before = None

    def try_out(self, draft: Draft | None) -> None:
        """None is for rules with a fault, which give nothing."""
        self._draft = draft
        self._runner.cancel()
        if draft is None:
            self._pause.stop()
            self.table.show(self.table.titles, [])
            self.summary.setText(_("The awards appear here once the rules are complete."))
            self.warning.clear()
        else:
            self.summary.setText(_("Working…"))
            self._pause.start()

    def _start(self) -> None:
        assert self._draft is not None
        if self._session.busy:
            self._pause.start()
            return
        self._before = self._before or copy_of(self._session.contest)
        self._runner.start(partial(_tried, self._before, self._draft))

    def _show(self, task: Task[_Trial]) -> None:
        try:
            trial = task.result()
        except Exception as error:
            self.table.show(self.table.titles, [])
            self.summary.clear()
            self.warning.complain(failure_text(error))
            if not isinstance(error, GradeAppError):
                raise  # for the log
            return
        self._show_counts(trial)
        self.summary.setText(_summary(trial))
        self.warning.say(_warnings(trial), "warning")

    def _show_counts(self, trial: _Trial) -> None:
        titles = [_("Award"), _("Cutoff score"), _("Awarded")]
        rows: list[list[CellLook | str]] = []
        headings = []
        for group in trial.groups:
            if len(trial.group_names) > 1:
                headings.append(len(rows))
                rows.append([_group_heading(trial, group), "", ""])
            rows += map(_award_row, group.counts)
        self.table.show(titles, rows, right=range(1, len(titles)))
        self._view.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._view.clearSpans()
        for heading in headings:
            self._view.setSpan(heading, 0, 1, len(titles))
