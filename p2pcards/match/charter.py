"""The charter: who plays what. Its hash is the match's id."""

import hashlib
from typing import Annotated

import msgspec

from p2pcards import wire
from p2pcards.crypto.signing import is_sound_key
from p2pcards.errors import BadInput
from p2pcards.games.contract import Game
from p2pcards.games.registry import find_game
from p2pcards.text.safety import MAX_NAME, is_plain
from p2pcards.wire import Bytes32, Count, Record, Word

PROTOCOL = 1
"""Rises with any change to what is valid."""

MAX_SEATS = 8


class Member(Record, frozen=True):
    name: Word
    key: Bytes32
    nonce: Bytes32

    def __post_init__(self) -> None:
        if not is_plain(self.name, MAX_NAME):
            raise BadInput("A name takes 1 to 32 characters, and no control characters.")
        if not is_sound_key(self.key):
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

    def new_game(self) -> Game:
        """The game at its start. Raises `BadInput` if we can't play by this charter."""
        if self.protocol != PROTOCOL:
            raise BadInput(
                "That match uses version {theirs} of the protocol, and this program has version "
                "{ours}. Upgrade whichever is older.",
                theirs=self.protocol,
                ours=PROTOCOL,
            )
        if len(set(self.keys)) < len(self.members):
            raise BadInput("Two seats of that match have the same key.")
        game = find_game(self.game, self.rules)(len(self.members), self.options)
        if (game.name, game.options) != (self.game, self.options):
            raise BadInput("That match does not spell out its game and every option.")
        return game

    def rematch(self, finished: Game, head: bytes) -> "Charter":
        """The next match. Every seat derives it alone, so nobody has a say in it.

        Each seat's own randomness is in `head`, which makes the nonces fresh.
        """
        nonce = hashlib.sha256(b"p2pcards/rematch" + head).digest()
        members = tuple(Member(member.name, member.key, nonce) for member in self.members)
        return Charter(self.protocol, self.game, self.rules, finished.rematch(), members)


def draw_up(game: Game, members: tuple[Member, ...]) -> Charter:
    return Charter(PROTOCOL, game.name, game.version, dict(game.options), members)
