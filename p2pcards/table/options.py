"""This module defines what a table starts with: who we are, the terms, and our seat's options."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from random import Random
from typing import Self

from p2pcards.crypto.signing import Identity
from p2pcards.defaults import BOT_SECONDS
from p2pcards.errors import BadInput
from p2pcards.games import engine
from p2pcards.games.options import Value
from p2pcards.games.registry import find_game
from p2pcards.games.versions import as_chartered
from p2pcards.match.charter import MAX_SEATS
from p2pcards.net.addresses import Address
from p2pcards.store.known_keys import KnownKeys
from p2pcards.table.frames import AfterGames
from p2pcards.text.safety import MAX_NAME

_MOST_GAMES = 2**31 - 1
"""A frame can carry no larger count."""


@dataclass
class LocalPeer:
    """A `LocalPeer` gives the machine our identity and addresses, randomness and the date."""

    identity: Identity
    name: str
    known_keys: KnownKeys
    rng: Random
    """This makes keys, nonces and proofs. Outside tests it must be a `SystemRandom`."""
    calendar: Callable[[], float]
    """This returns the seconds since 1970. It dates a match, and decides nothing."""
    addresses: tuple[Address, ...] = ()
    """We listen at these addresses, if at any."""
    is_lent: bool = False
    """This peer runs on its host's device, for a phone that can't run one."""
    fingerprint: bytes = b""
    """The app knows our certificate by this, should we host its table."""
    uses_app: bool = False

    def identity_for(self, sibling: int) -> Identity:
        """Return our own identity for 0, and otherwise that of one of our bots."""
        return self.identity.derive(sibling) if sibling else self.identity

    def name_of_bot(self, sibling: int) -> str:
        return name_of_bot(self.name, sibling)


def name_of_bot(host: str, sibling: int) -> str:
    mark = f" bot {sibling}"
    return host[: MAX_NAME - len(mark)].rstrip() + mark


@dataclass(frozen=True)
class Terms:
    """`Terms` describe the table that a host opens: its game, its seats and how long it lasts."""

    game: str
    seats: int
    options: Mapping[str, object] = field(default_factory=dict)
    games: int = 1
    bots: tuple[str, ...] = ()
    """These bots are seated from the start, beside the host."""
    private: bool = False
    start_when_full: bool = True
    evening: AfterGames | None = None
    """If this is set, the line-up is open, and it says what follows so many `games`."""
    host_plays: bool = True
    """Only the host of an open line-up can do without a seat."""
    number: int = 0
    """A node numbers its tables from 1."""

    def as_listed(self) -> tuple[str, int, dict[str, Value]]:
        """Return the game, the version of its rules, and the options."""
        rules = find_game(self.game)
        return rules.name, *as_chartered(rules, rules(self.seats, self.options).options)

    def check(self) -> None:
        find_game(self.game)(self.seats, self.options)
        if self.seats > MAX_SEATS:
            raise BadInput("A table has {n} seats at most.", n=MAX_SEATS)
        if self.games < 1:
            raise BadInput("The number of games must be 1 or more.")
        if self.games > _MOST_GAMES:
            raise BadInput("The number of games must be {n} at most.", n=_MOST_GAMES)
        if len(self.bots) >= self.seats:
            raise BadInput("That is more bots than free seats. Add seats, or take fewer bots.")

    def with_time_for_teams(self) -> Self:
        """Return terms that wait for the host's word to start, if people may choose partners.

        They can do that only before the start. This is for a host who is there to give the word.
        """
        self.check()
        has_teams = engine.teams(find_game(self.game)(self.seats, self.options))
        awaits_people = len(self.bots) < self.seats - 1
        return replace(self, start_when_full=False) if has_teams and awaits_people else self


class Role(Enum):
    """A seat's role says who is behind it, and so how long it waits.

    Waiting for     COMMAND, TERMINAL     PAGE        NODE             BACKGROUND
    players         `patience`            For ever    For ever         -
    a move          `patience`            For ever    `patience` (*)   For ever
    a seal          A minute              For ever    A minute         For ever
    a rematch       (**)                  For ever    Two minutes      Not at all

    (*) Then it gives the match up. (**) A terminal asks its user, for as long as the others stay.
    """

    COMMAND = auto()
    """A command or a program has nobody to ask."""
    TERMINAL = auto()
    PAGE = auto()
    """A page shows the table until its user leaves, so no wait runs out."""
    NODE = auto()
    BACKGROUND = auto()
    """Nobody is looking. The seat sees one match to its end, however long that takes."""


@dataclass(frozen=True)
class SeatOptions:
    """`SeatOptions` say how our own seat behaves: who plays it, and how long it waits."""

    role: Role = Role.COMMAND
    bot: str | None = None
    """This bot plays the seat. With none, its moves come through `Match.play`."""
    bot_delay: float = 0
    """Any bot that runs here waits so many seconds before each move."""
    auto_pass: bool = False
    """The seat passes when nothing else is legal, after the pause in ``play/choices.py``."""
    patience: float = math.inf
    """The seat waits so many seconds for others before leaving."""
    forfeit_after: float | None = None
    """The seat agrees to go on without one that has been out of reach for so many seconds."""
    rematch_seconds: float = 120
    """A node's bot waits so long to be asked for a rematch."""
    is_typed: bool = False
    """The seat's moves come from a command's input. That is a person's, even through a pipe."""

    @classmethod
    def in_the_background(cls) -> Self:
        """People may be following our bots' moves on other screens, so those are not instant."""
        return cls(Role.BACKGROUND, bot_delay=BOT_SECONDS)

    @property
    def is_by_hand(self) -> bool:
        """A person is there to be asked."""
        return self.role in (Role.TERMINAL, Role.PAGE)

    @property
    def is_headless(self) -> bool:
        """A program plays the seat. In the background nobody does, so it may be a person's."""
        return self.role in (Role.COMMAND, Role.NODE) and not self.is_typed
