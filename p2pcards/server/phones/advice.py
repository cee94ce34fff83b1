"""This module has the advice about phones that the page, the terminal and the doctor all give."""

import sys
from collections.abc import Sequence

from p2pcards.net.firewall import firewall_notes
from p2pcards.net.interfaces import Interface, for_phones
from p2pcards.text import Text

NO_APP_EXTRA = Text(
    "Phones that have the app can't join with it here, and must scan with their camera.",
    in_terminal="To let the app in, run in the folder that you installed p2pcards from: pip "
    'install ".[app]"',
    in_page="To let the app in, close p2pcards and run in a terminal, in the folder that you "
    'installed it from: pip install ".[app]"',
)
FETCHING_FOR_THE_APP = Text(
    "Fetching what the app's link needs, once. Phones that have the app get in when that is done, "
    "and others at once."
)
NOT_FETCHED_FOR_THE_APP = Text(
    "What the app's link needs could not be fetched. It takes the internet, once, and is tried "
    "again every two minutes. Until then, phones must scan with their camera."
)
BROKEN_APP_EXTRA = Text(
    "The app can't join here, since the package aiortc doesn't load. Install p2pcards afresh. "
    "Until then, phones must scan with their camera."
)


def warnings(in_use: Sequence[Interface], is_named: bool, has_runtime: bool) -> list[Text]:
    interfaces, found = for_phones(in_use, is_named), []
    if not interfaces and any(each.is_a_stand_in for each in in_use):
        found.append(
            Text(
                "This network has only IPv6, as some iPhones' hotspots do, so phones can't reach "
                "this computer on it. Use a Wi-Fi router, or another phone's hotspot."
            )
        )
    elif not interfaces:
        found.append(
            Text(
                "This computer has no address that a phone can reach. Connect it to the phones' "
                "Wi-Fi, or to one phone's hotspot."
            )
        )
    if any(each.kind == "loopback" for each in interfaces):
        found.append(Text("This address works only on this computer, so no phone can reach it."))
    if not has_runtime:
        found.append(
            Text(
                "Phones can't play here yet. This install could not fetch what they run: Pyodide, "
                "and its libraries.",
                in_terminal="When online, run {p2pcards} doctor --fetch, and then start p2pcards "
                "again.",
                in_page="When online, close p2pcards and run in a terminal: {p2pcards} doctor "
                "--fetch",
            )
        )
    return found


def what_to_try(port: int, page_was_fetched: bool) -> list[Text]:
    """Advise a host to whom no phone has linked yet."""
    if page_was_fetched:
        return [
            Text(
                "A phone has fetched the page, but has made no link. Open the address in the "
                "phone's own browser, not inside a camera or chat app, and turn off its VPN, "
                "proxy or data saver."
            ),
            Text("On an iPhone, turn off iCloud Private Relay."),
        ]
    return [
        Text("Put the phone on the same Wi-Fi as this computer, and turn off its VPN."),
        Text("If that Wi-Fi has no internet, turn off the phone's mobile data."),
        Text("If the browser warns that the site is not secure, choose to go on."),
        Text("If Safari won't go on, turn off Not Secure Connection Warning in its settings."),
        Text("Allow Python, or TCP and UDP port {port}, in this computer's firewall.", port=port),
        *firewall_notes(sys.platform),
        Text("Guest Wi-Fi often keeps devices apart. Then use one phone's hotspot for everybody."),
    ]


def no_udp_port(port: int, cause: Text | str) -> Text:
    return Text(
        "The app can't join here, since UDP port {port} can't be opened: {cause}. Phones must scan "
        "with their camera.",
        port=port,
        cause=cause,
    )


def address_has_changed(addresses: Sequence[str]) -> Text:
    return Text(
        "This computer's address has changed. Phones that have lost it must not reload: they tap "
        "New address, and type {address}. The app scans the code again.",
        address=" / ".join(addresses),
    )


def port_has_changed(last: int) -> Text:
    return Text(
        "Port {port} is in use, so phones are served on another. Those that have played here "
        "get their seats and past matches back only when that port is free again.",
        port=last,
    )
