"""This module is the state machine that joins a lobby to its matches: see ``__init__.py``."""

import dataclasses
import hmac
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Self

from msgspec.structs import replace

from p2pcards.bots.ladder import Level, LevelName
from p2pcards.errors import BadInput, DamagedMatch, P2PCardsError
from p2pcards.games.registry import find_game
from p2pcards.match.standing import Standing
from p2pcards.net.addresses import Address
from p2pcards.table import admission
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.frames import (
    Attach,
    ChooseSeat,
    DrawLots,
    LobbyRequest,
    Person,
    SeatInfo,
    TableInfo,
    TableRefused,
)
from p2pcards.table.invite import Found
from p2pcards.table.lobby.alike import AlikeSearch
from p2pcards.table.lobby.chat import ChatLine
from p2pcards.table.lobby.host import Host
from p2pcards.table.lobby.leaving import Leaving
from p2pcards.table.lobby.members import TableMembers
from p2pcards.table.lobby.next_level import next_level
from p2pcards.table.lobby.reactions import Reaction, ReactionKind
from p2pcards.table.lobby.results import Results
from p2pcards.table.lobby.seating import SeatingPlan
from p2pcards.table.lobby.session import Session
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.namesakes import Namesakes
from p2pcards.table.options import LocalPeer, Role, SeatOptions, Terms
from p2pcards.table.outputs import Action, LinkEnd, Outputs, Report
from p2pcards.table.play.absences import NO_LINK_SECONDS
from p2pcards.table.play.ending import TELLING_SECONDS, Ending, OutOfPatience
from p2pcards.table.play.loading import Loading
from p2pcards.table.play.match import Match
from p2pcards.table.saved_seat import SavedSeat, founders_seat, guests_seat
from p2pcards.table.states import State, may_follow
from p2pcards.table.writes import AddMatch, CloseMatch
from p2pcards.wire import Record


