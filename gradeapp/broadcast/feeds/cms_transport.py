"""How a request reaches a ranking server: the proxy, the certificates and the password."""

import ipaddress
import ssl
import urllib.request
from base64 import b64encode

import httpx
import truststore

from gradeapp.i18n import _

_LOCAL_ENDINGS = (".localhost", ".local", ".lan", ".internal", ".home.arpa")


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_ENDINGS)


def proxy_setting(url: httpx.URL) -> str:
    """The system's, or nothing. A proxy cannot reach this computer or the hall's network."""
    if _is_local(url.host):
        return ""
    settings = urllib.request.getproxies()
    setting = settings.get(url.scheme) or settings.get("all") or settings.get("socks")
    if not setting or urllib.request.proxy_bypass(url.host):
        return ""
    if "://" not in setting:
        return "http://" + setting
    return setting


def is_socks(setting: str) -> bool:
    return setting.lower().startswith("socks")


class CmsTransport(httpx.BaseTransport):
    """Decides for each request, since a redirect may lead anywhere."""

    def __init__(self, address: httpx.URL, login: str) -> None:
        self._address = address
        self._login = login
        self._by_proxy: dict[str, httpx.HTTPTransport] = {}

    def _may_have_password(self, url: httpx.URL) -> bool:
        if url.host != self._address.host:
            return False
        return url.scheme == "https" or (url.scheme, url.port) == (self._address.scheme, self._address.port)

    def _through(self, proxy: str) -> httpx.HTTPTransport:
        if proxy not in self._by_proxy:
            trusted = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            try:
                self._by_proxy[proxy] = httpx.HTTPTransport(verify=trusted, proxy=proxy or None)
            except (ValueError, httpx.InvalidURL):  # their words may quote the proxy's password
                raise httpx.ProxyError(_("its address is not valid")) from None
        return self._by_proxy[proxy]

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        request.headers.pop("Authorization", None)
        if self._login and self._may_have_password(request.url):
            request.headers["Authorization"] = "Basic " + b64encode(self._login.encode()).decode()
        proxy = proxy_setting(request.url)
        if is_socks(proxy):  # which we cannot speak, and the direct way is often open
            proxy = ""
        return self._through(proxy).handle_request(request)

    def close(self) -> None:
        for transport in list(self._by_proxy.values()):
            transport.close()
