"""The overlay's switch, address and viewers, and the other ways out to OBS and vMix."""

import secrets
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QWidget

from gradeapp.i18n import _
from gradeapp.models.contest.show_control import ShowControl
from gradeapp.models.session import Session
from gradeapp.safe_write import replacing
from gradeapp.views.live.networks import networks
from gradeapp.views.live.port_dialog import PortDialog
from gradeapp.views.widgets.controls import Action, Banner, Choice, button, field, holder, label, menu_button, row
from gradeapp.views.widgets.dialogs import ask, pick_folder, pick_target, shown_in

_THIS_COMPUTER = "127.0.0.1"


class OverlayBar(QWidget):
    def __init__(self, session: Session, control: ShowControl, banner: Banner) -> None:
        super().__init__()
        self._session = session
        self._control = control
        self._banner = banner
        self._secret = ""
        self._host = _THIS_COMPUTER  # looked up again only when the secret changes
        self.switch = QCheckBox(_("Overlay for OBS"))
        self.switch.clicked.connect(self._switch)
        self.style_choice = Choice(
            _("Layout"),
            [
                (_("Lower third"), "lower"),
                (_("Name only"), "name"),
                (_("Corner"), "corner"),
                (_("Full screen"), "full"),
            ],
        )
        self.style_choice.chosen.connect(self.refresh)
        self.address = field(_("Overlay address"))
        self.viewers = label(kind="muted")
        self.address.setReadOnly(True)
        self.address.setMinimumWidth(170)
        copy = button(_("Copy"), lambda: QGuiApplication.clipboard().setText(self.address.text()))
        self._details = holder(
            row(self.style_choice, (self.address, 1), copy, menu_button(_("More"), self._more), self.viewers)
        )
        self.setLayout(row(self.switch, (self._details, 9), None))
        control.status_changed.connect(self.refresh)

    def _switch(self, on: bool) -> None:
        self._session.set_show(serving=on)
        self.refresh()

    def _likeliest_host(self) -> str:
        if self._secret and (found := networks()):
            return found[0].address
        return _THIS_COMPUTER

    def _use_host(self, host: str) -> None:
        self._host = host
        self.refresh()

    def _address(self, layout: str) -> str:
        secret = self._session.contest.show.secret
        if secret != self._secret:
            self._secret = secret
            self._host = self._likeliest_host()
        if not self._control.on_air:
            return ""
        return self._control.on_air.address(layout, self._host)

    def refresh(self) -> None:
        serving = self._session.contest.show.serving
        self.switch.setChecked(serving)
        self._details.setVisible(serving)
        if (address := self._address(self.style_choice.value())) != self.address.text():
            self.address.setText(address)
            self.address.setCursorPosition(0)
        self.viewers.setText(_("Viewers: {count}").format(count=self._control.viewers))

    def _more(self) -> list[Action | None]:
        return [
            (_("Save a page for OBS that waits for the app…"), self.save_launcher),
            (_("Copy the address for vMix"), self._copy_for_vmix),
            self._text_files_action(),
            None,
            (_("Set the port…"), self._set_port),
            self._sharing_action(),
            *self._host_actions(),
        ]

    def _host_actions(self) -> list[Action]:
        """Only the operator knows which network the other computer is on."""
        if not self._secret:
            return []
        actions: list[Action] = []
        for network in networks():
            title = _("Use the address {address} ({network})").format(address=network.address, network=network.name)
            actions.append((title, partial(self._use_host, network.address)))
        return actions

    def _set_port(self) -> None:
        PortDialog(self, self._control, self._session.contest.show.port).open()

    def _copy_for_vmix(self) -> None:
        QGuiApplication.clipboard().setText(self._address("") + "vmix.json")

    def _text_files_action(self) -> Action:
        if self._session.contest.show.text_folder:
            return _("Stop writing text files"), partial(self._session.set_show, text_folder="")
        return _("Write text files for OBS…"), self.write_texts

    def _sharing_action(self) -> Action:
        if self._session.contest.show.secret:
            return _("Stop sharing with other computers"), partial(self._session.set_show, secret="")
        return _("Share with another computer…"), self.share

    def save_launcher(self) -> None:
        from gradeapp.broadcast.on_air import launcher_page

        layout = self.style_choice.value()
        if path := pick_target(self, _("Overlay for OBS"), f"gradeapp-{layout}", {".html": "HTML"}):
            with shown_in(self._banner), replacing(path) as temporary:
                temporary.write_text(launcher_page(self._address(layout)), encoding="utf-8")

    def write_texts(self) -> None:
        if folder := pick_folder(self, _("Write text files for OBS…")):
            self._session.set_show(text_folder=str(folder))

    def share(self) -> None:
        who_sees = _(
            "Anyone on this network who has the new address will see what is on air. The address holds a secret."
        )
        firewall = _(
            "If the firewall asks, allow GradeApp; that may need an administrator. "
            "If the other computer still cannot connect, choose another address under More."
        )
        if ask(self, f"{who_sees}\n\n{firewall}", _("Share it")):
            self._session.set_show(secret=secrets.token_urlsafe(12))
