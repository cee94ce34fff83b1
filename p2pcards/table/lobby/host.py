"""This module is the host's role: seating and charters. `HostLinks` has the host's links."""

from msgspec.structs import replace

from p2pcards import wire
from p2pcards.bots.ladder import LevelName, level_name
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.games.contract import Game
from p2pcards.match.charter import MAX_SEATS, Member, TableCharter, draw_up
from p2pcards.net.addresses import Addresses
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.frames import (
    MAX_LAPTOPS,
    MAX_PEOPLE,
    ChooseSeat,
    DrawLots,
    Kind,
    Laptop,
    Lobby,
    Person,
    ScheduledMatch,
    SeatInfo,
    TableInfo,
)
from p2pcards.table.invite import Invite
from p2pcards.table.lobby.dealing import Rules
from p2pcards.table.lobby.results import Results
from p2pcards.table.lobby.roster import Attendee, Roster
from p2pcards.table.lobby.schedule import Schedule
from p2pcards.table.lobby.succession import successors
from p2pcards.table.options import LocalPeer, Terms
from p2pcards.table.outputs import Outputs
from p2pcards.table.play.ending import DESERTED_SECONDS
from p2pcards.table.play.match import Match
from p2pcards.table.saved_seat import OwnBot, SavedSeat


class Host:
    """A `Host` seats the people at a table, and draws up each match's charter.

    It goes on from the saved seat's lobby, which may have been another host's.
    """

    def __init__(
        self, saved_seat: SavedSeat, results: Results, me: LocalPeer, out: Outputs
    ) -> None:
        assert saved_seat.lobby is not None
        self.id, self.secret, self.notes = saved_seat.id, saved_seat.invite.secret, saved_seat.notes
        self.lobby = lobby = saved_seat.lobby
        """Each command brings the lobby up to date, and so does `publish`."""
        self.roster = Roster()
        self.drawn_up: bytes | None = None
        """This match is the latest that we dealt ourselves."""
        self.relayed: list[bytes] = []
        """Other tables of ours run these matches of this table, as at a club."""
        self._results, self._me, self._out = results, me, out
        self._deserted = Timer()
        self._published: Lobby | None = None
        self._seen: object = None
        key = me.identity.key
        if lobby.info.host.key != key:
            info = replace(lobby.info, host=SeatInfo(me.name, key, False))
            self.lobby = replace(lobby, info=info, term=lobby.term + 1)
        self._schedule = Schedule(lobby, self.roster, key, self.notes.start_when_full)
        self._line_up = self._schedule.line_up
        self._gather(lobby.people, saved_seat.member)
        self.publish()

    # What screens read.

    @property
    def info(self) -> TableInfo:
        return self.lobby.info

    @property
    def terms(self) -> Terms:
        info = self.info
        return Terms(
            *(info.game, info.seats, info.options, info.games),
            private=bool(self.secret),
            start_when_full=self.notes.start_when_full or bool(info.matches),
            evening=info.after if info.is_evening else None,
        )

    @property
    def invite(self) -> Invite:
        return Invite(self._me.identity.key, self.id, self.secret, self._me.addresses[:4])

    @property
    def may_start(self) -> bool:
        try:
            self._require_seating()
            self._schedule.if_told_to_start(self.lobby)
        except P2PCardsError:
            return False
        return not self.lobby.has_run_its_course

    @property
    def has_a_free_chair(self) -> bool:
        return self._schedule.has_a_free_chair(self.lobby)

    @property
    def is_told_to_start(self) -> bool:
        return self._schedule.is_told_to_start

    # The host's commands.

    def start(self) -> None:
        """Begin a match with whoever is ready. Our own user counts as ready."""
        self._require_seating()
        self._schedule.if_told_to_start(self.lobby)
        self._schedule.is_told_to_start = True
        self._changed()

    def add_bot(self, bot: str) -> None:
        """Seat a bot, if possible under a key that has no score yet."""
        self._require_seating()
        free = set(range(1, MAX_SEATS)) - {each.sibling for each in self.notes.bots}
        seated = [each.key for each in self.info.players]
        if not (free and self.has_a_free_chair and self.roster.make_room(seated)):
            raise P2PCardsError("There is no free seat.")
        scored = {tally.key for tally in self._results.score.tallies}
        sibling = min(free, key=lambda each: (self._me.identity_for(each).key in scored, each))
        self.notes = replace(self.notes, bots=(*self.notes.bots, OwnBot(sibling, bot)))
        self.find_a_chair_for(self._seat_bot(sibling))
        self._label_bots()
        self._changed()

    def change_level(self, level: LevelName) -> None:
        """Have all our bots play the next match at this level, in the chairs that they have."""
        self.require_between_matches()
        if not self.notes.bots:
            raise BadInput("No bot of yours sits here.")
        bots = tuple(OwnBot(bot.sibling, level) for bot in self.notes.bots)
        self.notes = replace(self.notes, bots=bots, level_since=self._results.score.matches)
        self._label_bots()
        self._changed()

    def turn_away(self, seat: int) -> Attendee:
        """Send away whoever has this chair. Those who wait are numbered on from the last one."""
        keys = [*self._line_up.chairs, *self._line_up.bench]
        key = keys[seat] if 0 <= seat < len(keys) else None
        if key is None or key == self._me.identity.key:
            raise BadInput("No guest or bot sits in seat {n}.", n=seat)
        self._require_seating()
        attendee, notes = self.roster[key], self.notes
        if attendee.kind == "bot":
            bots = (bot for bot in notes.bots if self._me.identity_for(bot.sibling).key != key)
            self.notes = replace(notes, bots=tuple(bots))
        else:
            unwelcome = *notes.turned_away, SeatInfo(attendee.name, key, False)
            self.notes = replace(notes, turned_away=unwelcome[-wire.MAX_ITEMS :])
        self.see_off(key)
        self._changed()
        return attendee

    def let_back_in(self, key: bytes) -> None:
        others = (each for each in self.notes.turned_away if each.key != key)
        self.notes = replace(self.notes, turned_away=tuple(others))
        self._changed()

    def change_terms(self, terms: Terms, most_seats: int | None) -> None:
        """Change the table's terms. If the rules differ, everybody must get ready again."""
        self._require_an_evening()
        game, rules, options = terms.as_listed()
        before, info = self.info, replace(self.info, game=game, rules=rules, options=options)
        most_seats = most_seats if info.matches else most_seats or terms.seats
        self.lobby = replace(self.lobby, info=info, most_seats=most_seats)
        if info.terms != before.terms:
            self._schedule.rules = Rules(info)
            for attendee in self.roster:
                attendee.nonce = None
        self._changed()

    def swap(self, one: int, other: int) -> None:
        self._require_seating()
        for seat in (one, other):
            if seat not in range(len(self._line_up.chairs)):
                raise BadInput("There is no seat {number}.", number=seat)
        self._line_up.swap(one, other)
        self._changed()

    def arrange_seats(self, wish: ChooseSeat | DrawLots, asker: bytes | None = None) -> None:
        """Grant a guest's wish or, with no `asker`, our own."""
        if isinstance(wish, ChooseSeat):
            self._choose_seat(wish, asker or self._me.identity.key)
        elif self.is_seating:
            self._line_up.draw_lots(self._me.rng)
            self._changed()

    def _choose_seat(self, choice: ChooseSeat, mover: bytes) -> None:
        """Move a player to the chosen seat, unless their screen was out of date."""
        chairs = self._line_up.chairs
        is_as_seen = choice.seat < len(chairs) and chairs[choice.seat] == choice.holder
        if is_as_seen and mover in chairs and self.is_seating:
            self.swap(chairs.index(mover), choice.seat)

    def invite_phones(self) -> None:
        self.lobby = replace(self.lobby, phones=True)
        self._changed()

    def require_between_matches(self) -> None:
        if not self.lobby.is_between_matches:
            raise P2PCardsError("That must wait until this match is over.")

    # The machine's side.

    @property
    def is_seating(self) -> bool:
        """Chairs can change hands now."""
        lobby = self.lobby
        return lobby.is_between_matches if lobby.info.is_evening else lobby.scheduled is None

    @property
    def past_players(self) -> list[bytes]:
        """These players have left. One may come back to an old copy of the table, and host it."""
        keys = [*self._results.players, self.lobby.founder]
        return [key for key in keys if not self.roster.get(key)][-MAX_PEOPLE:]

    def lobby_for(self, key: bytes) -> Lobby:
        return self.lobby

    def why_no_room_for(self, key: bytes) -> str | None:
        """Make room for somebody who asks to sit, or return the refusal."""
        if self.roster.get(key):
            return None
        if not self.info.is_evening:
            return None if self.has_a_free_chair else "full"
        return None if self.roster.make_room([each.key for each in self.info.players]) else "full"

    def find_a_chair_for(self, key: bytes) -> None:
        line_up = self._line_up
        if self.is_seating and self.roster[key].kind != "node":
            self._schedule.refit(self.lobby, [*line_up.seated, *line_up.bench, key])

    def see_off(self, key: bytes) -> None:
        self.roster.remove(key)
        line_up = self._line_up
        line_up.chairs = [None if each == key else each for each in line_up.chairs]
        line_up.bench = [each for each in line_up.bench if each != key]

    def follow_the_match(self, has_ended: bool | None, clock: Clock) -> None:
        """Begin seating the next match. `has_ended` is by our own log, if we have one."""
        scheduled, present = self.lobby.scheduled, self.roster.present(clock)
        if scheduled and not scheduled.is_over:
            if has_ended is None:
                has_a_result = scheduled.charter.id in self._results.held
                has_ended = has_a_result or self._is_deserted(scheduled, clock)
            if not has_ended:
                return
            self.lobby = replace(self.lobby, scheduled=replace(scheduled, is_over=True))
        self._note_who_gives_way()
        self._schedule.refit(self.lobby, present)
        was_played_without_us = len(self._results.held) > self.info.matches
        if was_played_without_us and self.info.is_evening:
            info = replace(self.info, matches=len(self._results.held))
            self.lobby = replace(self.lobby, info=info)

    def schedule_if_due(self, last: Match | None, clock: Clock) -> None:
        """Draw up the next match, if it is time.

        `last` is our own last match, if it had the present terms.
        """
        lobby = self.lobby
        may_begin = lobby.is_between_matches and not lobby.has_run_its_course
        keys = self._schedule.due(lobby, clock) if may_begin else None
        if keys is None:
            return
        seats = [self.roster[key] for key in keys]
        game, follows = self._schedule.rules.after(last, keys)
        charter, contacts = self._charter_for(game, seats, lobby.info.matches + 1)
        scheduled = ScheduledMatch(wire.encode(charter), contacts, lobby.info.terms, follows)
        # The number that an evening is opened with only says when to begin, but at a node.
        opens_an_evening = lobby.info.is_evening and not lobby.scheduled
        is_lifted = opens_an_evening and lobby.info.after != "bots leave"
        most_seats = None if is_lifted else lobby.most_seats
        info = replace(lobby.info, matches=charter.number)
        self.lobby = replace(lobby, info=info, scheduled=scheduled, most_seats=most_seats)
        self.drawn_up = charter.id
        self._schedule.note_dealt(keys)
        for attendee in seats:
            attendee.nonce = None
        self._deserted.reset()

    def publish(self) -> None:
        """Write the roster and the chairs into the `lobby`."""
        chairs, roster, lobby = self._line_up.chairs, self.roster, self.lobby
        seated = [roster[key].described(chair) for chair, key in enumerate(chairs) if key]
        turns = dict.fromkeys([*self._line_up.bench, *(each.key for each in roster)])
        people = *seated, *(roster[key].described(None) for key in turns if key not in chairs)
        seen = people, len(chairs), self._line_up.lots
        if lobby is self._published and seen == self._seen:
            return
        info = replace(
            lobby.info,
            seats=len(chairs),
            players=tuple(SeatInfo(p.name, p.key, p.kind == "bot", p.level) for p in seated),
            started=not self.is_seating,
        )
        lobby = replace(lobby, info=info, people=people, lots=seen[2])
        own = Laptop(info.host.key, self._me.addresses[:4], self._me.fingerprint)
        others = (Laptop(p.key, p.addresses[:2], p.fingerprint) for p in successors(lobby))
        laptops = (own, *others)[:MAX_LAPTOPS]
        self.lobby = self._published = replace(lobby, info=replace(info, laptops=laptops))
        self._seen = seen

    # Internals.

    def _charter_for(
        self, game: Game, seats: list[Attendee], number: int
    ) -> tuple[TableCharter, tuple[Addresses, ...]]:
        """Draw up a charter, and say where its seats and then its relays are."""
        me, node, keys = self._me, self.lobby.node, [each.key for each in seats]
        members = tuple(Member(a.name, a.key, a.nonce or me.rng.randbytes(32)) for a in seats)
        holders = [None if a.is_ours or a.kind == "lent" else a.key for a in seats]
        unseated = [me.identity.key, *([node.key] if node else [])]
        relays = tuple(key for key in dict.fromkeys(unseated) if key not in keys)
        peers = [*seats, *(self.roster[key] for key in relays)]
        contacts = tuple(me.addresses if each.is_ours else each.addresses for each in peers)
        return draw_up(game, members, self.id, number, holders, relays), contacts

    def _changed(self) -> None:
        self.publish()
        self._out.wake_driver()

    def _require_seating(self) -> None:
        if not self.is_seating:
            raise P2PCardsError("That must wait until this match is over.")

    def _require_an_evening(self) -> None:
        if not self.info.is_evening:
            raise P2PCardsError("Only a table for the evening can be changed.")
        self._require_seating()

    def _gather(self, people: tuple[Person, ...], own: Member | None) -> None:
        """Fill the roster from a lobby. Everybody else is away until they have dialled us."""
        me, lobby = self._me, self.lobby
        bots = {me.identity_for(bot.sibling).key: bot for bot in self.notes.bots}
        has_to_sit_again = not (lobby.info.is_evening or lobby.scheduled)
        for person in people:
            is_ours = person.key in (*bots, me.identity.key)
            if is_ours or not (person.kind == "bot" or has_to_sit_again):
                who = person.name, person.key, person.kind, person.addresses
                attendee = Attendee(*who, is_ours, level=person.level)
                attendee.fingerprint, attendee.uses_app = person.fingerprint, person.uses_app
                self.roster.add(attendee)
                if person.chair is not None:
                    self._line_up.chairs[person.chair] = person.key
        name, key = own.name if own else me.name, me.identity.key
        kind: Kind = "person" if own else "node"
        self.roster.add(Attendee(name, key, kind, me.addresses, True, fingerprint=me.fingerprint))
        for key, bot in bots.items():
            if self.roster.get(key) is None:
                self._seat_bot(bot.sibling)
        self._label_bots()
        if lobby.scheduled is None:
            self._schedule.refit(lobby, [attendee.key for attendee in self.roster.players])

    def _seat_bot(self, sibling: int) -> bytes:
        key = self._me.identity_for(sibling).key
        self.roster.add(Attendee(self._me.name_of_bot(sibling), key, "bot", is_ours=True))
        return key

    def _label_bots(self) -> None:
        for sibling, bot in self.notes.bots:
            self.roster[self._me.identity_for(sibling).key].level = level_name(bot)

    def _note_who_gives_way(self) -> None:
        """Mark the losers to give up their chairs.

        After a draw somebody must too, or those who wait would never play.
        """
        if scheduled := self.lobby.scheduled:
            result = self._results.get(scheduled.charter.id)
            seats = result and (result.played.losers or result.played.forfeited)
            self._line_up.giving_way = [scheduled.charter.keys[seat] for seat in seats or (-1,)]

    def _is_deserted(self, scheduled: ScheduledMatch, clock: Clock) -> bool:
        seats = filter(None, map(self.roster.get, scheduled.charter.keys))
        # Whoever is ready for the next match has left this one.
        if any(each.is_here and not each.is_ready for each in seats):
            self._deserted.reset()
            return False
        return self._deserted.has_run(DESERTED_SECONDS, clock)
