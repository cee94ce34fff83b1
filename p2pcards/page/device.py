"""This module holds what the player is doing. Every tab shows it, so a reload loses nothing."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import TypeVar

from p2pcards.coach.allowed import require_no_people
from p2pcards.errors import P2PCardsError
from p2pcards.members.signer import LinkSigner
from p2pcards.page.invitation import Invitation
from p2pcards.page.joining import Joining
from p2pcards.page.learner import AnyPractice, Learner, PracticeStore
from p2pcards.page.own_club import ClubOpener
from p2pcards.page.settings import Settings
from p2pcards.table import (
    Found,
    Host,
    Match,
    MatchSetup,
    Role,
    SavedSeat,
    SeatOptions,
    Table,
    TableRefused,
    Terms,
    Unfinished,
    left_behind,
)
from p2pcards.text import ScreenKind, Text

T = TypeVar("T")


class Device(ABC):
    """A `Device` is the machine behind a page. A subclass supplies the store, links and driver."""

    screen: ScreenKind = "page"

    def __init__(self, key: bytes, settings: Settings, store: PracticeStore) -> None:
        self.key = key
        self.settings = settings
        self.link_signer: LinkSigner | None = None
        """This links the player's keys away from a table. Only a device with a home has one."""
        self.arguments = ""
        """These are this run's arguments. The next run needs them to find the same home."""
        self.is_seeking = False
        """An address or an invite is being tried."""
        self.trouble: Text | None = None
        """This says why the last search or table came to nothing."""
        self.turned_away_from: set[bytes] = set()
        self.club: ClubOpener | None = None
        self.has_seen_awards = False
        self._latest: Table | None = None
        self.learner = Learner(self, store)

    @property
    def table(self) -> Table | None:
        """This is the table where the player sits. One they have left may still say goodbye."""
        table = self._latest
        if table is None or table.is_done or table.is_giving_up:
            return None
        return table

    @property
    def table_for_awards(self) -> Table | None:
        """This table has closed under the player, or they have left it with no hand to play."""
        table = self._latest
        if table and table.session and table.session.info.is_club:
            return None  # A member has only their own results, and the night has its champion.
        if self.table:
            return table if table and table.session and table.session.has_closed else None
        holds_a_hand = table and table.match and left_behind(table.match) == "a hand"
        return None if self.has_seen_awards or holds_a_hand else table

    @property
    def match(self) -> Match:
        if not (self.table and self.table.match):
            raise P2PCardsError("No match is being played here.")
        return self.table.match

    @property
    def practice(self) -> AnyPractice | None:
        self.give_way_to_a_match()
        return self.learner.practice

    @property
    def board(self) -> Match | AnyPractice:
        """This is what the player's moves are for."""
        return self.practice or self.match

    @property
    def seat_options(self) -> SeatOptions:
        return SeatOptions(Role.PAGE, None, self.settings.bot_delay, self.settings.pass_by_itself)

    def configure(self, changes: Mapping[str, object]) -> None:
        self.settings = self.settings.changed(changes)
        self.store_settings()
        if self.table:
            self.table.change_options(self.seat_options)

    def require_free(self) -> None:
        if self.table:
            raise P2PCardsError("You are already at a table. Leave it first.")

    def require_coach(self) -> None:
        """Refuse a hint, a review or practice while the player has a match with other people."""
        require_no_people(self.table.match if self.table else None, self.unfinished())

    def require_time_to_practise(self) -> None:
        self.require_coach()
        if self.table and self.table.match and self.table.match.holds_a_hand:
            raise P2PCardsError("Finish this match first, or leave it.")

    def give_way_to_a_match(self) -> None:
        """Put any practice away, once the player has been dealt in."""
        if self.learner.practice or self.learner.preparation:
            try:
                self.require_time_to_practise()
            except P2PCardsError:
                self.learner.stop()

    def sit_at(self, table: Table) -> None:
        self.require_free()
        self._latest, self.trouble, self.has_seen_awards = table, None, False
        self.turned_away_from.discard(table.id)

    def note_trouble(self, error: Exception, table: Table | None = None) -> None:
        turned_away = isinstance(error, TableRefused) and error.reason == "turned away"
        if turned_away and table:
            self.turned_away_from.add(table.id)
        if isinstance(error, P2PCardsError):
            self.trouble = error.text
        else:  # Only its type: its words might name a hidden card.
            self.trouble = Text(
                "The match stopped on a fault in the program ({cause}). It is saved: try resuming.",
                cause=type(error).__name__,
            )

    # What the view models read.

    @property
    @abstractmethod
    def name(self) -> str | None:
        """The name is None until the player has given one."""

    @property
    @abstractmethod
    def now(self) -> float:
        """This is the time by the clock that the table is driven with."""

    @property
    @abstractmethod
    def is_offline(self) -> bool: ...

    @property
    @abstractmethod
    def nearby(self) -> list[Found]: ...

    @property
    @abstractmethod
    def unreachable(self) -> int:
        """This many peers are in sight and don't answer."""

    @property
    def of_another_version(self) -> int:
        """This many peers in sight run a release that we can't play with."""
        return 0

    @property
    @abstractmethod
    def has_a_twin(self) -> bool:
        """Another computer in sight has our key."""

    @abstractmethod
    def unfinished(self) -> list[Unfinished]: ...

    @property
    def may_host(self) -> bool:
        """The device can open a table, if only for its own bots."""
        return self.screen == "page"

    def invitation(self) -> Invitation | None:
        """Return the invitation, if phones are invited to the table that we host."""
        return None

    @property
    def joining(self) -> Joining | None:
        """This says how things stand with a code that the app has scanned."""
        return None

    # What the commands do.

    def scan(self, link: str) -> None:
        raise P2PCardsError("Only the app reads a table's code.")

    def forget_scan(self) -> None:
        raise P2PCardsError("Only the app reads a table's code.")

    def invite_phones(self, room: Host) -> None:
        raise P2PCardsError("Only a computer can open a table.")

    @abstractmethod
    def rename(self, name: str) -> None: ...

    @abstractmethod
    def store_settings(self) -> None: ...

    @abstractmethod
    def host(self, terms: Terms) -> None: ...

    @abstractmethod
    def approach(self, found: Found, watching: bool) -> None: ...

    @abstractmethod
    def seek(self, wanted: str, watching: bool) -> None:
        """Find the table that the player has named, and `approach` it."""

    @abstractmethod
    def resume(self, place: MatchSetup | SavedSeat) -> None: ...

    @abstractmethod
    def give_up(self, place: MatchSetup | SavedSeat) -> None: ...

    @abstractmethod
    async def work_out(self, job: Callable[[], T]) -> T:
        """Do something slow, if possible without holding up the table."""
