"""Who may use the server: its own page, at its own address, and with --lan only with the token."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse

from unshuffle.messages import LANGUAGES, _, translate


@dataclass(frozen=True)
class Guard:
    """`hosts` are the names and addresses by which the server on `port` may be called."""

    hosts: Collection[str]
    port: int
    token: str = ""

    def intercept(self, request: Request) -> Response | None:
        """The response to a request that may not go on."""
        host = request.headers.get("host", "")
        name, _colon, port = host.lower().partition(":")
        # Another site can point a name of its own at this machine, but can't forge the Host.
        if name not in self.hosts or (port or "80") != str(self.port):
            return _refusal(_("This is not the app's address. Use the one that it printed."))
        if request.headers.get("origin") not in (None, f"http://{host}"):
            return _refusal(_("Only the app's own page may call it."))
        if not self.token:
            return None
        if self._is_token(request.query_params.get("token")):
            return self._admission()
        if not self._is_token(request.cookies.get(self._cookie)):
            return _refusal(
                _("Scan the QR code that `unshuffle app --lan` printed, or use its link.")
            )
        return None

    @property
    def _cookie(self) -> str:
        # A browser shares its cookies among a host's ports.
        return f"unshuffle-{self.port}"

    def _is_token(self, text: str | None) -> bool:
        return secrets.compare_digest((text or "").encode(), self.token.encode())

    def _admission(self) -> Response:
        """Moves the token from the address to a cookie, so that a shared link won't carry it."""
        response = RedirectResponse("/", 303)
        response.set_cookie(self._cookie, self.token, httponly=True, samesite="lax")
        return response


def _refusal(reason: str) -> Response:
    """In every language, as the page that knows the user's own has not loaded."""
    return PlainTextResponse("".join(f"{translate(reason, each)}\n" for each in LANGUAGES), 403)
