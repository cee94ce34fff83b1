"""The charter: who plays what. Its hash is the match's id."""

import functools
import hashlib
from typing import Annotated

import msgspec

from p2pcards import wire
from p2pcards.crypto.signing import is_sound_key
from p2pcards.errors import BadInput
from p2pcards.games import running
from p2pcards.games.contract import Game, Teams
from p2pcards.games.registry import find_game
from p2pcards.games.versions import as_chartered, clock_of
from p2pcards.text.safety import MAX_NAME, is_plain
from p2pcards.wire import Bytes32, Count, Record, Word

PROTOCOL = 2
"""Rises with any change to what is valid. Every earlier version stays valid too."""

MAX_SEATS = 8


class Member(Record, frozen=True):
    name: Word
    key: Bytes32
    nonce: Bytes32

    def __post_init__(self) -> None:
        _check_member(self.name, self.key)


@functools.lru_cache(maxsize=256)  # The same few people are in every match of a history.
def _check_member(name: str, key: bytes) -> None:
    if not is_plain(name, MAX_NAME):
        raise BadInput("A name takes 1 to 32 characters, and no control characters.")
    if not is_sound_key(key):
        raise BadInput("A seat's key is one under which anyone could sign.")


class Charter(Record, frozen=True, tag="p2pcards/charter"):
    protocol: Count
    game: Word
    rules: Count
    options: dict[Word, Count | Word]
    members: Annotated[tuple[Member, ...], msgspec.Meta(min_length=2, max_length=MAX_SEATS)]

    @property
    def id(self) -> bytes:
        return hashlib.sha256(wire.encode(self)).digest()

    @property
    def names(self) -> list[str]:
        return [member.name for member in self.members]

    @property
    def keys(self) -> list[bytes]:
        return [member.key for member in self.members]

    @property
    def relay_key(self) -> bytes | None:
        return None

    @property
    def has_early_seals(self) -> bool:
        return self.protocol >= 2

    @property
    def teams(self) -> Teams:
        """Empty also if we can't play by this charter, as when its game is no longer installed."""
        try:
            return running.teams(self.new_game())
        except BadInput:
            return ()

    def new_game(self) -> Game:
        """The game at its start. Raises `BadInput` if we can't play by this charter."""
        if not 1 <= self.protocol <= PROTOCOL:
            raise BadInput(
                "That match uses version {theirs} of the protocol, and this program has version "
                "{ours}. Upgrade whichever is older.",
                theirs=self.protocol,
                ours=PROTOCOL,
            )
        if len(set(self.keys)) < len(self.members):
            raise BadInput("Two seats of that match have the same key.")
        game = find_game(self.game, self.rules)(len(self.members), self.options)
        if draw_up(game, self.members, self.protocol, self.relay_key) != self:
            raise BadInput("That match does not spell out its game and every option.")
        if self.protocol == 1 and (clock_of(game) or self.relay_key):
            raise BadInput("That match has a clock or a relay, which its protocol has not.")
        return game

    def rematch(self, finished: Game | None, head: bytes) -> "Charter":
        """The next match. Every seat derives it alone, so nobody has a say in it.

        Each seat's own randomness is in `head`, which makes the nonces fresh. With no `finished`
        game, as after an early seal, the options stay as they are.
        """
        nonce = hashlib.sha256(b"p2pcards/rematch" + head).digest()
        members = tuple(Member(member.name, member.key, nonce) for member in self.members)
        version, options = self.rules, self.options
        if finished:
            version, options = as_chartered(type(finished), finished.rematch())
        return Charter(self.protocol, self.game, version, options, members)


class RelayedCharter(Charter, frozen=True):
    """Names a peer that holds no seat, and passes the seats' messages on."""

    relay: Bytes32

    def __post_init__(self) -> None:
        if not is_sound_key(self.relay) or self.relay in self.keys:
            raise BadInput("That match's relay has an unsound key, or a seat's.")

    @property
    def relay_key(self) -> bytes:
        return self.relay


def draw_up(
    game: Game, members: tuple[Member, ...], protocol: int = PROTOCOL, relay: bytes | None = None
) -> Charter:
    version, options = as_chartered(type(game), game.options)
    if relay is None:
        return Charter(protocol, game.name, version, options, members)
    return RelayedCharter(protocol, game.name, version, options, members, relay)


@functools.lru_cache(maxsize=64)
def decode_charter(encoded: bytes) -> Charter:
    """Raises `wire.Malformed`."""
    charter: Charter = wire.decode(encoded, _kind_of(encoded))
    return charter


def stored_charter(encoded: bytes, match: object) -> Charter | None:
    """None if it is damaged. Bytes that hash to the match's id are the ones that we encoded."""
    if hashlib.sha256(encoded).digest() != match:
        return None
    try:
        return msgspec.msgpack.decode(encoded, type=_kind_of(encoded))
    except (ValueError, msgspec.DecodeError):
        return None


def _kind_of(encoded: bytes) -> type[Charter]:
    is_an_array_of_seven = encoded[:1] == b"\x97"
    return RelayedCharter if is_an_array_of_seven else Charter
