"""Which incoming links a table lets in, and which part of it each one is for."""

import hmac
from typing import NamedTuple

from p2pcards.net.addresses import Address, merged
from p2pcards.table.evening.keeper import Keeper
from p2pcards.table.frames import Attach, Sit, Start, Watch
from p2pcards.table.match import Match
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.outputs import LinkEnd, LinkUser, Outputs
from p2pcards.table.waiting_room import WaitingRoom


class Caller(NamedTuple):
    key: bytes
    address: Address
    version: int = 2

    def link_to(self, user: LinkUser) -> LinkEnd:
        return LinkEnd(user, self.key, self.address, version=self.version)

    def can_read(self, setup: MatchSetup | None) -> bool:
        return self.version > 1 or setup is None or setup.charter.protocol == 1


def admit_to_evening(keeper: Keeper, caller: Caller, request: Sit | Watch) -> LinkEnd:
    link = caller.link_to(keeper.reception)
    if isinstance(request, Watch):
        keeper.reception.admit_spectator(link)
    else:
        keeper.reception.seat_guest(link, request, _whereabouts(caller.address, request.addresses))
    return link


def admit_to_room(room: WaitingRoom, caller: Caller, request: Sit | Watch, out: Outputs) -> LinkEnd:
    link, (key, address, version) = caller.link_to(room), caller
    if isinstance(request, Watch) and not room.info.allows_spectators:
        out.refuse(link, "no spectators")
    elif not caller.can_read(room.setup) or (version == 1 and not room.suits_release_1_0):
        out.refuse(link, "version")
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


def answer_latecomer(match: Match, caller: Caller, request: Sit | Watch, out: Outputs) -> LinkEnd:
    """Somebody asks for the waiting room of a table that is in play."""
    link = caller.link_to(match.mesh)
    if isinstance(request, Sit):
        out.refuse(link, "full")
    elif not match.info.allows_spectators:
        out.refuse(link, "no spectators")
    elif not caller.can_read(match.setup):
        out.refuse(link, "version")
    else:
        out.hang_up(link, Start(match.charter, tuple(match.mesh.contacts), match.setup.number))
    return link


def admit_to_match(match: Match, caller: Caller, request: Attach, out: Outputs) -> LinkEnd:
    link, (key, address, _) = caller.link_to(match.mesh), caller
    # A spectator passes nothing on.
    if not match.setup.is_kept or not may_attach(match.setup, key, request):
        out.refuse(link, "gone")
    elif key in match.setup.peers:
        seat = match.setup.peers.index(key)
        match.mesh.admit_seat(link, seat, _whereabouts(address, request.addresses))
    else:
        match.mesh.admit_spectator(link)
    return link


def may_attach(setup: MatchSetup, key: bytes, request: Attach) -> bool:
    """Whether this peer may be sent the log."""
    if key in setup.peers:
        return True
    allows_spectators = setup.charter.options.get("spectators") == "yes"
    return allows_spectators and hmac.compare_digest(setup.secret, request.secret)


def _whereabouts(came_from: Address, claimed: tuple[Address, ...]) -> tuple[Address, ...]:
    """Where a dialler listens: the address that it came from is the best guess."""
    return merged((Address(came_from.host, each.port) for each in claimed[:1]), claimed)
