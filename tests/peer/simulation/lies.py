"""What an altered peer may say. Each function takes its table, and returns a frame."""

from msgspec.structs import replace

from p2pcards import wire
from p2pcards.games.registry import find_game
from p2pcards.match.charter import Member, draw_up
from p2pcards.match.messages import EarlySeal
from p2pcards.net.frames import Refusal
from p2pcards.table.frames import Closed, Held, Holds


def with_scheduled(table, **changes):
    lobby = table.hosted.lobby
    return replace(lobby, scheduled=lobby.scheduled and replace(lobby.scheduled, **changes))


def another_match(table, members=None, options=None):
    """It has the latest match's members, with the fresh nonces of any who are ready."""
    host = table.hosted
    if host.lobby.scheduled is None:
        return host.lobby
    last = host.lobby.scheduled.charter
    fresh = {each.key: each.nonce for each in host.roster}
    members = members or [Member(m.name, m.key, fresh.get(m.key) or m.nonce) for m in last.members]
    game = find_game(last.game)(len(members), options or last.options)
    keys = [member.key for member in members]
    charter = draw_up(game, tuple(members), last.table, last.number + 1, keys, last.relays)
    return with_scheduled(table, encoded_charter=wire.encode(charter), is_over=False)


def closing(table):
    words = wire.encode(("p2pcards/closed", table.id))
    return Closed(table.own_key, table._me.identity.sign(words))


def other_results(table):
    matches = [*table.results.held, bytes(32)]
    return Holds(tuple(Held(match, table._me.rng.randbytes(32), True) for match in matches))


OF_GUESTS = {"the table is closed": closing, "I hold other results": other_results}
OF_HOSTS = OF_GUESTS | {
    "it is over": lambda table: with_scheduled(table, is_over=True),
    "there was none": lambda table: replace(table.hosted.lobby, scheduled=None),
    "here is the next": another_match,
    "you are turned away": lambda table: Refusal("turned away"),
    "I hand over": lambda table: Refusal("handed over"),
}


def tell(host, key, frame):
    """Send it to one guest alone, if that has a link."""
    guest = host.hosted and host.hosted.roster.get(key)
    if guest and guest.link:
        host._out.send(guest.link, frame)
        host._out.wake_driver()


def name_seats_that_are_here(match, rng):
    """If it has sealed already, it seals again behind its store, and True says so."""
    others = sorted(match.remote)
    named = tuple(sorted(rng.sample(others, rng.randint(0, len(others)))))
    if match.may_end_early and match.absences.voters and not match.is_catching_up:
        match.own.seal_early([match.seat], absent=named)
    elif match.seat in match.referee.seals:
        concedes = not named and rng.random() < 0.5
        seal = EarlySeal(match.id, match.seat, 0, match.id, None, concedes, named)
        match._outbox.post(wire.encode(match._user_seat().sign(seal)))
        match._out.wake_driver()
        return True
    return False
