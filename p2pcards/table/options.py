"""What a table is given at the start: who we are, what a host offers, how our seat behaves."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Self

from p2pcards.crypto.signing import Identity
from p2pcards.errors import BadInput
from p2pcards.games import running
from p2pcards.games.options import Value
from p2pcards.games.registry import find_game
from p2pcards.games.versions import as_chartered
from p2pcards.match.charter import MAX_SEATS
from p2pcards.net.addresses import Address
from p2pcards.store.known_keys import KnownKeys
from p2pcards.table.frames import AfterGames
from p2pcards.text.safety import MAX_NAME


@dataclass
class LocalPeer:
    identity: Identity
    name: str
    known_keys: KnownKeys
    rng: Random
    """For keys, nonces and proofs. Outside tests it must be a `SystemRandom`."""
    calendar: Callable[[], float]
    """Seconds since 1970. It dates a match, and decides nothing."""
    addresses: tuple[Address, ...] = ()
    """Where we listen, if anywhere."""

    def identity_for(self, sibling: int) -> Identity:
        """Our own for 0, and otherwise that of one of our bots."""
        return self.identity.derive(sibling) if sibling else self.identity

    def name_of_bot(self, sibling: int) -> str:
        return f"{self.name[: MAX_NAME - 6].rstrip()} bot {sibling}"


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
    evening: AfterGames | None = None
    """With one, the table outlives its matches, and this says what follows so many `games`."""
    keeper_plays: bool = True
    """Only an evening's keeper can do without a seat."""

    def as_listed(self) -> tuple[str, int, dict[str, Value]]:
        """The game, the version of its rules, and the options."""
        rules = find_game(self.game)
        return rules.name, *as_chartered(rules, rules(self.seats, self.options).options)

    def check(self) -> None:
        find_game(self.game)(self.seats, self.options)
        if self.seats > MAX_SEATS:
            raise BadInput("A table has {n} seats at most.", n=MAX_SEATS)
        if not 1 <= self.games < 2**31:
            raise BadInput("The number of games must be 1 or more.")
        if len(self.bots) >= self.seats:
            raise BadInput("That is more bots than free seats. Add seats, or take fewer bots.")

    def with_time_for_teams(self) -> Self:
        """For a host who can give the word: people can choose partners only before the start."""
        self.check()
        has_teams = running.teams(find_game(self.game)(self.seats, self.options))
        awaits_people = len(self.bots) < self.seats - 1
        return replace(self, start_when_full=False) if has_teams and awaits_people else self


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
    """Pass by itself when nothing else is legal, after the pause that ``choices.py`` explains."""
    patience: float = math.inf
    """Seconds to wait for others before leaving."""
    waits_for_players: bool = False
    """In the waiting room for as long as it takes, whatever the `patience`."""
    gives_up_for_good: bool = False
    """When its `patience` runs out. Otherwise the match stays resumable."""
    stays_for_rematch: bool = False
    asks_again: bool = False
    """A person at a terminal is asked after a match, for as long as the others stay."""
    lingers: bool = False
    """On the last score of an evening that has ended, until its user leaves."""
    forfeit_after: float | None = None
    """Agree to go on without a seat once it has been out of reach for so many seconds."""
    needed_elsewhere: bool = False
    """A bot then takes a rematch that was asked for, but doesn't wait to be asked."""
    unattended: bool = False
    """Nobody is looking. See the match to its end however long it takes, and begin no other."""

    @classmethod
    def for_a_page(cls, bot_delay: float, auto_pass: bool) -> Self:
        return cls(bot_delay=bot_delay, auto_pass=auto_pass, stays_for_rematch=True, lingers=True)

    @classmethod
    def for_a_node(
        cls, bot: str | None, bot_delay: float, patience: float, forfeit_after: float | None = None
    ) -> Self:
        """With no `bot`, it keeps a table and holds no seat."""
        return cls(
            bot,
            bot_delay,
            patience=patience,
            waits_for_players=True,
            gives_up_for_good=True,
            stays_for_rematch=bot is not None,
            forfeit_after=forfeit_after,
        )

    @classmethod
    def for_an_errand(cls) -> Self:
        """People may be following our bots' moves on other screens, so those are not instant."""
        return cls(bot_delay=0.6, unattended=True)

    @property
    def is_by_hand(self) -> bool:
        """Otherwise it is ready for each of an evening's deals by itself."""
        return self.has_a_lasting_screen or self.asks_again

    @property
    def has_a_lasting_screen(self) -> bool:
        """A person's, which shows the table until they leave. So no wait may run out."""
        return self.stays_for_rematch and self.bot is None
