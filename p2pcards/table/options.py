"""What a table is given at the start: who we are, what a host offers, how our seat behaves."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Self

from p2pcards.crypto.signing import Identity
from p2pcards.errors import BadInput
from p2pcards.games.registry import find_game
from p2pcards.match.charter import MAX_SEATS
from p2pcards.net.addresses import Address
from p2pcards.store.known_keys import KnownKeys


@dataclass
class LocalPeer:
    identity: Identity
    name: str
    known_keys: KnownKeys
    rng: Random
    """For keys, nonces and proofs. Outside tests it must be a `SystemRandom`."""
    addresses: tuple[Address, ...] = ()
    """Where we listen, if anywhere."""

    def identity_for(self, sibling: int) -> Identity:
        """Our own for 0, and otherwise that of one of our bots."""
        return self.identity.derive(sibling) if sibling else self.identity


@dataclass(frozen=True)
class Terms:
    """What a host offers."""

    game: str
    seats: int
    options: Mapping[str, object] = field(default_factory=dict)
    games: int = 1
    bots: tuple[str, ...] = ()
    """Seated from the start, beside the host."""
    private: bool = False
    start_when_full: bool = True

    def check(self) -> None:
        find_game(self.game)(self.seats, self.options)
        if self.seats > MAX_SEATS:
            raise BadInput("A table has {n} seats at most.", n=MAX_SEATS)
        if not 1 <= self.games < 2**31:
            raise BadInput("The number of games must be 1 or more.")
        if len(self.bots) >= self.seats:
            raise BadInput("That is more bots than free seats. Add seats, or take fewer bots.")


@dataclass(frozen=True)
class SeatOptions:
    """How our own seat behaves. A command takes the defaults, and others a constructor below.

    Waiting for     A command         A page         A node            An errand
    players         `patience`        For ever       For ever          -
    a move          `patience`        For ever       `patience` (*)    For ever
    a seal          A minute          For ever       A minute          For ever
    a rematch       Not at all        For ever       Two minutes       Not at all

    (*) Then it gives the match up. A page waits for ever since its user can always leave.
    """

    bot: str | None = None
    """Who plays it. With none, its moves come through `Match.play`."""
    bot_delay: float = 0
    """Seconds before each move of any bot that runs here."""
    auto_pass: bool = False
    """Pass by itself when nothing else is legal."""
    patience: float = math.inf
    """Seconds to wait for others before leaving."""
    waits_for_players: bool = False
    """In the waiting room for as long as it takes, whatever the `patience`."""
    gives_up_for_good: bool = False
    """When its `patience` runs out. Otherwise the match stays resumable."""
    stays_for_rematch: bool = False
    needed_elsewhere: bool = False
    """A bot then takes a rematch that was asked for, but doesn't wait to be asked."""
    unattended: bool = False
    """Nobody is looking. See the match to its end however long it takes, and begin no other."""

    @classmethod
    def for_a_page(cls, bot_delay: float, auto_pass: bool) -> Self:
        return cls(bot_delay=bot_delay, auto_pass=auto_pass, stays_for_rematch=True)

    @classmethod
    def for_a_node(cls, bot: str, bot_delay: float, patience: float) -> Self:
        return cls(
            bot,
            bot_delay,
            patience=patience,
            waits_for_players=True,
            gives_up_for_good=True,
            stays_for_rematch=True,
        )

    @classmethod
    def for_an_errand(cls) -> Self:
        """People may be following our bots' moves on other screens, so those are not instant."""
        return cls(bot_delay=0.6, unattended=True)

    @property
    def has_a_lasting_screen(self) -> bool:
        """A person's, which shows the table until they leave. So no wait may run out."""
        return self.stays_for_rematch and self.bot is None
