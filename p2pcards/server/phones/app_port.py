"""This module opens the UDP port for the app beside the phones' port, or says why it can't."""

import logging
from collections.abc import Sequence

import trio

from p2pcards.net.interfaces import Interface
from p2pcards.net.tasks import Signal
from p2pcards.net.webrtc.port import ChannelHandler, serve_channels
from p2pcards.peer import Peer
from p2pcards.server.phones import advice, app_extra
from p2pcards.server.phones.faults import contained
from p2pcards.text import Text
from p2pcards.text.causes import cause_of

_FETCH_AGAIN_SECONDS = 120


class AppPort:
    """An `AppPort` takes the app's data channels. Its troubles never keep other phones out."""

    def __init__(self, peer: Peer, changed: Signal, handler: ChannelHandler) -> None:
        self._peer, self._changed, self._handler = peer, changed, handler
        self.trouble: Text | None = None
        """This says why the app can't join just now."""
        if not app_extra.is_installed():
            will_come = app_extra.can_be_added()
            self.trouble = advice.FETCHING_FOR_THE_APP if will_come else advice.NO_APP_EXTRA

    async def serve(self, interfaces: Sequence[Interface], port: int) -> None:
        """Serve until cancelled. A code holds good from the start, and the app keeps dialling."""
        with contained():
            if interfaces and await self._has_the_extra():
                await self._listen([str(each.ip) for each in interfaces], port)

    async def _listen(self, hosts: list[str], port: int) -> None:
        key, certificate = self._peer.home.identity.key, self._peer.certificate
        try:
            await serve_channels(hosts, port, key, certificate, self._handler)
        except OSError as error:
            self._note(advice.no_udp_port(port, cause_of(error)))
        except ImportError:
            self._note(advice.BROKEN_APP_EXTRA)

    async def _has_the_extra(self) -> bool:
        while not app_extra.is_installed():
            if not app_extra.can_be_added():
                return False
            if not await trio.to_thread.run_sync(app_extra.add, abandon_on_cancel=True):
                self._note(advice.NOT_FETCHED_FOR_THE_APP)
                await trio.sleep(_FETCH_AGAIN_SECONDS)
        self._note(None)
        return True

    def _note(self, trouble: Text | None) -> None:
        if trouble and trouble != self.trouble:
            logging.getLogger("p2pcards").warning("%s", trouble)
        self.trouble = trouble
        self._changed.notify()
