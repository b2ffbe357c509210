"""Says that some students' terms are not yet one record, while that is so."""

from gradeapp.engine.grades.links import open_links
from gradeapp.i18n import _, ngettext
from gradeapp.models.session import Session
from gradeapp.views.widgets.controls import Banner


class LinksBanner(Banner):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def refresh(self, *, wanted: bool) -> None:
        found = open_links(self._session.document.gradebook)
        count = len(found.proposals) + len(found.namesakes)
        if not count or not wanted:
            self.clear()
            return
        text = ngettext(
            "{count:,} name is in several terms without being linked, so its averages are not pooled yet.",
            "{count:,} names are in several terms without being linked, so their averages are not pooled yet.",
            count,
        )
        self.say(text.format(count=count), "warning", [(_("Link students…"), self._open_dialog)])

    def _open_dialog(self) -> None:
        from gradeapp.views.linking.dialog import LinksDialog

        LinksDialog(self.window(), self._session).open()
