"""This module runs our place at a table: getting ready, taking a match, and changing roles.

All that it must remember is in its saved seat. The host's own user gets ready, and is dealt in,
exactly as a guest is.

The session never ends a match. It is shown ours, and waits until we are through with it before it
gets ready, takes another, hands the table over, or acts on a refusal.
"""

from msgspec.structs import replace

from p2pcards.bots.ladder import level_name
from p2pcards.errors import P2PCardsError
from p2pcards.net.frames import Refusal
from p2pcards.table.clock import Clock
from p2pcards.table.club_notice import round_of
from p2pcards.table.frames import (
    ChooseSeat,
    DrawLots,
    GuestKind,
    Lobby,
    Person,
    Ready,
    ScheduledMatch,
    Sit,
    TableInfo,
    Watch,
)
from p2pcards.table.invite import Invite
from p2pcards.table.lobby.chat import Chat
from p2pcards.table.lobby.dealing import is_as_agreed
from p2pcards.table.lobby.guest import Guest
from p2pcards.table.lobby.hall import Hall
from p2pcards.table.lobby.host import Host
from p2pcards.table.lobby.host_links import HostLinks
from p2pcards.table.lobby.members import TableMembers
from p2pcards.table.lobby.reactions import ReactionKind
from p2pcards.table.lobby.results import Results
from p2pcards.table.lobby.seating import SeatingPlan, teams_at
from p2pcards.table.lobby.shared_links import SharedLinks
from p2pcards.table.lobby.succession import successors, yields_to
from p2pcards.table.match_setup import MatchSetup, OwnSeat
from p2pcards.table.options import LocalPeer, SeatOptions
from p2pcards.table.outputs import Outputs
from p2pcards.table.play.ending import Ending
from p2pcards.table.play.match import Match
from p2pcards.table.saved_seat import SavedSeat
from p2pcards.table.writes import DropSavedSeat, KeepSavedSeat
from p2pcards.text import Text
from p2pcards.text.safety import made_plain
from p2pcards.wire import Record

NOT_AS_SHOWN = Text("The host started a match other than the one shown, so you did not join it.")
_PLAYED_ALREADY = Text(
    "The club dealt you into a round in which you have a result already, so you did not join."
)
_ONLY_WATCHING = Text("You are only watching this table.")


