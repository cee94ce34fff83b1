"""This module decides which incoming links a table lets in, and which part of it gets each."""

import hmac

from p2pcards.net.addresses import Address, merged
from p2pcards.table.frames import Attach, LobbyRequest, Meet, Sit
from p2pcards.table.lobby.host_links import HostLinks
from p2pcards.table.lobby.session import Session
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.outputs import LinkEnd, Outputs
from p2pcards.table.play.match import Match


def admit_to_lobby(
    session: Session, key: bytes, address: Address, request: LobbyRequest, out: Outputs
) -> LinkEnd:
    role = session.role
    link = LinkEnd(role, key, address)
    if not isinstance(role, HostLinks):
        out.hang_up(link, session.info)  # That says who hosts.
    elif isinstance(request, Sit):
        role.admit_guest(link, request, _whereabouts(address, request.addresses))
    elif isinstance(request, Meet):
        role.admit_rival(link, _whereabouts(address, request.addresses))
    else:
        role.admit_spectator(link)
    return link


def admit_to_match(
    match: Match, key: bytes, address: Address, request: Attach, out: Outputs
) -> LinkEnd:
    link, place = LinkEnd(match.mesh, key, address), match.setup.place_of(key)
    # A spectator passes nothing on.
    if not match.setup.is_persistent or not may_attach(match.setup, key, request):
        out.refuse(link, "gone")
    elif place is not None:
        match.mesh.admit_seat(link, place, _whereabouts(address, request.addresses))
    else:
        match.mesh.admit_spectator(link)
    return link


def may_attach(setup: MatchSetup, key: bytes, request: Attach) -> bool:
    """Say whether this peer may be sent the log."""
    if key in setup.peers:
        return True
    allows_spectators = setup.charter.options.get("spectators") == "yes"
    return allows_spectators and hmac.compare_digest(setup.secret, request.secret)


def _whereabouts(came_from: Address, claimed: tuple[Address, ...]) -> tuple[Address, ...]:
    """Say where a dialler listens. The address that it came from is the best guess."""
    return merged((Address(came_from.host, each.port) for each in claimed[:1]), claimed)
