"""Stating a contest's rules with the controls of the Awards dialog."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from gradeapp.views.contest.rules_dialog import AwardsDialog
from tests.support.user import rows_of


def load_as_proposed(app, *paths):
    """Gives the likeliest answer to each of the preview's questions."""
    preview = app.drop(*paths)
    while preview.questions.asked:
        app.click(preview.questions.buttons[0])
        app.preview()
    app.click(preview.confirm)


class Organizer:
    def __init__(self, app):
        self.app = app
        app.go("live")
        app.click("Awards…")
        self.dialog = app.dialog(AwardsDialog)

    def turn_to(self, page):
        self.dialog.tabs.setCurrentWidget(page)
        self.app.settle()
        return page

    def set_tiers(self, kind, rounding=None, **limits):
        rows = self.turn_to(self.dialog.tiers).rows
        while len(rows.records) < len(limits):
            self.app.click("Add an award")
        for fields, (name, limit) in zip(rows.records, limits.items(), strict=True):
            self.app.fill(fields.name, name)
            fields.kind.choose(kind)
            self.app.fill(fields.limit, str(limit))
            if rounding:
                fields.rounding.choose(rounding)

    def tick(self, *columns):
        parts = self.turn_to(self.dialog.scoring).parts
        for column in columns:
            (item,) = parts.findItems(column, Qt.MatchFlag.MatchExactly)
            parts.setCurrentItem(item)
            parts.setFocus()
            self.app.press("Space")

    def break_ties_by_lower(self, *columns):
        page = self.turn_to(self.dialog.scoring)
        for column in columns:
            self.app.choose_from("Add a tie-break", column)
            page.tie_breaks.records[-1].lower_wins.choose(True)

    def type_in_groups(self, row, column, text):
        self.app.click_cell(self.turn_to(self.dialog.groups).grid, row, column)
        self.app.type(text + "\n")

    def paste_in_groups(self, text, at=None):
        page = self.turn_to(self.dialog.groups)
        if at:
            self.app.click_cell(page.grid, *at)
        QGuiApplication.clipboard().setText(text)
        self.app.press("Ctrl+V")

    def load_table(self, path):
        self.turn_to(self.dialog.groups)
        self.app.picked = [path]
        self.app.click("Load a table…")

    def groups(self):
        return rows_of(self.dialog.groups.table)

    def preview(self):
        self.app.until(lambda: not self.dialog.preview.is_working)
        return rows_of(self.dialog.preview.table)
