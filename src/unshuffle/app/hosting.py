"""Where the server listens: on loopback, and with --lan also on this machine's home network."""

import errno
import ipaddress
import mimetypes
import secrets
import socket

import ifaddr
import uvicorn

from unshuffle.app.guard import Guard
from unshuffle.app.server import make_app, page_folder
from unshuffle.errors import LimitError
from unshuffle.messages import _, sentences

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8543
"""The same each time, so that links and settings last from one run to the next."""
HOME_NETWORKS = tuple(map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""The likeliest first: the later ones are more often a VPN's or a container's."""
PAGE_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
"""Python asks Windows's registry, where a wrong type is common and leaves the page blank."""


def lan_addresses() -> list[str]:
    """This machine's private addresses, from its list of interfaces."""
    own = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    found = [
        address
        for network in HOME_NETWORKS
        for address in own
        if isinstance(address, str) and ipaddress.ip_address(address) in network
    ]
    if not found:
        raise LimitError(_("This computer is on no home network. Join the phone's Wi-Fi first."))
    return list(dict.fromkeys(found))


class Host:
    """A server that is listening. `links` open it: on this machine, then on the network."""

    def __init__(self, port: int | None, *, lan: bool) -> None:
        page = page_folder()
        for suffix, media_type in PAGE_TYPES.items():
            mimetypes.add_type(media_type, suffix)
        addresses = [LOOPBACK, *(lan_addresses() if lan else [])]
        self._sockets = _listen(addresses, port)
        port = self._sockets[0].getsockname()[1]
        guard = Guard({"localhost", *addresses}, port, secrets.token_urlsafe(16) if lan else "")
        query = f"?token={guard.token}" if lan else ""
        self.links = [f"http://{address}:{port}/{query}" for address in addresses]
        config = uvicorn.Config(
            make_app(guard, page),
            log_level="critical",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            # Ctrl-C must not wait for a search to end.
            timeout_graceful_shutdown=0,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Serves until Ctrl-C or `stop`."""
        self._server.run(self._sockets)

    def stop(self) -> None:
        self._server.should_exit = True


def _listen(addresses: list[str], port: int | None) -> list[socket.socket]:
    """With no `port`, the usual one, or any if that is taken."""
    sockets: list[socket.socket] = []
    number = USUAL_PORT if port is None else port
    try:
        for address in addresses:
            sockets.append(socket.create_server((address, number)))
            number = sockets[0].getsockname()[1]
    except OSError as error:
        for each in sockets:
            each.close()
        if port is None:
            return _listen(addresses, 0)
        if error.errno == errno.EADDRINUSE:
            cause = _("Port {port} is in use.", port=number)
        else:
            cause = _("Port {port} can't be opened.", port=number)
        raise LimitError(sentences(cause, _("Choose another with --port."))) from error
    return sockets
