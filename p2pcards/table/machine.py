"""The state machine itself. The package's first page explains it."""

import hmac
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Self

from p2pcards.crypto.elgamal import SecretKey
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.games.registry import find_game
from p2pcards.match.messages import Signed
from p2pcards.net.addresses import Address
from p2pcards.store.damage import DamagedMatch
from p2pcards.table import admission
from p2pcards.table.admission import Caller
from p2pcards.table.chat import ChatLog
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.ending import Ending, OutOfPatience
from p2pcards.table.evening.keeper import Keeper
from p2pcards.table.evening.stay import Stay
from p2pcards.table.frames import (
    Attach,
    ChooseSeat,
    DrawLots,
    SeatInfo,
    Sit,
    TableInfo,
    TableRefused,
    Watch,
)
from p2pcards.table.guest import Guest
from p2pcards.table.invite import Found
from p2pcards.table.loading import Loading
from p2pcards.table.match import Match
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.namesakes import Namesakes
from p2pcards.table.options import LocalPeer, SeatOptions, Terms
from p2pcards.table.outputs import Action, LinkEnd, Outputs, Report
from p2pcards.table.seating import SeatingPlan
from p2pcards.table.states import State, may_follow
from p2pcards.table.ticket import Ticket, issue_ticket
from p2pcards.table.waiting_room import WaitingRoom
from p2pcards.table.writes import AddMatch, CloseMatch, KeepTicket
from p2pcards.wire import Record

_PARTING_SECONDS = 3.0
"""After resigning in order to leave, for the others' seals."""


