"""The Awards dialog: a contest's rules and groups, with what they would give."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QTabWidget, QWidget

from gradeapp.document.signature import SUFFIX
from gradeapp.document.store import read_document
from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.events import GroupChange
from gradeapp.engine.contest.group import Group
from gradeapp.engine.contest.set_up import carry_over, set_rules
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.contest.rules_groups import GroupsPage
from gradeapp.views.contest.rules_preview import Draft, RulesPreview, contest_columns
from gradeapp.views.contest.rules_scoring import ScoringPage
from gradeapp.views.contest.rules_tiers import TiersPage
from gradeapp.views.widgets.controls import button, row, set_shown
from gradeapp.views.widgets.dialogs import Dialog, pick_files, run_long, shown_in

_PAGES_WIDTH = 800
_PREVIEW_WIDTH = 420


class AwardsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, _("Awards"))
        self._session = session
        contest = session.contest
        self._carried_show: Mapping[str, Any] = {}
        self._is_filling = False
        self.tiers = TiersPage(held_count=len(contest.common_awards.tiers))
        self.scoring = ScoringPage(contest_columns(contest))
        self.groups = GroupsPage()
        self.preview = RulesPreview(session)
        self.preview.setFixedWidth(_PREVIEW_WIDTH)
        self._titles = {self.tiers: _("Awards"), self.scoring: _("More rules"), self.groups: _("Groups")}
        self.tabs = QTabWidget()
        for page, title in self._titles.items():
            self.tabs.addTab(page, title)
            page.changed.connect(self._refresh)
        borrow = button(_("Use another document’s set-up…"), self._pick_document)
        self.set_body(row((self.tabs, 1), self.preview, spacing=20), None, borrow)
        self._fill(contest.common_awards, contest.groups)
        session.contest_changed.connect(self._follow_feed)
        self.fit(_PAGES_WIDTH + (_PREVIEW_WIDTH if contest.entrants else 0), 500)

    def _fill(self, awards: Awards, groups: Mapping[int, Group]) -> None:
        self._is_filling = True
        self.tiers.show_awards(awards)
        self.scoring.show_awards(awards)
        self.groups.table.show_groups(self._session.contest, groups)
        self._is_filling = False
        self._refresh()

    def _follow_feed(self) -> None:
        if self.isVisible():
            self.preview.forget_scores()
            self.groups.table.follow_contest(self._session.contest)
            self._refresh()

    def _refresh(self) -> None:
        if self._is_filling:
            return
        draft = self._draft()
        for at, (page, title) in enumerate(self._titles.items()):
            self.tabs.setTabText(at, f"{title} (!)" if page.problem.text() else title)
        has_contestants = bool(self._session.contest.entrants)
        set_shown(self.preview, has_contestants)
        self.preview.try_out(draft if has_contestants else None)

    def _draft(self) -> Draft | None:
        """None while some page shows a fault."""
        tiers = self.tiers.checked(self.tiers.awards)
        if tiers is not None:
            self.groups.table.follow_tiers(tiers.tiers, self.tiers.take_renamings())
        awards = self.scoring.checked(partial(self.scoring.added_to, tiers or Awards(())))
        groups = self.groups.checked(partial(self.groups.changes, self._session.contest, awards or Awards(())))
        if tiers is None or awards is None or groups is None:
            return None
        return Draft(awards=awards, groups=groups)

    def _pick_document(self) -> None:
        paths = pick_files(self, _("Use another contest’s set-up"), _("GradeApp documents") + f" (*{SUFFIX})")
        if not paths:
            return
        path = paths[0]
        with shown_in(self.banner):
            if self._session.document.is_at(path):
                raise InputError(_("{name} is already open here.").format(name=path.name))
            earlier = run_long(self, _("Opening…"), partial(read_document, path)).contest
            if earlier.is_empty and not earlier.is_set_up:
                raise InputError(_("{name} has no contest.").format(name=path.name))
            self._carry_over(earlier)
            text = _("These are the rules and groups of {name}. OK also takes its title, colour, logo and score range.")
            self.banner.say(text.format(name=path.name))

    def _carry_over(self, earlier: Contest) -> None:
        """Into the pages, where it can be looked at and changed before it is accepted."""
        contest = self._session.contest
        edit = carry_over(contest, earlier)
        groups = dict(contest.groups)
        for event in edit.events:
            if isinstance(event, GroupChange) and event.group is not None:
                groups[event.key] = event.group
        self._carried_show = edit.show
        self._fill(earlier.common_awards, groups)

    def _go_to_problem(self) -> None:
        page = next(page for page in self._titles if page.problem.text())
        self.tabs.setCurrentWidget(page)
        page.go_to_problem()

    def apply(self) -> bool:
        self.groups.grid.finish_editing()
        draft = self._draft()
        if draft is None:
            self._go_to_problem()
            return False
        if not draft.awards.names and not self.groups.table.has_own_limits:
            raise InputError(_("Add at least one award."))
        contest = self._session.contest
        if draft.awards == contest.common_awards and not draft.groups and not self._carried_show:
            return True
        edit = set_rules(contest, draft.awards, draft.groups)
        return self._session.edit_contest(replace(edit, show={**edit.show, **self._carried_show}))
