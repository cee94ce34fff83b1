"""This module has the checks of ``doctor`` that concern phones."""

from collections.abc import Sequence

import trio

from p2pcards.cli.terminal.phones import show_invitation
from p2pcards.cli.terminal.screen import Screen
from p2pcards.net.interfaces import Interface
from p2pcards.peer import Finding, PeerOptions, open_peer
from p2pcards.server.phones import advice, app_extra, runtime
from p2pcards.server.phones.server import phone_server_of
from p2pcards.store.home import Home
from p2pcards.text import Text

_PATIENCE_SECONDS = 60
_NOT_YET_FOR_THE_APP = Text(
    "What the app's link needs is fetched when you first invite phones. If you will be offline "
    "then, run now: {p2pcards} doctor --fetch"
)


def notes(interfaces: Sequence[Interface], is_named: bool) -> list[Finding]:
    """Return notes about phones. None counts as a problem, since an evening may have no phones."""
    if not interfaces:
        return []
    texts = advice.warnings(interfaces, is_named, runtime.is_fetched())
    if not app_extra.is_installed():
        texts.append(_NOT_YET_FOR_THE_APP if app_extra.can_be_added() else advice.NO_APP_EXTRA)
    texts.append(Text("If a phone can't connect, run: {p2pcards} doctor --phones"))
    return [Finding(None, text) for text in texts]


async def try_a_phone(interface: str | None, screen: Screen) -> list[Finding]:
    with Home.temporary() as nobody:
        async with (
            open_peer(nobody, PeerOptions(interface=interface), listen=False) as peer,
            phone_server_of(peer) as phone_server,
        ):
            phone_server.open()
            show_invitation(phone_server.invitation(), screen, is_private=False)
            if not phone_server.invitation().ways:
                return [Finding(False, Text("No phone has come yet."))]
            screen.say(
                "Waiting {n} seconds for a phone. It will find no table.", n=_PATIENCE_SECONDS
            )
            with trio.move_on_after(_PATIENCE_SECONDS):
                await phone_server.changed.until(lambda: phone_server.phone_has_linked)
            if phone_server.app_has_linked:
                port = phone_server.port
                return [Finding(True, Text("The app has made its link, on UDP port {n}.", n=port))]
            if phone_server.phone_has_linked:
                return [Finding(True, Text("A phone has loaded the page and made its link."))]
            what_to_try = [Finding(None, text) for text in phone_server.invitation().what_to_try]
            return [Finding(False, Text("No phone has come yet.")), *what_to_try]


def fetch_runtime() -> list[Finding]:
    try:
        runtime.fetch()
    except runtime.NotFetched as error:
        return [
            Finding(False, Text("Could not fetch what phones run. {cause}", cause=str(error))),
            Finding(None, Text("Check the connection, and npm's and pip's mirrors.")),
        ]
    if app_extra.can_be_added() and not app_extra.add():
        return [
            Finding(False, Text("Could not fetch what the app's link needs.")),
            Finding(None, Text("Check the connection, and npm's and pip's mirrors.")),
        ]
    lacking = [] if app_extra.is_installed() else [Finding(None, advice.NO_APP_EXTRA)]
    return [Finding(True, Text("All that phones need is here.")), *lacking]