class Table:
    """Made by `host`, `join`, `watch` or `resume`."""

    def __init__(self, state: State, me: LocalPeer, options: SeatOptions) -> None:
        self.state = state
        self.options = options
        self.room: WaitingRoom | None = None
        """Only the host has one, and only until the match starts."""
        self.guest: Guest | None = None
        """Everybody else has one until then."""
        self.stay: Stay | None = None
        """In place of either, and from deal to deal, at a table for the evening."""
        self.match: Match | None = None
        """The latest. It stays for screens to read when the table has closed."""
        self.error: BaseException | None = None
        """Why it closed, unless all was done or our user left."""
        self.wake_at = -math.inf
        """When to `advance` again, even if no input has come."""
        self._me = me
        self._out = Outputs()
        self._namesakes = Namesakes(me.known_keys, self._out)
        self.chat = ChatLog()
        self._loading: Loading | None = None
        self._ending: Ending | None = None
        self._earlier_match: Match | None = None
        self._is_reported = False
        self._waiting_for_players = Timer()
        self._is_giving_up = False
        self._parting: Timer | None = None

    @classmethod
    def host(cls, me: LocalPeer, options: SeatOptions, terms: Terms) -> Self:
        if terms.evening:
            table = cls(State.GATHERING, me, options)
            table.stay = Stay.open(terms, options.bot, me, table.chat, table._out)
            return table
        table = cls(State.HOSTING, me, options)
        table.room = WaitingRoom(terms, me, options.bot, table._out)
        return table

    @classmethod
    def join(cls, me: LocalPeer, options: SeatOptions, found: Found, held: list[Ticket]) -> Self:
        """`held` are the tickets that the home has already."""
        ticket = issue_ticket(me, found, options.bot, held)
        if ticket.is_for_an_evening:
            table = cls.resume(me, options, ticket)
            assert table.stay is not None
            table.stay.get_ready()
            return table
        table = cls(State.DIALLING, me, options)
        table._out.write(KeepTicket(ticket))
        table.guest = Guest(ticket, me, table._out, found.or_alike)
        return table

    @classmethod
    def watch(cls, me: LocalPeer, options: SeatOptions, found: Found) -> Self:
        find_game(found.info.game, found.info.rules)
        return cls.resume(me, options, Ticket(found.invite, found.info, None))

    @classmethod
    def resume(cls, me: LocalPeer, options: SeatOptions, place: MatchSetup | Ticket) -> Self:
        """Take up a seat that we hold, in a match or still in a waiting room."""
        if isinstance(place, Ticket) and place.is_for_an_evening:
            table = cls(State.GATHERING, me, options)
            table.stay = Stay(place, me, table.chat, table._out)
        elif isinstance(place, Ticket):
            table = cls(State.DIALLING, me, options)
            table.guest = Guest(place, me, table._out)
        else:
            table = cls(State.LOADING, me, options)
            table._loading = Loading(place, me, table._out)
        return table

    # What screens read, and the user's orders. Others are on `room` and `match`.

    @property
    def info(self) -> TableInfo | None:
        if self.match:
            return self.match.info
        if self.stay:
            return self.stay.info
        if self.room:
            return self.room.info
        return self.guest.info if self.guest else None

    @property
    def id(self) -> bytes | None:
        """Known before `info` is, for a match that is still being read back."""
        if self._loading:
            return self._loading.setup.table
        return self.info.id if self.info else None

    @property
    def plan(self) -> SeatingPlan | None:
        """Who sits where, in a waiting room with teams."""
        if self.stay:
            return self.stay.plan
        if self.room:
            return self.room.plan
        return self.guest.plan if self.guest else None

    @property
    def hosted(self) -> WaitingRoom | Keeper | None:
        """Where we let people in, if we do."""
        if self.stay and self.state is not State.CLOSED:
            return self.stay.keeper
        return self.room

    @property
    def gateway(self) -> bytes | None:
        """The one peer that a phone dials. It relays to all the others."""
        if self.stay:
            return self.stay.ticket.invite.host
        if self.match:
            return self.match.setup.peers[self.match.setup.hub]
        return self.info.host.key if self.info else None

    @property
    def is_leaving(self) -> bool:
        return self._parting is not None or self.state is State.CLOSED

    @property
    def own_key(self) -> bytes:
        return self._me.identity.key

    def choose_seat(self, seat: int) -> None:
        """Change places with whoever sits there in the `plan`, if anyone does."""
        choice = ChooseSeat(seat, self._required_plan().key_at(seat))
        if self.stay:
            self.stay.ask_for_seats(choice)
        elif self.room:
            self.room.choose_seat(choice)
        elif self.guest:
            self.guest.ask_host(choice)

    def draw_lots(self) -> None:
        self._required_plan()
        if self.stay:
            self.stay.ask_for_seats(DrawLots())
        elif self.room:
            self.room.draw_lots()
        elif self.guest:
            self.guest.ask_host(DrawLots())

    def say(self, line: str) -> None:
        talking = self.stay or self.match
        if talking is None:
            raise BadInput("Chat opens when the match starts.")
        talking.say(line)

    def play_again(self) -> None:
        """Ask for the evening's next deal, or else for a rematch."""
        if self.stay:
            self.stay.get_ready()
        elif self.match and self.match.allows_rematch:
            self.match.ask_rematch()

    @property
    def namesakes(self) -> list[SeatInfo]:
        """The players whose names our home knows under other keys."""
        return self._namesakes.among(self.info)

    def accept_namesake(self, player: SeatInfo) -> None:
        """Our user vouches for this key, which is then known under this name as well."""
        self._namesakes.accept(player, self.info)

    def change_options(self, options: SeatOptions) -> None:
        self.options = options
        self._out.wake_driver()

    def leave(self) -> None:
        """An unfinished match stays resumable."""
        if self.state is not State.CLOSED:
            self._enter(self._close())
            self._out.wake_driver()

    def go_home(self) -> None:
        """Resign first, if we hold a hand. A table that nobody could take over is closed."""
        if self.match and self.match.may_resign:
            self.match.resign()
        self._parting = self._parting or Timer()
        self._out.wake_driver()

    def close_for_everybody(self) -> None:
        if self.stay and self.stay.keeper:
            self.stay.keeper.require_between_deals()
            self.stay.end()
        self.leave()

    def give_up(self) -> None:
        """Leave for good, and tell those who would otherwise wait for us."""
        self._is_giving_up = True
        if self.stay:
            self.stay.abandon()
        if self.state is State.LOADING or (self.state is State.GATHERING and self._is_dealt_in):
            pass  # It takes effect in a moment, when there is a match to give up.
        elif self.guest and self.guest.ticket.status == "dealt in":
            pass  # Only the host can say which match, and which seat.
        elif self.match and not self.match.is_over and self.state is not State.CLOSED:
            self.match.give_up()
        else:
            self.leave()
        self._out.wake_driver()

    def holds(self, match: bytes) -> bool:
        """Whether it runs this match or is about to. Two tables must never run the same one."""
        if self.is_done:
            return False
        if self._loading and self._loading.setup.id == match:
            return True
        return any(each and each.id == match for each in (self._earlier_match, self.match))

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
        actions = self._out.take()
        self.wake_at = math.inf if self._out.is_storing else clock.wake_at
        return actions

    @property
    def has_held_back(self) -> bool:
        """Actions that had to wait for a store, which the next `advance` gives."""
        return self._out.has_held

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

    def loaded(
        self,
        deck_keys: Mapping[int, SecretKey],
        messages: Iterable[Signed],
        setup: MatchSetup | None = None,
    ) -> None:
        if self._loading:
            self._loading.loaded(deck_keys, messages, setup)

    def fail(self, error: BaseException) -> None:
        """The store has failed, or our own code. Nothing more is signed, stored or sent."""
        self._report()
        self._out.discard()
        self.state, self.error, self.room = State.CLOSED, error, None

    def listing(self, secret: bytes) -> TableInfo | None:
        """What to tell a peer that browses with this secret, if this table is ours to show."""
        if hosted := self.hosted:
            return hosted.info if hmac.compare_digest(hosted.secret, secret) else None
        if self.match and self.match.seat == 0 and self._is_in_play(self.match):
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

    def note_call(self, key: bytes, request: Attach) -> None:
        """Every `Attach` that the peer gets, since one may call us to a rematch."""
        if self._ending and self.state is State.FINISHED:
            self._ending.note_call(key, request.match)
            self._out.wake_driver()

    def accept(
        self, key: bytes, address: Address, request: Sit | Watch | Attach, version: int = 2
    ) -> LinkEnd:
        """Take an incoming link whose request we answer, if only to refuse it."""
        caller = Caller(key, address, version)
        if isinstance(request, Attach):
            [match] = [each for each in self.live_matches if each.id == request.match]
            return admission.admit_to_match(match, caller, request, self._out)
        if self.stay and self.stay.keeper:
            return admission.admit_to_evening(self.stay.keeper, caller, request)
        if self.room:
            return admission.admit_to_room(self.room, caller, request, self._out)
        assert self.match is not None
        return admission.answer_latecomer(self.match, caller, request, self._out)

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

    def _required_plan(self) -> SeatingPlan:
        if self.plan is None:
            raise BadInput("Seats are chosen only in the waiting room of a game with teams.")
        return self.plan

    def _is_in_play(self, match: Match) -> bool:
        if self.state in (State.ABANDONED, State.GIVING_UP, State.CLOSED) or match.setup.is_evening:
            return False
        has_ended = match.is_over or match.is_sealing
        return not (has_ended and match.setup.is_last_planned)

    @property
    def _is_dealt_in(self) -> bool:
        return self.stay is not None and self.stay.is_dealt_in

    def _is_in_use(self, link: LinkEnd) -> bool:
        return link.is_open and self.state is not State.CLOSED

    # The states. Each method returns the state to be in next.

    def _work(self, clock: Clock) -> None:
        try:
            for match in self.live_matches:
                match.advance(self.options, clock)
                self._namesakes.remember_signers(match)
            self._retire_earlier_match()
            state = self._next_state(clock)
        except P2PCardsError as error:
            state = self._stop_for(error)
        if state is not self.state:
            self._enter(state)
            clock.come_back_at_once()

    def _next_state(self, clock: Clock) -> State:
        if self._parting and self._has_parted(self._parting, clock):
            return self._close()
        if self.stay and (state := self._follow_the_evening(self.stay, clock)):
            return state
        if self.state is State.HOSTING:
            return self._keep_room(clock)
        if self.state in (State.DIALLING, State.WAITING):
            return self._wait_for_start(clock)
        if self.state is State.LOADING:
            return self._load(clock)
        return self._see_match_out(clock)

    def _enter(self, state: State) -> None:
        is_evening = self.stay is not None
        assert may_follow(self.state, state, is_evening), f"{state} can't follow {self.state}"
        self.state = state

    def _follow_the_evening(self, stay: Stay, clock: Clock) -> State | None:
        """None while our match, if we have one, says what comes next."""
        match = self.match
        stay.advance(match, self.state is State.FINISHED, self.options, clock)
        if self.state in (State.LOADING, State.GIVING_UP):
            return None
        if setup := stay.ordinary_match():
            self.stay = None
            return self._begin(setup)
        if match and stay.is_through:
            self._report()
        if not self._parting and (setup := stay.next_match(match)):
            return self._begin(setup)
        if stay.is_over(match, self.options, clock) or (self._is_giving_up and not match):
            return self._close()
        if match and stay.puts_away(match):
            self._put_away(match)
            self.match = self._ending = None
        if stay.awaits_players(self.match):
            self._check_patience_for_players(clock)
        else:
            self._waiting_for_players.reset()
        return None if self.match else State.GATHERING

    def _has_parted(self, parting: Timer, clock: Clock) -> bool:
        match, stay = self.match, self.stay
        is_ending = match is not None and (match.is_sealing or match.is_over)
        is_delivering = is_ending and self.state is not State.FINISHED
        if is_delivering and not parting.has_run(_PARTING_SECONDS, clock):
            return False
        if stay and stay.keeper and stay.heir is None and (is_ending or not stay.info.started):
            stay.end()
        return True

    def _keep_room(self, clock: Clock) -> State:
        assert self.room is not None
        if setup := self.room.advance():
            return self._begin(setup)
        self._check_patience_for_players(clock)
        return State.HOSTING

    def _wait_for_start(self, clock: Clock) -> State:
        assert self.guest is not None
        if setup := self.guest.advance(clock):
            return self._begin(setup)
        self._check_patience_for_players(clock)
        return State.WAITING if self.guest.is_in_the_room else State.DIALLING

    def _load(self, clock: Clock) -> State:
        loading = self._loading
        assert loading is not None
        if not loading.advance(clock):
            return State.LOADING
        if self._earlier_match:
            self._put_away(self._earlier_match)
        self._earlier_match = self.match
        self.match = Match(
            loading.setup, loading.referee, loading.deck_keys, self.chat, self._me, self._out
        )
        if self._is_giving_up:
            self.match.give_up()
        self._ending, self._is_reported = Ending(self.match, self.stay is not None), False
        self.room = self.guest = self._loading = None
        return self._ending.stage()

    def _see_match_out(self, clock: Clock) -> State:
        assert self.match is not None and self._ending is not None
        state = self._ending.next_state(self.state, self.options, clock)
        if state is State.FINISHED:
            self._report()
        elif state is State.LOADING:
            self.match.close_in_home()
            self._begin(self._ending.rematch())
        elif state is State.CLOSED:
            self._close()
        return state

    # What several states share.

    def _check_patience_for_players(self, clock: Clock) -> None:
        if self.options.waits_for_players:
            return
        if self._waiting_for_players.has_run(self.options.patience, clock):
            raise OutOfPatience(
                "The table did not fill in time.", in_terminal="Try a longer --patience."
            )

    def _begin(self, setup: MatchSetup) -> State:
        self._report()
        if setup.is_kept:
            deck_keys = setup.fresh_deck_keys(self._me.rng)
            self._out.write(
                AddMatch(setup, deck_keys, is_rematch=setup.is_evening or self.match is not None)
            )
        self._loading = Loading(setup, self._me, self._out)
        return State.LOADING

    def _retire_earlier_match(self) -> None:
        if self._earlier_match and self.match and self.match.referee.step > 0:
            self._put_away(self._earlier_match)
            self._earlier_match = None

    def _put_away(self, match: Match) -> None:
        """The table has gone on. Only a result is still worth collecting seals for."""
        match.leave()
        if match.standing.losers is None and not match.is_over:
            match.close_in_home()

    def _stop_for(self, error: Exception) -> State:
        self.error = error
        if isinstance(error, DamagedMatch):
            self._out.write(CloseMatch(error.match))
        if self.match and isinstance(error, OutOfPatience) and self.options.gives_up_for_good:
            self.match.give_up()
            return State.GIVING_UP
        return self._close()

    def _close(self) -> State:
        if self.room:
            self.room.close()
        if self.guest:
            self.guest.leave()
        if self.stay:
            self.stay.leave(self.match, isinstance(self.error, TableRefused))
        for match in self.live_matches:
            match.leave()
        self._report()
        self.room = None
        return State.CLOSED

    def _report(self) -> None:
        if self.match and not self._is_reported:
            self._is_reported = True
            self.match.log.commit()
            self._out.add(Report(self.match))
