"""Narrows a list of students to one class."""

from gradeapp.i18n import _
from gradeapp.models.grades.students import StudentTable
from gradeapp.models.session import TermChange
from gradeapp.views.widgets.controls import Choice


def class_title(name: str) -> str:
    if name.isdecimal():
        return _("Class {name}").format(name=name)
    return name


class ClassChooser(Choice[str]):
    """It is seen only while the term has several classes."""

    def __init__(self, table: StudentTable) -> None:
        super().__init__(_("Class"))
        self._table = table
        self.chosen.connect(table.show_class)
        table.session.term_changed.connect(self._follow)
        if not self._list_classes():
            self.hide()

    def _list_classes(self) -> bool:
        """Gives whether there is a choice."""
        classes = self._table.classes()
        if len(classes) < 2:
            classes = []
        if self._table.class_shown not in ("", *classes):
            self._table.show_class("")
        self.set_options([(_("All classes"), ""), *((class_title(name), name) for name in classes)])
        self.set_value(self._table.class_shown)
        return bool(classes)

    def _follow(self, change: TermChange) -> None:
        if change.edit.students:
            self.setVisible(self._list_classes())
