"""This module speaks HTTP to a phone's browser: fixed files, or the upgrade to a link.

A general web server would hide its connections from us, and each must count as a stranger and
have its time limits from the moment that it is accepted.
"""

import re
from collections.abc import Callable, Mapping
from http import HTTPStatus

import h11
import trio
from wsproto.connection import ConnectionType
from wsproto.events import AcceptConnection
from wsproto.handshake import H11Handshake
from wsproto.utilities import ProtocolError

from p2pcards.net import limits
from p2pcards.net.websocket import WebSocket
from p2pcards.server import policies
from p2pcards.server.phones.files import File

_A_PHONE_SERVER = re.compile(r"http://(\d{1,3}(?:\.\d{1,3}){3}:\d{4,5})")
_PIECE_BYTES = 64 * 1024
_WITH_A_REFUSAL = {"content-security-policy": policies.FOR_A_REFUSAL, "connection": "close"}


class _Refused(Exception):
    """`_Refused` ends a connection with an HTTP error status."""

    def __init__(self, status: HTTPStatus) -> None:
        self.status = status


class HttpConnection:
    """An `HttpConnection` answers the requests on one accepted stream, within time limits."""

    def __init__(
        self,
        stream: trio.abc.Stream,
        host: str,
        files: Mapping[str, File],
        welcomes_page_from: Callable[[str], bool],
    ) -> None:
        """`host` is the address and port that the connection came to."""
        self._stream, self._host, self._files = stream, host, files
        self._welcomes_page_from = welcomes_page_from
        self._http = h11.Connection(h11.SERVER, max_incomplete_event_size=limits.HEADER_BYTES)

    async def serve(self, on_page: Callable[[], None]) -> WebSocket | None:
        """Answer requests until the connection is spent, or has become a WebSocket."""
        try:
            while request := await self._next_request():
                headers = dict(request.headers)
                path = request.target.decode("ascii").partition("?")[0]
                # Under any other name, this is somebody's site that has been pointed at us.
                if headers.get(b"host") != self._host.encode():
                    raise _Refused(HTTPStatus.MISDIRECTED_REQUEST)
                if request.method not in (b"GET", b"HEAD"):
                    raise _Refused(HTTPStatus.METHOD_NOT_ALLOWED)
                if path == "/link":
                    return await self._upgrade(request)
                if path not in self._files:
                    raise _Refused(HTTPStatus.NOT_FOUND)
                if path == "/":
                    on_page()
                may_zip = b"gzip" in headers.get(b"accept-encoding", b"")
                await self._send_file(self._files[path], may_zip, request.method == b"HEAD")
                self._http.start_next_cycle()
        except _Refused as refused:
            await self._send_head(refused.status, _WITH_A_REFUSAL, 0)
        except (h11.ProtocolError, ProtocolError, UnicodeError):
            pass
        return None

    async def _next_request(self) -> h11.Request | None:
        """Read a request. Return None at the end, and for a request with a body."""
        with trio.fail_after(limits.HANDSHAKE_SECONDS):
            request = await self._next_event()
            if not isinstance(request, h11.Request):
                return None
            return request if isinstance(await self._next_event(), h11.EndOfMessage) else None

    async def _next_event(self) -> object:
        while (event := self._http.next_event()) is h11.NEED_DATA:
            self._http.receive_data(bytes(await self._stream.receive_some(4096)))
        return event

    async def _upgrade(self, request: h11.Request) -> WebSocket:
        origin = dict(request.headers).get(b"origin", b"").decode("ascii", "replace")
        other = _A_PHONE_SERVER.fullmatch(origin)
        if origin != f"http://{self._host}" and not (other and self._welcomes_page_from(other[1])):
            raise _Refused(HTTPStatus.FORBIDDEN)
        handshake = H11Handshake(ConnectionType.SERVER)
        handshake.initiate_upgrade_connection(list(request.headers), "/link")
        await self._send(handshake.send(AcceptConnection()))
        return WebSocket(self._stream, self._http.trailing_data[0], limits.MESSAGE_BYTES)

    async def _send_file(self, file: File, may_zip: bool, only_head: bool) -> None:
        headers = {
            "content-type": file.media_type,
            "content-security-policy": file.policy.format(port=self._host.rpartition(":")[2]),
            "cache-control": "max-age=31536000, immutable" if file.never_changes else "no-cache",
            "vary": "accept-encoding",
        }
        content = file.content
        if may_zip and file.zipped:
            content, headers["content-encoding"] = file.zipped, "gzip"
        await self._send_head(HTTPStatus.OK, headers, len(content))
        for start in range(0, 0 if only_head else len(content), _PIECE_BYTES):
            await self._send(self._http.send(h11.Data(content[start : start + _PIECE_BYTES])))
        self._http.send(h11.EndOfMessage())

    async def _send_head(self, status: HTTPStatus, headers: dict[str, str], length: int) -> None:
        always = {
            "content-length": str(length),
            "x-content-type-options": "nosniff",
            "referrer-policy": "no-referrer",
            "cross-origin-resource-policy": "same-origin",
        }
        fields = [*(headers | always).items()]
        head = h11.Response(status_code=status, reason=status.phrase, headers=fields)
        await self._send(self._http.send(head))

    async def _send(self, data: bytes) -> None:
        with trio.fail_after(limits.SEND_SECONDS):
            await self._stream.send_all(data)
