"""The addresses at which another computer may reach this one."""

from typing import NamedTuple


class Network(NamedTuple):
    name: str
    address: str
    is_physical: bool  # a cable or Wi-Fi that was given an address; a VPN is not, as far as the system tells


def networks() -> list[Network]:
    """The likeliest comes first."""
    from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface

    physical = (QNetworkInterface.InterfaceType.Ethernet, QNetworkInterface.InterfaceType.Wifi)
    found = []
    for interface in QNetworkInterface.allInterfaces():
        if not interface.flags() & QNetworkInterface.InterfaceFlag.IsRunning:
            continue
        for entry in interface.addressEntries():
            address = entry.ip()
            is_ipv4 = address.protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
            if is_ipv4 and not address.isLoopback():
                is_physical = interface.type() in physical and not address.isLinkLocal()
                found.append(Network(interface.humanReadableName(), address.toString(), is_physical))
    return sorted(found, key=lambda network: not network.is_physical)
