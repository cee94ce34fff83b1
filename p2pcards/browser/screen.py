"""This module handles the messages between a phone's page and its peer, in a worker or lent.

They are a laptop page's commands and view models. A phone has no HTTP to its peer, so its requests
for past matches come this way too, each with a number that its answer repeats.
"""

import base64
from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import msgspec

from p2pcards.errors import P2PCardsError
from p2pcards.page.device import Device
from p2pcards.page.viewer import Viewer
from p2pcards.store.home import Home

if TYPE_CHECKING:
    from p2pcards.archive.answers import Archive


class _Request(msgspec.Struct, forbid_unknown_fields=True):
    """A `_Request` asks the archive for a path, as a laptop's page would by HTTP."""

    number: int
    path: str
    query: dict[str, str]
    upload: bytes = b""


class PhoneScreen:
    """A `PhoneScreen` passes a phone's commands to a `Viewer`, and its requests to an `Archive`."""

    def __init__(
        self,
        device: Device,
        home: Home,
        languages: str,
        aside: Callable[[Callable[[], Any]], Awaitable[Any]],
    ) -> None:
        self.viewer = Viewer(device, languages)
        self._device, self._home, self._aside = device, home, aside

    async def hear(self, message: str | bytes) -> dict[str, Any] | None:
        """Handle one message from the page, and return the reply if there is one."""
        try:
            request = msgspec.json.decode(message, type=_Request)
        except (ValueError, RecursionError):
            return await self.viewer.obey(message)
        reply: dict[str, object] = {"number": request.number}
        try:
            answer = await self._archive.answer(request.path, request.query, request.upload)
            reply |= answer._asdict() | {"content": base64.b64encode(answer.content).decode()}
        except P2PCardsError as error:
            reply["trouble"] = self._archive.translator(request.query)(error.text)
        return {"answer": reply}

    @cached_property
    def _archive(self) -> "Archive":
        return self.open_archive()

    def open_archive(self) -> "Archive":
        from p2pcards.archive.answers import Archive  # Nobody needs it to sit down.

        return Archive(self._device, self._home, self._aside)
