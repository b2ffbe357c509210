"""Keeps a preview true to the document that it was opened on, which the Finder or a menu can change beneath it."""

from PySide6.QtCore import QObject

from gradeapp.i18n import _
from gradeapp.views.importing.dialog import ImportDialog
from gradeapp.views.window.desk import Desk


class PreviewGuard(QObject):
    """It lasts as long as the preview."""

    def __init__(self, dialog: ImportDialog, desk: Desk) -> None:
        super().__init__(dialog)
        self._dialog = dialog
        self._desk = desk
        desk.session.term_changed.connect(dialog.plan_again)
        desk.session.other_term_shown.connect(self._close_preview)
        desk.document_replaced.connect(self._close_preview)

    def _close_preview(self) -> None:
        dialog = self._dialog
        dialog.outdated = True
        if dialog.isVisible() and not dialog.finishing:
            dialog.reject()
            text = _("The import was closed, because it was for the document or term that was open before.")
            self._desk.banner.say(text, "warning", closable=True)
