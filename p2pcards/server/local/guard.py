"""This module lets in the player's own page, and no other site, program or user of this machine."""

import hmac
import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from p2pcards.server import policies

_HEADERS = {
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cross-origin-opener-policy": "same-origin",
    "cache-control": "no-store",
}
_REFUSAL = "This is not the link to your card table. Use the one that p2pcards printed."


class Guard:
    """A `Guard` serves an app under a secret path. A cookie would go to every local port too."""

    def __init__(self, app: ASGIApp) -> None:
        self.path = _secret_path()
        self._app = app
        self._for_one_use: str | None = None

    def path_for_one_use(self) -> str:
        """Make a path for the browser's command line, which this machine's other users can read."""
        self._for_one_use = _secret_path()
        return self._for_one_use

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                policy = policies.for_the_laptop(scope["server"][1])
                headers.setdefault("content-security-policy", policy)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app if scope["type"] == "lifespan" else self._answerer(scope)
        await app({**scope, "root_path": self.path.rstrip("/")}, receive, send_with_headers)

    def _answerer(self, scope: Scope) -> ASGIApp:
        if _is_from_our_page(scope):
            if _is_under(self.path, scope):
                return self._app
            if self._for_one_use and _is_under(self._for_one_use, scope):
                self._for_one_use = None
                return RedirectResponse(self.path, 303)
        return PlainTextResponse(_REFUSAL, 403)


def _secret_path() -> str:
    return f"/{secrets.token_hex(16)}/"


def _is_under(path: str, scope: Scope) -> bool:
    return hmac.compare_digest(scope["raw_path"][: len(path)], path.encode())


def _is_from_our_page(scope: Scope) -> bool:
    """Check Host, which stops DNS rebinding, and Origin, which stops another site's scripts."""
    headers, port = Headers(scope=scope), scope["server"][1]
    host, origin = headers.get("host"), headers.get("origin")
    if host not in (f"127.0.0.1:{port}", f"localhost:{port}"):
        return False
    only_reads = scope["type"] == "http" and scope["method"] in ("GET", "HEAD")
    return origin == f"http://{host}" or (origin is None and only_reads)