class Table:
    """A `Table` is one peer's state machine for one table: its lobby and its matches.

    It is made by `host`, `join`, `watch` or `resume`, and run by a driver.
    """

    def __init__(
        self,
        me: LocalPeer,
        options: SeatOptions,
        place: SavedSeat | MatchSetup,
        is_stored: bool,
        clubs_results: Results | None = None,
    ) -> None:
        """A match that we relay for our club shares the `clubs_results`."""
        self._is_a_clubs_match = clubs_results is not None
        is_at_a_club = clubs_results or (isinstance(place, SavedSeat) and place.shown.is_club)
        if is_at_a_club and options.is_headless and options.forfeit_after is None:
            # One player who has gone must not hold up every other table.
            options = dataclasses.replace(options, forfeit_after=NO_LINK_SECONDS)
        self.state = State.LOBBY
        self.options = options
        self.session: Session | None = None
        """Only a stored match that has outlasted its table has no session."""
        self.match: Match | None = None
        """This is the latest match. It stays for screens to read when the table has closed."""
        self.error: BaseException | None = None
        """The table closed for this reason, unless all was done or our user left."""
        self.is_giving_up = False
        self.wake_at = -math.inf
        """The driver must `advance` again by this time, even if no input has come."""
        self._me, self._out = me, Outputs()
        self._namesakes = Namesakes(me.known_keys, lambda: self.results.vouchers, self._out)
        self._leaving: Leaving | None = None
        self._loading: Loading | None = None
        self._ending: Ending | None = None
        self._earlier_matches: list[Match] = []
        self._counted: dict[bytes, Standing] = {}
        self._to_report: dict[bytes, Match] = {}
        self._is_reported = False
        self._played_before: bytes | None = None
        """We played this match on an earlier visit, which has reported it if it ended."""
        self._parting: Timer | None = None
        self._found_full: set[bytes] | None = None
        self._search: AlikeSearch | None = None
        if isinstance(place, SavedSeat):
            self._sit_down(place, is_stored)
        else:
            self.id = place.table
            self.results = clubs_results or Results(place.table, place.secret, me, True, self._out)
        if stored := place.match if isinstance(place, SavedSeat) else place.id:
            self.state = self._load(stored, must_catch_up=True)

    @classmethod
    def host(cls, me: LocalPeer, options: SeatOptions, terms: Terms) -> Self:
        return cls(me, options, founders_seat(me, terms, options.bot), is_stored=False)

    @classmethod
    def join(
        cls, me: LocalPeer, options: SeatOptions, found: Found, held: Iterable[SavedSeat]
    ) -> Self:
        """Sit down as a guest. `held` are the saved seats that the home has already."""
        saved_seat = guests_seat(me, found, options.bot, held)
        table = cls(me, options, saved_seat, is_stored=saved_seat.lobby is not None)
        table._found_full = set() if found.or_alike else None
        table._played_before = saved_seat.match
        if table.session and found.info.is_evening:
            table.session.wish = found.info.terms
        return table

    @classmethod
    def watch(cls, me: LocalPeer, options: SeatOptions, found: Found) -> Self:
        find_game(found.info.game, found.info.rules)
        return cls(me, options, SavedSeat(found.invite, found.info, None), is_stored=False)

    @classmethod
    def resume(cls, me: LocalPeer, options: SeatOptions, place: MatchSetup | SavedSeat) -> Self:
        return cls(me, options, place, is_stored=True)

    @classmethod
    def relay(cls, me: LocalPeer, options: SeatOptions, setup: MatchSetup, club: "Table") -> Self:
        """Run one stored match of the club that we host, and play the club's bots in it."""
        return cls(me, options, setup, is_stored=True, clubs_results=club.results)

    # What screens read, and the user's commands. Others are on `session`, `hosted` and `match`.

    @property
    def info(self) -> TableInfo | None:
        """This is the listing of the match on our screen, or else that of the lobby."""
        if self.match:
            return self.match.info
        return self.session.info if self.session else None

    @property
    def is_evening(self) -> bool:
        return self.session is not None and self.session.info.is_evening

    @property
    def plan(self) -> SeatingPlan | None:
        """With teams, this says who sits where while seats can be chosen."""
        return self.session.plan if self.session else None

    @property
    def hosted(self) -> Host | None:
        return self.session.host if self.session and self.state is not State.CLOSED else None

    @property
    def chat(self) -> Sequence[ChatLine]:
        return self.session.chat.lines if self.session else ()

    def reactions_since(self, count: int) -> Sequence[Reaction]:
        return self.session.chat.reactions.since(count) if self.session else ()

    @property
    def suggested_level(self) -> Level | None:
        """This level is worth trying next, after a match against our own bots."""
        match, host, session = self.match, self.hosted, self.session
        if not (match and host and session) or session.is_ready or session.has_closed:
            return None
        may_follow = self.offers_rematch or (self.is_evening and host.notes.bots)
        if not (may_follow and host.lobby.is_between_matches):
            return None
        return next_level(match, host, self.results.score)

    @property
    def gateway(self) -> bytes | None:
        """A phone dials only this peer, which relays to all the others."""
        if self.session:
            return self.session.saved_seat.invite.host
        return self.match.setup.peers[self.match.setup.host_place] if self.match else None

    @property
    def is_leaving(self) -> bool:
        return self._parting is not None or self.state is State.CLOSED

    @property
    def is_through(self) -> bool:
        """The match is stored and counted as it stands, and is not worth waiting for."""
        ending = self._ending
        return bool(ending and ending.is_through and ending.match.id in self._counted)

    @property
    def own_key(self) -> bytes:
        return self._me.identity.key

    @property
    def offers_rematch(self) -> bool:
        """A fixed line-up could play again, if nobody is absent."""
        match = self.match
        return bool(self.session and match and match.allows_rematch and not self.is_evening)

    @property
    def absentees(self) -> list[Person]:
        return self._leaving.absentees if self._leaving else []

    @property
    def members(self) -> TableMembers | None:
        return self.session.members if self.session else None

    @property
    def namesakes(self) -> list[SeatInfo]:
        """Our home knows these players' names under other keys."""
        return self._namesakes.among(self.info)

    def accept_namesake(self, player: SeatInfo) -> None:
        """Our user vouches for this key, which is then known under this name as well."""
        self._namesakes.accept(player, self.info)

    def dismiss_namesake(self, player: SeatInfo) -> None:
        """Our user says that this is somebody else, so the key never passes for the known one."""
        self._namesakes.dismiss(player, self.info)
        if self.members:
            self.members.dismiss(player.key)

    def choose_seat(self, seat: int) -> None:
        """Change places with whoever sits there in the `plan`, if anyone does."""
        self._required_session().ask_for_seats(ChooseSeat(seat, self._required_plan().key_at(seat)))

    def draw_lots(self) -> None:
        self._required_plan()
        self._required_session().ask_for_seats(DrawLots())

    def say(self, line: str) -> None:
        self._required_session().say(line)

    def react(self, kind: ReactionKind) -> None:
        self._required_session().react(kind)

    def play_level(self, level: LevelName) -> None:
        """Ask for the next match, with our bots at another level."""
        if self.hosted is None:
            raise BadInput("No bot of yours sits here.")
        self.hosted.change_level(level)
        self.play_again()

    def play_again(self, terms: bytes | None = None) -> None:
        """Ask for the next match, under the `terms` that the user saw or else last agreed to."""
        if self.session and (self.is_evening or self.offers_rematch):
            self.session.get_ready(terms or self.session.saved_seat.shown.terms)

    def change_options(self, options: SeatOptions) -> None:
        self.options = options
        self._out.wake_driver()

    def leave(self) -> None:
        """Leave the table. An unfinished match stays resumable."""
        if self.state is not State.CLOSED:
            self._enter(self._close())
            self._out.wake_driver()

    def go_home(self) -> None:
        """Leave, resigning first if we hold a hand. A table that nobody could take over closes."""
        if self.match and self.match.may_resign:
            self.match.resign()
        elif self.match and self.match.holds_a_hand:
            return self.give_up()  # We can sign nothing yet.
        self._parting = self._parting or Timer()
        return self._out.wake_driver()

    def close_for_everybody(self) -> None:
        if self.session and self.session.host:
            self.session.host.require_between_matches()
            self.results.close_table(self._me.identity)
            self.session.end()
        self.leave()

    def give_up(self) -> None:
        """Leave for good, and tell those who would otherwise wait for us."""
        self.is_giving_up, self._parting = True, self._parting or Timer()
        self._out.wake_driver()

    def holds(self, match: bytes) -> bool:
        """Say whether it runs this match or is about to. Two tables must never run the same one."""
        return not self.is_done and match in self._held

    @property
    def _held(self) -> list[bytes]:
        return [each.id for each in (self._loading, *self._earlier_matches, self.match) if each]

    # The driver's side: what comes out.

    def on_command(self, wake_driver: Callable[[], None]) -> None:
        """Have `wake_driver` called after each command, since those come straight from a screen."""
        self._out.wake_driver = wake_driver

    def advance(self, now: float) -> list[Action]:
        """Do one piece of work, and say what the driver must do, in order."""
        if self._out.is_storing:
            return []
        clock = Clock(now)
        if self._out.has_held or not self.results.is_loaded:
            clock.come_back_at_once()
        elif self.state is not State.CLOSED:
            self._work(clock)
        actions = self._out.take()
        self.wake_at = math.inf if self._out.is_storing else clock.wake_at
        return actions

    def reported(self, report: Report) -> Match:
        return self._to_report.pop(report.match)

    @property
    def has_held_back(self) -> bool:
        """Some actions had to wait for a store, and the next `advance` gives them."""
        return self._out.has_held

    @property
    def is_done(self) -> bool:
        """The table is closed, and has nothing more for the driver to do."""
        return self.state is State.CLOSED and self._out.is_empty

    @property
    def live_matches(self) -> list[Match]:
        """A match stays up until every seat has entered the next, and so has all of it.

        It stays longer if somebody who is still looking at its ending may show their hands.
        """
        if self.state is State.CLOSED:
            return []
        return [match for match in (*self._earlier_matches, self.match) if match]

    # The driver's side: what goes in.

    def stored(self) -> None:
        self._out.stored()

    def fail(self, error: BaseException) -> None:
        """The store has failed, or our own code. Nothing more is signed, stored or sent."""
        self._report()
        self._out.discard()
        self.state, self.error = State.CLOSED, error

    def listing(self, secret: bytes) -> TableInfo | None:
        """Return what to tell a peer that browses with this secret, if anything."""
        session = self.session
        if session is None or not self._is_open_to(secret) or session.has_closed:
            return None
        if self.is_evening or not (match := self.match):
            return session.info
        has_ended = match.is_over or match.is_sealing
        is_the_last = match.setup.number >= session.info.games
        return None if match.given_up_by or (has_ended and is_the_last) else session.info

    def answers(self, request: LobbyRequest | Attach) -> bool:
        """Say whether the first frame of an incoming link is for this table."""
        if isinstance(request, Attach):
            return any(match.id == request.match for match in self.live_matches)
        return request.table == self.id and self._is_open_to(request.secret)

    def accept(self, key: bytes, address: Address, request: LobbyRequest | Attach) -> LinkEnd:
        """Take an incoming link whose request we answer, if only to refuse it."""
        if isinstance(request, Attach):
            [match] = [each for each in self.live_matches if each.id == request.match]
            return admission.admit_to_match(match, key, address, request, self._out)
        return admission.admit_to_lobby(self._required_session(), key, address, request, self._out)

    def link_made(self, link: LinkEnd, address: Address) -> None:
        link.address = address
        if self._is_in_use(link):
            link.user.link_made(link)

    def frame_came(self, link: LinkEnd, frame: Record) -> None:
        """Take a frame. At a `Violation` the driver must end the link and call `link_lost`."""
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

    def _required_session(self) -> Session:
        if self.session is None:
            raise BadInput("This match has outlasted its table, so only its moves are left.")
        return self.session

    def _required_plan(self) -> SeatingPlan:
        if self.plan is None:
            raise BadInput("Seats are chosen only in the waiting room of a game with teams.")
        return self.plan

    def _is_open_to(self, secret: bytes) -> bool:
        """Say whether we answer for this table to a peer with this secret.

        An evening's guests answer for it too, and say who hosts it.
        """
        session = self.session
        if session is None or self.state is State.CLOSED or self.is_giving_up:
            return False
        is_open = session.info.line_up == "open"
        is_a_guest = is_open and session.saved_seat.is_persistent and session.lobby is not None
        is_ours = (is_a_guest and not session.has_closed) or session.host is not None
        is_running = self.results.is_loaded and not self.results.closed
        return (
            is_ours and is_running and hmac.compare_digest(session.saved_seat.invite.secret, secret)
        )

    def _is_in_use(self, link: LinkEnd) -> bool:
        return link.is_open and self.state is not State.CLOSED

    # The states. Each method returns the state to be in next.

    def _work(self, clock: Clock) -> None:
        try:
            self._run_matches(clock)
            state = self._next_state(clock)
        except P2PCardsError as error:
            state = self._stop_for(error)
        if self.session and state is not State.CLOSED:
            relayed = self.session.host.relayed if self.session.host else ()
            self.session.shared.exchange_results([*self._held, *relayed])
        if state is not self.state:
            self._enter(state)
            clock.come_back_at_once()

    def _run_matches(self, clock: Clock) -> None:
        if self.session:
            self.session.shared.share(self.live_matches)
        if self.is_giving_up and self.match and not (self.match.is_over or self.match.is_given_up):
            self.match.give_up()
        has_lost_the_host = self.is_evening and self._required_session().has_lost_the_host
        for match in self.live_matches:
            match.absences.phones_are_cut_off = has_lost_the_host and bool(self._me.addresses)
            match.take_result(self.results.news_for(match.id))
            match.advance(self.options, clock)
            self._namesakes.remember_signers(match)
        if self._ending:
            self._ending.follow(clock)
        for match in self.live_matches:
            if match is not self.match or (self._ending and self._ending.has_ended):
                self._count(match)
        if self.match is None or self.match.referee.step > 0:
            self._put_away_earlier_matches()

    def _next_state(self, clock: Clock) -> State:
        if self._search:
            return self._look_for_a_like_table(self._search, clock)
        if self.session and self._leaving:
            self.session.is_stopping = self._parting is not None
            self.session.advance(self._leaving.is_willing(self.options), self.options, clock)
        if self._loading:
            return self._finish_loading(self._loading, clock)
        if self._ending and self._ending.is_through:
            self._report()
        if self.session and self._leaving and (state := self._go_on(self.session, clock)):
            return state
        if self._parting and self._has_parted(self._parting, clock):
            return self._close()
        if self._ending is None:
            return State.LOBBY
        state = self._ending.next_state(self.state, self.options, clock)
        lingers = self.session or self._is_a_clubs_match or self.options.role is Role.PAGE
        if state is State.CLOSED or (self.state is State.FINISHED and not lingers):
            return self._close()
        return state

    def _go_on(self, session: Session, clock: Clock) -> State | None:
        """Return None while our match, if we have one, says what comes next."""
        if (self.is_giving_up or not self._parting) and (setup := session.next_match()):
            return self._begin(setup, session)
        if self._parting:
            return None
        if self._leaving and self._leaving.is_time(self.options, clock):
            return self._close()
        if self.match and session.puts_away(self.match):
            self._earlier_matches.append(self.match)
            self.match = self._ending = session.ending = None
            self._put_away_earlier_matches()
            return State.LOBBY
        return None

    def _has_parted(self, parting: Timer, clock: Clock) -> bool:
        """We stay for a moment: for the others' seals, or to hear of a match to give up."""
        match, session = self.match, self.session
        if match and match.is_given_up:
            return False  # Its ending closes the table.
        is_ending = match is not None and (match.is_sealing or match.is_over)
        is_delivering = is_ending and self.state is not State.FINISHED
        is_calling = self.is_giving_up and session is not None and session.is_dialling
        if (is_delivering or is_calling) and not parting.has_run(TELLING_SECONDS, clock):
            return False
        is_idle = session is not None and (is_ending or not session.info.started)
        if session and session.host and session.successor is None and is_idle:
            session.end()
        return True

    def _enter(self, state: State) -> None:
        assert may_follow(self.state, state), f"{state} can't follow {self.state}"
        self.state = state

    def _sit_down(self, saved_seat: SavedSeat, is_stored: bool) -> None:
        self.session = Session(saved_seat, is_stored, self._me, self._out)
        self.id, self.results = saved_seat.id, self.session.results
        self._leaving = Leaving(self.session)

    def _look_for_a_like_table(self, search: AlikeSearch, clock: Clock) -> State:
        if found := search.advance(clock):
            self._search = None
            self._sit_down(guests_seat(self._me, found, self.options.bot, held=()), False)
        return State.LOBBY

    def _begin(self, setup: MatchSetup, session: Session) -> State:
        self._report()
        if not setup.is_persistent:
            return self._load(setup, must_catch_up=False)
        setup = replace(setup, is_headless=self.options.is_headless)
        self._out.write(AddMatch(setup, setup.fresh_deck_keys(self._me.rng)))
        is_an_old_promise = any(each.nonce == session.old_nonce for each in setup.charter.members)
        return self._load(setup.id, must_catch_up=is_an_old_promise)

    def _load(self, match: bytes | MatchSetup, must_catch_up: bool) -> State:
        self._loading = Loading(match, must_catch_up, self._me, self._out)
        if self.session:
            self.session.is_loading = True
        return State.LOADING

    def _finish_loading(self, loading: Loading, clock: Clock) -> State:
        match, session = loading.advance(clock), self.session
        if loading.is_missing and session is None:
            raise DamagedMatch(loading.id)
        if not (match or loading.is_missing):
            return State.LOADING
        self._loading = None
        if session:
            session.is_loading = False
        if match is None:
            return State.LOBBY
        self._put_away_earlier_matches()
        if self.match:
            self._earlier_matches.append(self.match)
        self.match = match
        self._is_reported = match.id == self._played_before and match.is_complete
        if self._is_reported:
            match.openings.note_reported()
        is_planned = session is not None and match.setup.number < session.info.games
        is_at_an_evening = self.is_evening or self._is_a_clubs_match
        self._ending = Ending(match, is_at_an_evening, is_planned and not self.is_evening)
        if session:
            session.ending = self._ending
        if match.setup.is_persistent:
            self.results.add_players(match.charter.keys, match.setup.number)
        return self._ending.stage()

    # What several states share.

    def _count(self, match: Match) -> None:
        """Put a match among the results, and again if a late seal changes how it stands."""
        standing = match.standing
        if match.log.is_committed and self._counted.get(match.id) != standing:
            self._counted[match.id] = standing
            self.results.add_own(
                match.charter, match.referee.record, standing, match.setup.is_persistent
            )

    def _put_away_earlier_matches(self) -> None:
        for match in list(self._earlier_matches):
            keys = (match.charter.keys[seat] for seat in match.openings.undecided)
            if not (self.session and any(map(self.session.is_sitting_out, keys))):
                self._earlier_matches.remove(match)
                self._put_away(match)

    def _put_away(self, match: Match) -> None:
        """Leave a match after the table has gone on.

        Only a result is still worth collecting seals for.
        """
        self._leave(match)
        if match.standing.losers is None and not match.is_over:
            match.close_in_home()

    def _leave(self, match: Match) -> None:
        match.leave()
        if match.is_over or match.standing.losers is not None:
            self._count(match)
        self._counted.pop(match.id, None)

    def _stop_for(self, error: Exception) -> State:
        session = self.session
        is_full = isinstance(error, TableRefused) and error.reason == "full"
        if is_full and session and self._found_full is not None and self._search is None:
            self._found_full.add(self.id)
            session.leave(for_good=True, is_expected_back=False)
            self._search = AlikeSearch(session.saved_seat, self._found_full, self._out)
            return State.LOBBY
        self.error = error
        if isinstance(error, DamagedMatch):
            self._out.write(CloseMatch(error.match))
        if isinstance(error, OutOfPatience) and self.options.role is Role.NODE:
            self.give_up()
            return self.state
        return self._close()

    def _close(self) -> State:
        for match in self.live_matches:
            self._leave(match)
        if self._search:
            self._search.stop()
        elif self.session and self._leaving:
            is_refused = isinstance(self.error, TableRefused | DamagedMatch)
            has_more = self._leaving.has_more_to_play(self.options)
            goes_on = has_more and not (is_refused or self.is_giving_up)
            is_expected = self._loading is not None or self._leaving.is_expected_back()
            has_gone_home = self._parting is not None and not self.is_evening
            self.session.leave(has_gone_home or not goes_on, is_expected)
        self._report()
        return State.CLOSED

    def _report(self) -> None:
        if self.match and not self._is_reported:
            self._is_reported = True
            self.match.log.commit()
            self.match.openings.note_reported()
            self._to_report[self.match.id] = self.match
            self._out.add(Report(self.match.id))
