"""The overlay's port."""

from PySide6.QtWidgets import QWidget

from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.contest.show_control import ShowControl
from gradeapp.views.widgets.controls import column, field, form, label
from gradeapp.views.widgets.dialogs import Dialog, count_in

_LOWEST = 1024  # those below need an administrator
_HIGHEST = 65535


class PortDialog(Dialog):
    def __init__(self, parent: QWidget, control: ShowControl, port: int) -> None:
        super().__init__(parent, _("Port"))
        self._control = control
        self.port = field(_("Port"), str(port), width=90)
        advice = label(
            _("The port is part of the overlay’s address. Copy the new address into OBS."), "muted", wrap=True
        )
        self.set_body(column(form((_("Port"), self.port)), advice))
        self.setMinimumWidth(420)

    def apply(self) -> bool:
        port = count_in(self.port)
        if port is None or not _LOWEST <= port <= _HIGHEST:
            message = _("The port must be a whole number from {lowest} to {highest}.")
            raise InputError(message.format(lowest=_LOWEST, highest=_HIGHEST))
        self._control.move_to_port(port)
        return True