class Session:
    """A session lasts for as long as we sit at one table, as its host or as a guest."""

    def __init__(self, saved_seat: SavedSeat, is_stored: bool, me: LocalPeer, out: Outputs) -> None:
        """`is_stored` says that the saved seat is from an earlier run."""
        self.saved_seat = replace(saved_seat, status="seated")
        self.chat = Chat(saved_seat.id, saved_seat.chat_messages)
        key = me.identity.key
        self.results = Results(
            saved_seat.id, saved_seat.invite.secret, me, saved_seat.is_persistent, out
        )
        self.members = TableMembers(self.results, me, out)
        self.shared = SharedLinks(self.results, self.members, out)
        self.ending: Ending | None = None
        """This is the ending of the match on our screen. The machine keeps it up to date."""
        self.is_loading = False
        self.is_stopping = False
        """We are about to leave, so we neither begin a match nor get ready."""
        self.old_nonce = saved_seat.member.nonce if saved_seat.member and is_stored else None
        """An earlier run gave out this nonce, and another copy of our home may have used it."""
        self._me, self._out = me, out
        self.wish: bytes | None = None
        """Our user has asked for the next match, under these terms."""
        self._last_taken = saved_seat.match
        self._last_match: Match | None = None
        self._has_ended = False
        self._level: str | None = None
        self._stored: SavedSeat | None = None
        self.role = self._as_host() if saved_seat.invite.host == key else self._as_guest()
        self._store()

    # What screens read.

    @property
    def host(self) -> Host | None:
        """This is our role as the host, or None if we are a guest."""
        return self.role.host if isinstance(self.role, HostLinks) else None

    @property
    def lobby(self) -> Lobby | None:
        """The lobby is None until the host has first answered."""
        return self.role.lobby

    @property
    def info(self) -> TableInfo:
        return self.lobby.info if self.lobby else self.saved_seat.shown

    @property
    def plan(self) -> SeatingPlan | None:
        lobby = self.lobby
        teams = lobby and not (lobby.info.started or lobby.club) and teams_at(lobby.info)
        if not (lobby and teams):
            return None
        chairs = [person.chair for person in lobby.people if person.chair is not None]
        return SeatingPlan.of(lobby.info, chairs, lobby.lots, teams)

    @property
    def is_ready(self) -> bool:
        return self._has_agreed or self.wish == self.info.terms

    @property
    def agreed_before(self) -> TableInfo | None:
        """If the rules have changed since our user last agreed, these are the old ones."""
        shown = self.saved_seat.shown
        return shown if self.saved_seat.member and shown.terms != self.info.terms else None

    @property
    def is_through(self) -> bool:
        """There is a match on our screen, and nothing more in it is worth waiting for."""
        return self.ending is not None and self.ending.is_through and not self.is_loading

    @property
    def is_free(self) -> bool:
        """No match needs us. One that we only watch never does."""
        ending = self.ending
        needs_us = ending and ending.match.setup.is_persistent and not ending.is_through
        return not (needs_us or self.is_loading)

    @property
    def is_dealt_in(self) -> bool:
        """We have a seat in the match that the host says is being played."""
        scheduled = self.lobby and self.lobby.scheduled
        return bool(
            scheduled
            and not scheduled.is_over
            and self.saved_seat.member in scheduled.charter.members
        )

    @property
    def has_lost_the_host(self) -> bool:
        role = self.role
        return isinstance(role, Guest) and role.has_lost_the_host and not self.has_closed

    @property
    def is_dialling(self) -> bool:
        return isinstance(self.role, Guest) and not (self.role.is_linked or self.has_closed)

    @property
    def has_closed(self) -> bool:
        """There will be no more matches."""
        lobby, role = self.lobby, self.role
        was_told = bool(self.results.closed) or (isinstance(role, Guest) and role.has_closed)
        return was_told or self._has_ended or bool(lobby and lobby.has_run_its_course)

    @property
    def successor(self) -> Person | None:
        """This person would take over if the host left now."""
        in_line = successors(self.lobby) if self.lobby else []
        return next((each for each in in_line if each.is_here), None)

    # The user's commands. The host's own are on `host`.

    def get_ready(self, terms: bytes) -> None:
        """Ask for the next match, under the `terms` that our user was looking at."""
        if self.saved_seat.member is None:
            raise P2PCardsError(_ONLY_WATCHING)
        if terms != self.info.terms:
            raise P2PCardsError("The rules have just changed. Look at them, and ask again.")
        self.wish = terms
        self._out.wake_driver()

    def say(self, line: str) -> None:
        if self.saved_seat.member is None:
            raise P2PCardsError(_ONLY_WATCHING)
        if plain := made_plain(line):
            self.chat.say(plain, self.saved_seat.member.name, self._me)
            self._out.wake_driver()

    def react(self, kind: ReactionKind) -> None:
        if self.saved_seat.member is None:
            raise P2PCardsError(_ONLY_WATCHING)
        message = self.chat.reaction(kind, self.saved_seat.member.name, self._me)
        if isinstance(self.role, Guest):
            self.role.ask(message)
        else:
            self.chat.hear(message)
        self._out.wake_driver()

    def ask_for_seats(self, wish: ChooseSeat | DrawLots) -> None:
        if isinstance(self.role, Guest):
            if self.saved_seat.member is None:
                raise P2PCardsError(_ONLY_WATCHING)
            self.role.ask(wish)
        else:
            self.role.host.arrange_seats(wish)
        self._out.wake_driver()

    def end(self) -> None:
        """End the table for us and, if we host it, for those who are here."""
        self._has_ended = True

    # The machine's side.

    def advance(self, is_willing: bool, options: SeatOptions, clock: Clock) -> None:
        """`is_willing` says that our seat gets ready with nobody asking."""
        if self.lobby:
            self.results.founder = self.lobby.founder
            if scheduled := self.lobby.scheduled:
                self.results.add_players(scheduled.charter.keys, scheduled.charter.number)
        self.members.advance(self.lobby, self.host, self.is_free, clock)
        if self.info.is_evening:
            self.results.note_evening(self.info.game)
        if self.ending and self.ending.match.id == self.saved_seat.match:
            self._last_match = self.ending.match
        self._update_readiness(is_willing)
        self.chat.reactions.take_in(clock.now, as_host=self.host is not None)
        kind, self._level = self._kind(options), level_name(options.bot)
        if isinstance(self.role, HostLinks):
            self._be_host(self.role, kind, clock)
        else:
            self._be_guest(self.role, kind, clock)
        self._store()

    def next_match(self) -> MatchSetup | None:
        """Return the latest match, if it is ours to play, relay or watch, and we are free."""
        lobby, saved_seat = self.lobby, self.saved_seat
        if lobby is None or lobby.scheduled is None or not self.is_free:
            return None
        scheduled, charter = lobby.scheduled, lobby.scheduled.charter
        if charter.id in (self._last_taken, saved_seat.match):
            return None
        if saved_seat.is_ready and saved_seat.member in charter.members:
            relays = lobby.founder, lobby.info.host.key, saved_seat.shown.host.key
            last = self._last_match_under(saved_seat.shown.terms)
            if not is_as_agreed(scheduled, saved_seat, last, relays, self._me.is_lent):
                raise P2PCardsError(NOT_AS_SHOWN)
            if lobby.club and self._has_a_result_in(round_of(charter.number)):
                raise P2PCardsError(_PLAYED_ALREADY)
        elif not self._follows(scheduled):
            return None
        charter.new_game()
        setup, self._last_taken = self._setup(scheduled, lobby), charter.id
        if setup.is_persistent:
            is_ready = saved_seat.is_ready and setup.seat is None
            terms = scheduled.terms if setup.seat is None else saved_seat.shown.terms
            self.saved_seat = replace(
                saved_seat, is_ready=is_ready, match=charter.id, match_terms=terms
            )
            self._store()
        if setup.seat is not None:
            self.wish = None
        return setup

    def puts_away(self, match: Match) -> bool:
        """Say whether an evening's lobby should be on our screen again, in place of this match."""
        if not (self.is_through and self.info.is_evening):
            return False
        if not (match.is_over or match.standing.losers is not None):
            return True
        scheduled = self.lobby.scheduled if self.lobby else None
        has_moved_on = scheduled is not None and scheduled.charter.id != match.id
        if self.lobby and (notice := self.lobby.club):
            has_moved_on |= notice.stage == "seated" or notice.round > round_of(match.setup.number)
        return has_moved_on and (self.is_ready or match.seat is None)

    def is_sitting_out(self, key: bytes) -> bool:
        """Say whether this player's screen may still show an earlier match than the latest."""
        lobby = self.lobby
        person = lobby and lobby.person(key)
        if not (lobby and lobby.scheduled and person):
            return False
        return person.status in ("here", "away") and key not in lobby.scheduled.charter.keys

    def leave(self, for_good: bool, is_expected_back: bool) -> None:
        """Leave the table. The saved seat stays, unless there is nothing to come back to."""
        host = self.host
        is_untouched = host and not host.info.matches and all(each.is_ours for each in host.roster)
        for_good = for_good or self.has_closed or bool(is_untouched and not self.info.is_club)
        if isinstance(self.role, Guest):
            self.role.leave(for_good)
        elif self.has_closed or (for_good and not self.successor):
            self.role.stop(Refusal("closed"))
        else:
            self.role.stop(Refusal("handed over" if self.successor else "away"))
        if not self.saved_seat.is_persistent:
            return
        self._store()
        if for_good:
            self._out.write(DropSavedSeat(self.saved_seat.id))
        elif not is_expected_back:
            self._out.write(KeepSavedSeat(replace(self.saved_seat, status="withdrawn")))

    # Our match.

    @property
    def _has_agreed(self) -> bool:
        return self.saved_seat.is_ready and self.saved_seat.shown.terms == self.info.terms

    def _update_readiness(self, is_willing: bool) -> None:
        """Each match has a fresh nonce, stored before anyone is told of it."""
        lobby, saved_seat, ending = self.lobby, self.saved_seat, self.ending
        if lobby is None or saved_seat.member is None or self.is_loading or self.is_stopping:
            return
        if not self.is_free:
            if ending and ending.match.mesh.caught_up and ending.match.holds_a_hand:
                self.wish = None  # We came back for the next match, and are still in this one.
            return
        if (
            lobby.scheduled
            and saved_seat.is_ready
            and saved_seat.member in lobby.scheduled.charter.members
        ):
            if lobby.club and lobby.scheduled.is_over:  # We missed it, and need a fresh nonce.
                self.saved_seat = replace(saved_seat, is_ready=False)
            else:
                return  # We are about to take that one.
        is_told = self.host is not None and self.host.is_told_to_start
        if (self.wish == lobby.info.terms or is_told or is_willing) and not self._has_agreed:
            member = replace(saved_seat.member, nonce=self._me.rng.randbytes(32))
            self.saved_seat = replace(saved_seat, member=member, shown=lobby.info, is_ready=True)
        self.wish = None

    @property
    def _nonce(self) -> bytes | None:
        member = self.saved_seat.member
        return member.nonce if member and self._has_agreed and not self.is_stopping else None

    def _has_a_result_in(self, round_number: int) -> bool:
        results = filter(None, map(self.results.get, self.results.held))
        ours = (each for each in results if self._me.identity.key in each.played.keys)
        return any(
            round_of(each.number) == round_number and each.played.ranked_last is not None
            for each in ours
        )

    def _last_match_under(self, terms: bytes) -> Match | None:
        last = self._last_match
        is_ours = last is not None and last.id == self.saved_seat.match
        return last if is_ours and self.saved_seat.match_terms == terms else None

    def _follows(self, scheduled: ScheduledMatch) -> bool:
        """Say whether we relay or watch a match in which we have no seat."""
        charter, key, ending = scheduled.charter, self._me.identity.key, self.ending
        if scheduled.is_over or charter.table != self.saved_seat.id:
            return False
        if key in charter.relays:
            return self.saved_seat.is_node or bool(self.host and self.host.drawn_up == charter.id)
        is_done_looking = self.is_ready or (ending is not None and ending.match.seat is None)
        has_room = ending is None or (ending.is_through and is_done_looking)
        return has_room and key not in charter.keys and charter.options.get("spectators") == "yes"

    def _setup(self, scheduled: ScheduledMatch, lobby: Lobby) -> MatchSetup:
        """Our bots play only in a match that we have drawn up ourselves."""
        saved_seat, charter, host = self.saved_seat, scheduled.charter, self.host
        ours = (
            [(0, saved_seat.bot)]
            if saved_seat.is_ready and saved_seat.member in charter.members
            else []
        )
        ours += host.notes.bots if host and host.drawn_up == charter.id else ()
        own_seats = tuple(
            OwnSeat(charter.keys.index(key), sibling, bot)
            for sibling, bot in ours
            if (key := self._me.identity_for(sibling).key) in charter.keys
        )
        levels = {person.key: person.level for person in lobby.people}
        setup = MatchSetup(
            *(charter, saved_seat.id, saved_seat.invite.secret, own_seats, scheduled.contacts),
            number=charter.number,
            is_at_a_club=lobby.info.is_club,
            levels=tuple(map(levels.get, charter.keys)),
            is_relay=self._me.identity.key in charter.relays,
        )
        host_place, contacts = setup.place_of(lobby.info.host.key), list(scheduled.contacts)
        if host_place is not None and host is None:
            # We know that the invite's addresses work.
            contacts[host_place] = saved_seat.invite.addresses or contacts[host_place]
        return replace(setup, host=host_place, contacts=tuple(contacts))

    # The two roles.

    def _kind(self, options: SeatOptions) -> GuestKind:
        if self.saved_seat.is_node:
            return "node"
        if self._me.is_lent:
            return "lent"
        return "person" if options.is_by_hand else "headless"

    def _as_host(self) -> HostLinks | Guest:
        self.shared.is_a_clubs = self.saved_seat.shown.is_club
        kind = Hall if self.shared.is_a_clubs else Host
        host = kind(self.saved_seat, self.results, self._me, self._out)
        self.saved_seat = replace(self.saved_seat, invite=host.invite)
        return HostLinks(host, self.chat, self.shared, self._me, self._out)

    def _as_guest(self) -> HostLinks | Guest:
        self.shared.have_sat_here.clear()
        return Guest(self.saved_seat, self.chat, self.shared, self._me, self._out)

    def _be_host(self, links: HostLinks, kind: GuestKind, clock: Clock) -> None:
        host, ending = links.host, self.ending
        own = host.roster[self._me.identity.key]
        own.kind, own.addresses, own.nonce = kind, self._me.addresses, self._nonce
        own.level = self._level if self.saved_seat.member else None
        scheduled = host.lobby.scheduled
        if self.is_loading:
            pass
        elif (
            scheduled
            and ending
            and ending.match.id == scheduled.charter.id
            and ending.match.setup.is_persistent
        ):
            host.follow_the_match(ending.has_ended, clock)
        else:
            host.follow_the_match(None, clock)
        if self.is_free and not (self.is_stopping or self.has_closed):
            host.publish()
            if self._hands_over(links, clock):
                return clock.come_back_at_once()
            host.schedule_if_due(self._last_match_under(host.info.terms), clock)
        links.advance(clock)
        if self.saved_seat.notes is not host.notes or self.saved_seat.invite != host.invite:
            self.saved_seat = replace(self.saved_seat, invite=host.invite, notes=host.notes)
        return None

    def _hands_over(self, links: HostLinks, clock: Clock) -> bool:
        lobby, node = links.lobby, links.lobby.node
        last_word: Record
        if node and node.is_here and not self.saved_seat.is_node and lobby.is_between_matches:
            key, addresses, last_word = node.key, node.addresses, Refusal("handed over")
        else:
            players = self.results.players
            rivals = (
                (link, theirs)
                for link, theirs in links.rivals.lobbies.items()
                if yields_to(lobby, theirs, players, links.rivals.stays_apart(link, clock))
            )
            link, theirs = next(rivals, (None, None))
            if not (link and link.address and theirs):
                return False
            key, addresses, last_word = link.key, (link.address,), theirs.info
        links.stop(last_word)
        invite = Invite(key, self.saved_seat.id, self.saved_seat.invite.secret, addresses)
        self.saved_seat = replace(
            self.saved_seat, invite=invite, lobby=lobby, notes=links.host.notes
        )
        self.role = self._as_guest()
        return True

    def _be_guest(self, guest: Guest, kind: GuestKind, clock: Clock) -> None:
        saved_seat, me = self.saved_seat, self._me
        if guest.invite is not saved_seat.invite:
            if self.ending and guest.invite.host != saved_seat.invite.host:
                self.ending.match.mesh.network_changed()  # A phone can dial the new host now.
            self.saved_seat = replace(saved_seat, invite=guest.invite)
        if nonce := self._nonce:
            guest.tell_once(Ready(saved_seat.shown.terms, nonce))
        if self.has_closed:
            return
        table, name = (
            (saved_seat.id, saved_seat.invite.secret),
            saved_seat.member.name if saved_seat.member else me.name,
        )
        token, level = saved_seat.token, self._level
        sit = Sit(*table, name, kind, token, me.addresses, level, me.fingerprint, me.uses_app)
        guest.advance(sit if saved_seat.is_persistent else Watch(*table), clock)
        if not self.is_stopping and guest.may_take_over(clock):
            guest.leave(for_good=False)
            self.saved_seat = replace(self.saved_seat, lobby=guest.lobby)
            self.role = self._as_host()
            clock.come_back_at_once()

    # The store.

    def _store(self) -> None:
        """Store the saved seat if it has changed, other than in who is ready.

        Readiness changes often, and is told again after any restart.
        """
        saved_seat, chat_messages = self.saved_seat, (*self.chat.chat_messages,)
        if saved_seat.lobby is not self.lobby or saved_seat.chat_messages != chat_messages:
            self.saved_seat = saved_seat = replace(
                saved_seat, lobby=self.lobby, chat_messages=chat_messages
            )
        stored, self._stored = self._stored, saved_seat
        if (
            saved_seat.is_persistent
            and saved_seat is not stored
            and _lasting(saved_seat) != _lasting(stored)
        ):
            self._out.write(KeepSavedSeat(saved_seat))


def _lasting(saved_seat: SavedSeat | None) -> SavedSeat | None:
    if saved_seat is None or saved_seat.lobby is None:
        return saved_seat
    people = tuple(replace(person, status="here") for person in saved_seat.lobby.people)
    return replace(saved_seat, lobby=replace(saved_seat.lobby, people=people))
