"""Which incoming links a table lets in, and which part of it each one is for."""

import hmac

from p2pcards.net.addresses import Address, merged
from p2pcards.table.frames import Attach, Sit, Start, Watch
from p2pcards.table.match import Match
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.outputs import LinkEnd, Outputs
from p2pcards.table.waiting_room import WaitingRoom


def admit_to_room(
    room: WaitingRoom, key: bytes, address: Address, request: Sit | Watch, out: Outputs
) -> LinkEnd:
    link = LinkEnd(room, key, address)
    if isinstance(request, Watch) and not room.info.allows_spectators:
        out.refuse(link, "no spectators")
    elif isinstance(request, Watch) and room.setup:
        out.hang_up(link, Start(room.setup.charter, room.setup.contacts, 1))
    elif isinstance(request, Watch):
        room.admit_spectator(link)
    elif room.setup is None:
        room.seat_guest(link, request, _whereabouts(address, request.addresses))
    elif missed := room.setup.start_missed_by(key, request):
        out.hang_up(link, missed)
    else:
        out.refuse(link, "full")
    return link


def answer_latecomer(
    match: Match, key: bytes, address: Address, request: Sit | Watch, out: Outputs
) -> LinkEnd:
    """Somebody asks for the waiting room of a table that is in play."""
    link = LinkEnd(match.mesh, key, address)
    if isinstance(request, Sit):
        out.refuse(link, "full")
    elif match.info.allows_spectators:
        out.hang_up(link, Start(match.charter, tuple(match.mesh.contacts), match.setup.number))
    else:
        out.refuse(link, "no spectators")
    return link


def admit_to_match(
    match: Match, key: bytes, address: Address, request: Attach, out: Outputs
) -> LinkEnd:
    link = LinkEnd(match.mesh, key, address)
    # A spectator passes nothing on.
    if match.seat is None or not may_attach(match.setup, key, request):
        out.refuse(link, "gone")
    elif key in match.charter.keys:
        seat = match.charter.keys.index(key)
        match.mesh.admit_seat(link, seat, _whereabouts(address, request.addresses))
    else:
        match.mesh.admit_spectator(link)
    return link


def may_attach(setup: MatchSetup, key: bytes, request: Attach) -> bool:
    """Whether this peer may be sent the log."""
    if key in setup.charter.keys:
        return True
    allows_spectators = setup.charter.options.get("spectators") == "yes"
    return allows_spectators and hmac.compare_digest(setup.secret, request.secret)


def _whereabouts(came_from: Address, claimed: tuple[Address, ...]) -> tuple[Address, ...]:
    """Where a dialler listens: the address that it came from is the best guess."""
    return merged((Address(came_from.host, each.port) for each in claimed[:1]), claimed)
