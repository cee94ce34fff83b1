"""The state machine itself. The package's first page explains it."""

import hmac
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Self

from p2pcards.crypto.elgamal import SecretKey
from p2pcards.errors import P2PCardsError
from p2pcards.games.registry import find_game
from p2pcards.match.messages import Signed
from p2pcards.net.addresses import Address
from p2pcards.table import admission
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.ending import Ending, OutOfPatience
from p2pcards.table.frames import Attach, Sit, TableInfo, Watch
from p2pcards.table.guest import Guest
from p2pcards.table.invite import Found
from p2pcards.table.loading import DamagedMatch, Loading
from p2pcards.table.match import Match
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.options import LocalPeer, SeatOptions, Terms
from p2pcards.table.outputs import Action, LinkEnd, Outputs, Report
from p2pcards.table.states import State, may_follow
from p2pcards.table.ticket import Ticket, issue_ticket
from p2pcards.table.waiting_room import WaitingRoom
from p2pcards.table.writes import AddMatch, KeepTicket, RememberKey
from p2pcards.wire import Record


class Table:
    """Made by `host`, `join`, `watch` or `resume`."""

    def __init__(self, state: State, me: LocalPeer, options: SeatOptions) -> None:
        self.state = state
        self.options = options
        self.room: WaitingRoom | None = None
        """Only the host has one, and only until the match starts."""
        self.match: Match | None = None
        """The latest. It stays for screens to read when the table has closed."""
        self.namesakes: list[str] = []
        """Names at this table that our home knows under another key."""
        self.error: BaseException | None = None
        """Why it closed, unless all was done or our user left."""
        self.wake_at = -math.inf
        """When to `advance` again, even if no input has come."""
        self._me = me
        self._out = Outputs()
        self._guest: Guest | None = None
        self._loading: Loading | None = None
        self._ending: Ending | None = None
        self._earlier_match: Match | None = None
        self._is_reported = False
        self._waiting_for_players = Timer()
        self._checked_for_namesakes: TableInfo | None = None

    @classmethod
    def host(cls, me: LocalPeer, options: SeatOptions, terms: Terms) -> Self:
        table = cls(State.HOSTING, me, options)
        table.room = WaitingRoom(terms, me, options.bot, table._out)
        return table

    @classmethod
    def join(cls, me: LocalPeer, options: SeatOptions, found: Found, held: list[Ticket]) -> Self:
        """`held` are the tickets that the home has already."""
        ticket = issue_ticket(me, found, options.bot, held)
        table = cls.resume(me, options, ticket)
        table._out.write(KeepTicket(ticket))
        return table

    @classmethod
    def watch(cls, me: LocalPeer, options: SeatOptions, found: Found) -> Self:
        find_game(found.info.game, found.info.rules)
        return cls.resume(me, options, Ticket(found.invite, found.info, None))

    @classmethod
    def resume(cls, me: LocalPeer, options: SeatOptions, place: MatchSetup | Ticket) -> Self:
        """Take up a seat that we hold, in a match or still in a waiting room."""
        if isinstance(place, Ticket):
            table = cls(State.DIALLING, me, options)
            table._guest = Guest(place, me, table._out)
        else:
            table = cls(State.LOADING, me, options)
            table._loading = Loading(place, table._out)
        return table

    # What screens read, and the user's orders. Others are on `room` and `match`.

    @property
    def info(self) -> TableInfo | None:
        if self.match:
            return self.match.info
        if self.room:
            return self.room.info
        return self._guest.info if self._guest else None

    def change_options(self, options: SeatOptions) -> None:
        self.options = options
        self._out.wake_driver()

    def leave(self) -> None:
        """An unfinished match stays resumable."""
        if self.state is not State.CLOSED:
            self._enter(self._close())
            self._out.wake_driver()

    # The driver's side: what comes out.

    def on_order(self, wake_driver: Callable[[], None]) -> None:
        """Orders come straight from a screen. After each, this is called to ask for `advance`."""
        self._out.wake_driver = wake_driver

    def advance(self, now: float) -> list[Action]:
        """Do one piece of work, and say what the driver must do, in order."""
        if self._out.is_storing:
            return []
        clock = Clock(now)
        if self._out.has_held:
            clock.come_back_at_once()
        elif self.state is not State.CLOSED:
            self._work(clock)
        self.wake_at = clock.wake_at
        return self._out.take()

    @property
    def is_done(self) -> bool:
        """Closed, and with nothing more for the driver to do."""
        return self.state is State.CLOSED and self._out.is_empty

    @property
    def live_matches(self) -> list[Match]:
        """A match stays up until every seat has entered the next, and so has all of it."""
        if self.state is State.CLOSED:
            return []
        return [match for match in (self._earlier_match, self.match) if match]

    # The driver's side: what goes in.

    def stored(self) -> None:
        self._out.stored()

    def loaded(self, deck_keys: Mapping[int, SecretKey], messages: Iterable[Signed]) -> None:
        if self._loading:
            self._loading.loaded(deck_keys, messages)

    def fail(self, error: BaseException) -> None:
        """The store has failed, or our own code. Nothing more is signed, stored or sent."""
        self._report()
        self._out.discard()
        self.state, self.error, self.room = State.CLOSED, error, None

    def listing(self, secret: bytes) -> TableInfo | None:
        """What to tell a peer that browses with this secret, if this table is ours to show."""
        if self.room:
            ours = self.room.secret
        elif self.match and self.match.seat == 0 and self.state is not State.CLOSED:
            ours = self.match.setup.secret
        else:
            return None
        return self.info if hmac.compare_digest(ours, secret) else None

    def answers(self, request: Sit | Watch | Attach) -> bool:
        """Whether the first frame of an incoming link is for this table."""
        if isinstance(request, Attach):
            return any(match.id == request.match for match in self.live_matches)
        listed = self.listing(request.secret)
        return listed is not None and listed.id == request.table

    def accept(self, key: bytes, address: Address, request: Sit | Watch | Attach) -> LinkEnd:
        """Take an incoming link whose request we answer, if only to refuse it."""
        if isinstance(request, Attach):
            [match] = [each for each in self.live_matches if each.id == request.match]
            return admission.admit_to_match(match, key, address, request, self._out)
        if self.room:
            return admission.admit_to_room(self.room, key, address, request, self._out)
        assert self.match is not None
        return admission.answer_latecomer(self.match, key, address, request, self._out)

    def link_made(self, link: LinkEnd, address: Address) -> None:
        link.address = address
        if self._is_in_use(link):
            link.user.link_made(link)

    def frame_came(self, link: LinkEnd, frame: Record) -> None:
        """Raises `Violation`, at which the driver must end the link and call `link_lost`."""
        if self._is_in_use(link):
            link.user.frame_came(link, frame)

    def link_lost(self, link: LinkEnd, refusal: str | None = None) -> None:
        if self._is_in_use(link):
            link.is_open = False
            link.user.link_lost(link, refusal)

    def network_changed(self, addresses: tuple[Address, ...]) -> None:
        """Our addresses or the sightings changed, or the machine woke."""
        self._me.addresses = addresses
        for match in self.live_matches:
            match.mesh.network_changed()

    def _is_in_use(self, link: LinkEnd) -> bool:
        return link.is_open and self.state is not State.CLOSED

    # The states. Each method returns the state to be in next.

    def _work(self, clock: Clock) -> None:
        try:
            for match in self.live_matches:
                match.advance(self.options, clock)
            self._retire_earlier_match()
            state = self._work_of_state()(clock)
        except (P2PCardsError, DamagedMatch) as error:
            self.error = error
            state = self._close()
        if state is not self.state:
            self._enter(state)
            clock.come_back_at_once()
        self._look_for_namesakes()

    def _work_of_state(self) -> Callable[[Clock], State]:
        return {
            State.HOSTING: self._keep_room,
            State.DIALLING: self._wait_for_start,
            State.WAITING: self._wait_for_start,
            State.LOADING: self._load,
            State.CATCHING_UP: self._play,
            State.PLAYING: self._play,
            State.SEALING: self._play,
            State.DELIVERING: self._deliver,
            State.FINISHED: self._decide_on_rematch,
        }[self.state]

    def _enter(self, state: State) -> None:
        assert may_follow(self.state, state), f"{state} can't follow {self.state}"
        self.state = state

    def _keep_room(self, clock: Clock) -> State:
        assert self.room is not None
        if setup := self.room.advance():
            return self._begin(setup)
        self._check_patience_for_players(clock)
        return State.HOSTING

    def _wait_for_start(self, clock: Clock) -> State:
        assert self._guest is not None
        if setup := self._guest.advance(clock):
            return self._begin(setup)
        self._check_patience_for_players(clock)
        return State.WAITING if self._guest.is_in_the_room else State.DIALLING

    def _load(self, clock: Clock) -> State:
        loading = self._loading
        assert loading is not None
        if not loading.advance(clock):
            return State.LOADING
        self._earlier_match = self.match
        self.match = Match(loading.setup, loading.referee, loading.deck_keys, self._me, self._out)
        self._ending, self._is_reported = Ending(self.match), False
        self.room = self._guest = self._loading = None
        self._look_for_namesakes()
        if self.match.seat is not None:
            for member in self.match.charter.members:
                self._out.write(RememberKey(member))
        return _stage_of(self.match)

    def _play(self, clock: Clock) -> State:
        assert self.match is not None and self._ending is not None
        stage = _stage_of(self.match)
        if stage is State.SEALING:
            if self._ending.gives_up_on_seals(self.options, clock):
                return self._close()
        elif stage is not State.DELIVERING:
            self._ending.check_patience(self.options, clock)
        return stage

    def _deliver(self, clock: Clock) -> State:
        assert self.match is not None and self._ending is not None
        if not self._ending.has_delivered(clock):
            return State.DELIVERING
        self.match.log.commit()  # Anything that was held back for company.
        self._report()
        return State.FINISHED

    def _decide_on_rematch(self, clock: Clock) -> State:
        assert self.match is not None and self._ending is not None
        self.match.close()
        if self._ending.is_rematch_on():
            return self._begin(self._ending.rematch())
        if self._ending.waits_for_rematch(self.options, clock):
            return State.FINISHED
        return self._close()

    # What several states share.

    def _check_patience_for_players(self, clock: Clock) -> None:
        if self.options.waits_for_players:
            return
        if self._waiting_for_players.has_run(self.options.patience, clock):
            raise OutOfPatience("The table did not fill in time. Try a longer --patience.")

    def _begin(self, setup: MatchSetup) -> State:
        if setup.own_seats:
            deck_keys = setup.fresh_deck_keys(self._me.rng)
            self._out.write(AddMatch(setup, deck_keys, is_rematch=self.match is not None))
        self._loading = Loading(setup, self._out)
        return State.LOADING

    def _retire_earlier_match(self) -> None:
        if self._earlier_match and self.match and self.match.referee.step > 0:
            self._earlier_match.leave()
            self._earlier_match = None

    def _close(self) -> State:
        if self.room:
            self.room.close()
        if self._guest:
            self._guest.leave()
        for match in self.live_matches:
            match.leave()
        self._report()
        self.room = None
        return State.CLOSED

    def _report(self) -> None:
        if self.match and not self._is_reported:
            self._is_reported = True
            self._out.add(Report(self.match))

    def _look_for_namesakes(self) -> None:
        info = self.info
        if info is None or info == self._checked_for_namesakes:
            return
        self._checked_for_namesakes = info
        for player in info.players:
            standing = self._me.known_keys.standing(player.name, player.key)
            if standing == "namesake" and player.name not in self.namesakes:
                self.namesakes.append(player.name)


def _stage_of(match: Match) -> State:
    if match.is_over:
        return State.DELIVERING
    if match.referee.current is None:
        return State.SEALING
    if match.is_catching_up:
        return State.CATCHING_UP
    return State.PLAYING
