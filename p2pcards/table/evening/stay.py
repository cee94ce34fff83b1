"""Our own evening at a table: getting ready, which deal is ours, and who keeps the table.

All that it must remember is in its ticket. The keeper's own user gets ready, and is dealt in,
exactly as a visitor is.
"""

from typing import Self

from msgspec.structs import replace

from p2pcards.errors import P2PCardsError
from p2pcards.match.charter import Member
from p2pcards.table.chat import ChatLog
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.evening.deal_watch import DealWatch, outcome_of
from p2pcards.table.evening.dealing import is_as_shown
from p2pcards.table.evening.frames import Deal, DealOutcome, Ended, Evening, Person, Ready
from p2pcards.table.evening.heirs import heirs
from p2pcards.table.evening.keeper import Keeper, first_evening
from p2pcards.table.evening.memory import Memory
from p2pcards.table.evening.talk import Talk
from p2pcards.table.evening.visitor import Visitor, counted_in
from p2pcards.table.frames import ChooseSeat, DrawLots, Start, TableInfo
from p2pcards.table.invite import Invite
from p2pcards.table.match import Match
from p2pcards.table.match_setup import MatchSetup, OwnSeat
from p2pcards.table.options import LocalPeer, SeatOptions, Terms
from p2pcards.table.outputs import Outputs
from p2pcards.table.seating import SeatingPlan, teams_at
from p2pcards.table.ticket import NOT_AS_SHOWN, Keeping, Ticket, redeem
from p2pcards.table.writes import DropTicket, KeepTicket
from p2pcards.text.safety import made_plain

LONELY_SECONDS = 120.0
"""How long a peer with no screen keeps a table that people have left."""


class Stay:
    def __init__(self, ticket: Ticket, me: LocalPeer, chat: ChatLog, out: Outputs) -> None:
        self.ticket = replace(ticket, status="seated")
        self.wants_to_play = False
        """Our user has asked for the next deal, and the last one may not be counted yet."""
        self.went_on_without_us = False
        self.talk = Talk(ticket.id, ticket.remarks, chat)
        self._me, self._out = me, out
        self._memory, self._watch = Memory(ticket, out), DealWatch()
        self._let_pass: bytes | None = None  # A deal of ours that was over before we took it up.
        self._has_ended = self._is_abandoned = False
        self._lonely = Timer()
        is_ours = ticket.invite.host == me.identity.key
        self.role = (Keeper if is_ours else Visitor)(self.ticket, self.talk, me, out)
        self._store()

    @classmethod
    def open(
        cls, terms: Terms, bot: str | None, me: LocalPeer, chat: ChatLog, out: Outputs
    ) -> Self:
        evening, keeping = first_evening(terms, me)
        key, secret = me.identity.key, me.rng.randbytes(16) if terms.private else b""
        member = Member(me.name, key, me.rng.randbytes(32)) if terms.keeper_plays else None
        invite = Invite(key, evening.info.id, secret, me.addresses[:4])
        ticket = Ticket(invite, evening.info, member, bot, evening=evening, keeping=keeping)
        return cls(ticket, me, chat, out)

    # What screens read.

    @property
    def keeper(self) -> Keeper | None:
        return self.role if isinstance(self.role, Keeper) else None

    @property
    def evening(self) -> Evening | None:
        """None until the keeper has first answered."""
        return self.role.evening

    @property
    def info(self) -> TableInfo:
        evening = self.evening
        return evening.info if evening else self.ticket.shown

    @property
    def plan(self) -> SeatingPlan | None:
        evening = self.evening
        teams = evening and evening.is_between_deals and teams_at(evening.info)
        if not (evening and teams):
            return None
        chairs = [person.chair for person in evening.people if person.chair is not None]
        return SeatingPlan.of(evening.info, chairs, evening.lots, teams)

    @property
    def is_ready(self) -> bool:
        ticket = self.ticket
        has_agreed = ticket.is_ready and ticket.shown.has_the_rules_of(self.info)
        return ticket.member is not None and (has_agreed or self.wants_to_play)

    @property
    def is_through(self) -> bool:
        """With the match on our screen."""
        return self._watch.is_through

    @property
    def is_dealt_in(self) -> bool:
        """To the deal that is being played."""
        deal = self.evening and self.evening.deal
        return bool(deal and not deal.outcome and self.ticket.member in deal.charter.members)

    @property
    def has_lost_the_keeper(self) -> bool:
        role = self.role
        return isinstance(role, Visitor) and role.has_lost_the_keeper and not self.has_closed

    @property
    def has_closed(self) -> bool:
        """There will be no more deals."""
        evening, role = self.evening, self.role
        was_told = isinstance(role, Visitor) and role.has_closed
        return was_told or self._has_ended or bool(evening and evening.has_run_its_course)

    @property
    def heir(self) -> Person | None:
        """Who would keep the table if its keeper left now."""
        in_line = heirs(self.evening) if self.evening else []
        return next((each for each in in_line if each.status != "away"), None)

    # The user's orders. The keeper's own are on `keeper`.

    def get_ready(self) -> None:
        if self.ticket.member is None:
            raise P2PCardsError("You are only watching this table.")
        self.wants_to_play = True
        self._out.wake_driver()

    def say(self, line: str) -> None:
        if self.ticket.member is None:
            raise P2PCardsError("You are only watching this table.")
        if plain := made_plain(line):
            self.talk.say(plain, self.ticket.member.name, self._me)
            self._out.wake_driver()

    def ask_for_seats(self, wish: ChooseSeat | DrawLots) -> None:
        if isinstance(self.role, Visitor):
            if self.ticket.member is None:
                raise P2PCardsError("You are only watching this table.")
            self.role.ask(wish)
        elif isinstance(wish, ChooseSeat):
            self.role.choose_seat(wish)
        else:
            self.role.draw_lots()
        self._out.wake_driver()

    def abandon(self) -> None:
        """Leave nothing to come back to."""
        self._is_abandoned = True

    def end(self) -> None:
        """For everybody if we keep the table, and else for us."""
        self._has_ended = True

    # The machine's side.

    def advance(
        self, match: Match | None, is_finished: bool, options: SeatOptions, clock: Clock
    ) -> None:
        """Raises `P2PCardsError` if the table won't have us, or can't be found."""
        by_hand = options.is_by_hand
        outcome = self._follow_match(match, is_finished, clock)
        # The keeper could deal us in between our "ready" and our goodbye.
        if not self._has_played_enough(match, options):
            self._update_readiness(match, by_hand)
        if isinstance(self.role, Keeper):
            self._keep(self.role, match, outcome, by_hand, clock)
        else:
            self._visit(self.role, match, outcome, by_hand, clock)
        if match:
            match.absences.phones_are_cut_off = self.has_lost_the_keeper and bool(
                self._me.addresses
            )
        self._store()

    def ordinary_match(self) -> MatchSetup | None:
        """If a peer of release 1.0 has made this an ordinary table. Our stay then ends."""
        role, ticket = self.role, self.ticket
        if isinstance(role, Visitor) and role.start:
            setup = redeem(ticket, role.start, role.keeper_at, self._me.addresses)
        elif isinstance(role, Keeper) and role.ordinary_start:
            setup = replace(self._setup(role.ordinary_start), games=self.info.games)
        else:
            return None
        self._out.write(DropTicket(ticket.id))
        return setup

    def next_match(self, match: Match | None) -> MatchSetup | None:
        """The latest deal, if it is ours to play, relay or watch, and we have not begun it."""
        evening, ticket = self.evening, self.ticket
        if evening is None or evening.deal is None or self._has_seen(evening):
            return None
        deal, charter = evening.deal, evening.deal.charter
        if ticket.member in charter.members:
            if not self._takes_our_seat_in(deal):
                return None
        elif deal.outcome or not self._follows(deal, match):
            return None
        charter.new_game()
        self._watch, self.went_on_without_us = DealWatch(charter.id), False
        setup = self._setup(Start(charter, deal.contacts, deal.number))
        return replace(setup, is_evening=True, is_relay=charter.relay_key == self._me.identity.key)

    def puts_away(self, match: Match) -> bool:
        """Whether the table should be on our screen again, in place of this match."""
        if not self.is_through:
            return False
        if not (match.is_over or match.standing.losers is not None):
            self.went_on_without_us |= match.seat is not None
            return True
        return not self._is_the_deal(match) and (self.is_ready or match.seat is None)

    def awaits_players(self, match: Match | None) -> bool:
        return (match is None or self.is_through) and not self.info.started

    def is_over(self, match: Match | None, options: SeatOptions, clock: Clock) -> bool:
        if match and not self.is_through:
            return False
        if self.has_closed:
            return not options.lingers
        if options.is_by_hand:
            return False
        if self._has_played_enough(match, options):
            return True
        if self.keeper and self._is_lonely(self.keeper, options, clock):
            self.end()
        return self._has_ended

    def leave(self, match: Match | None, is_refused: bool) -> None:
        """The ticket stays, for coming back, unless there is nothing to come back to."""
        if isinstance(self.role, Visitor):
            self.role.leave()
        elif self.has_closed:
            self.role.stop("closed")
        else:
            self.role.stop("handed over" if self.heir else None)
        is_untouched = self.keeper and not self._has_had_company(self.keeper)
        if self.has_closed or is_refused or self._is_abandoned or is_untouched:
            self._out.write(DropTicket(self.ticket.id))
        elif not (match and match.may_resign) and self._is_kept:
            self._store()
            self._out.write(KeepTicket(replace(self.ticket, status="withdrawn")))

    def _has_had_company(self, keeper: Keeper) -> bool:
        return keeper.info.deals > 0 or any(not each.is_ours for each in keeper.company)

    # Our match.

    def _is_the_deal(self, match: Match) -> bool:
        deal = self.evening and self.evening.deal
        return bool(deal and deal.charter.id == match.id)

    def _has_played_enough(self, match: Match | None, options: SeatOptions) -> bool:
        """Whether a seat that nobody plays by hand is through with its last deal."""
        if options.is_by_hand or not self.is_through:
            return False
        if match is None or match.seat is None or self.evening is None:
            return False
        info = self.evening.info
        is_the_last = info.after == "bots leave" and match.setup.number >= info.games
        return is_the_last or match.standing.verdict == "cheated"

    def _follow_match(
        self, match: Match | None, is_finished: bool, clock: Clock
    ) -> DealOutcome | None:
        """How it ended by our own log, once that is worth counting."""
        evening = self.evening
        if match is None or evening is None or match.id != self._watch.match:
            return None
        has_moved_on = evening.is_between_deals or not self._is_the_deal(match) or self.has_closed
        return self._watch.follow(match, is_finished, has_moved_on, clock)

    def _takes_our_seat_in(self, deal: Deal) -> bool:
        """A ticket that is not ready has been used for this deal already, before a restart."""
        if not self.ticket.is_ready and deal.outcome and self.wants_to_play:
            self._let_pass = deal.charter.id  # We saw it end, and have come back for the next.
            return False
        if not self.ticket.is_ready:
            return True
        self.ticket = replace(self.ticket, is_ready=False)
        if deal.outcome:
            self._let_pass, self.went_on_without_us = deal.charter.id, True
            return False
        has_our_relay = deal.charter.relay_key in (
            None,
            self.ticket.shown.host.key,
            self.ticket.invite.host,
        )
        if not (is_as_shown(deal.charter, self.ticket.shown) and has_our_relay):
            raise P2PCardsError(NOT_AS_SHOWN)
        self._store()
        return True

    def _follows(self, deal: Deal, match: Match | None) -> bool:
        charter, key = deal.charter, self._me.identity.key
        if charter.relay_key == key:
            return True
        is_free = match is None or (self.is_through and (self.is_ready or match.seat is None))
        return is_free and key not in charter.keys and charter.options.get("spectators") == "yes"

    def _setup(self, start: Start) -> MatchSetup:
        ticket, keys = self.ticket, start.charter.keys
        ours = [(0, ticket.bot)] if ticket.member in start.charter.members else []
        own_seats = tuple(
            OwnSeat(keys.index(key), sibling, bot)
            for sibling, bot in [*ours, *ticket.keeping.bots]
            if (key := self._me.identity_for(sibling).key) in keys
        )
        contacts = list(start.contacts)
        for place, peer in enumerate([*keys, start.charter.relay_key]):
            if peer == ticket.invite.host and isinstance(self.role, Visitor):
                contacts[place] = self.role.keeper_at or contacts[place]
        table = ticket.id, ticket.invite.secret, own_seats, tuple(contacts)
        return MatchSetup(start.charter, *table, 1, (0,) * len(keys), start.number)

    def _update_readiness(self, match: Match | None, by_hand: bool) -> None:
        """A fresh nonce for each deal, stored before anyone is told of it."""
        evening, ticket = self.evening, self.ticket
        if evening is None or ticket.member is None:
            return
        is_told = self.keeper is not None and self.keeper.is_told_to_start
        is_dealt_in = evening.deal is not None and ticket.member in evening.deal.charter.members
        if is_dealt_in and not (evening.is_between_deals and self._has_seen(evening)):
            if match and self._is_the_deal(match) and match.mesh.caught_up and match.may_end_early:
                self.wants_to_play = False  # We are back in this very deal.
            return
        is_free = match is None or self.is_through
        if not (self.wants_to_play or is_told or (is_free and not by_hand)):
            return
        self.wants_to_play = False
        if not (ticket.is_ready and ticket.shown.has_the_rules_of(evening.info)):
            member = replace(ticket.member, nonce=self._me.rng.randbytes(32))
            self.ticket = replace(ticket, member=member, shown=evening.info, is_ready=True)
            self._store()

    def _has_seen(self, evening: Evening) -> bool:
        """Whether we have taken up the latest deal, or have let it pass."""
        deal = evening.deal
        return deal is not None and deal.charter.id in (self._watch.match, self._let_pass)

    def _nonce_for_next_deal(self, evening: Evening) -> bytes | None:
        ticket = self.ticket
        if not (ticket.member and ticket.is_ready and ticket.shown.has_the_rules_of(evening.info)):
            return None
        is_spent = evening.deal is not None and ticket.member in evening.deal.charter.members
        return None if is_spent else ticket.member.nonce

    # The two roles.

    def _keep(
        self,
        keeper: Keeper,
        match: Match | None,
        outcome: DealOutcome | None,
        by_hand: bool,
        clock: Clock,
    ) -> None:
        evening = keeper.evening
        if own := keeper.company.get(self._me.identity.key):
            own.kind, own.addresses = "person" if by_hand else "headless", self._me.addresses
            own.nonce = self._nonce_for_next_deal(evening)
        if match and outcome and self._is_the_deal(match):
            keeper.carry_over(match, outcome)
            if evening.deal and outcome != evening.deal.outcome:
                keeper.count(outcome)
                clock.come_back_at_once()
        elif evening.deal and not evening.is_between_deals:
            self._count_by_reports(keeper, evening.deal, match, clock)
        is_free = match is None or self.is_through or bool(own and own.nonce)
        keeper.advance(is_free and not self._has_ended, clock)
        self.ticket = replace(self.ticket, invite=keeper.invite, keeping=keeper.keeping)
        if keeper.greater_rival:
            self._give_way(keeper)
            clock.come_back_at_once()

    def _count_by_reports(
        self, keeper: Keeper, deal: Deal, match: Match | None, clock: Clock
    ) -> None:
        """Only where no seat of ours is still playing, and our own log comes first."""
        ours = match if match and self._is_the_deal(match) else None
        is_playing = ours.absences.voters if ours else self.ticket.member in deal.charter.members
        if not is_playing and (reported := keeper.reception.reported_outcome()):
            keeper.count(outcome_of(ours) if ours and ours.setup.is_kept else reported)
            clock.come_back_at_once()

    def _give_way(self, keeper: Keeper) -> None:
        assert keeper.greater_rival is not None
        theirs, address = keeper.greater_rival
        keeper.stop("gone")
        invite = replace(self.ticket.invite, host=theirs.info.keeper.key, addresses=(address,))
        self.ticket = replace(self.ticket, invite=invite, evening=theirs)
        self.role = Visitor(self.ticket, self.talk, self._me, self._out)
        self.role.last_counted = self.role.last_counted or counted_in(keeper.evening)
        if self.ticket.member is None:
            self.end()

    def _visit(
        self,
        visitor: Visitor,
        match: Match | None,
        outcome: DealOutcome | None,
        by_hand: bool,
        clock: Clock,
    ) -> None:
        evening = visitor.evening
        if evening and visitor.is_linked:
            keeper = evening.info.keeper.key
            if match and keeper != self.ticket.invite.host:
                match.mesh.network_changed()  # A phone can dial the new keeper now.
            invite = replace(self.ticket.invite, host=keeper, addresses=visitor.keeper_at)
            self.ticket = replace(self.ticket, invite=invite)
            if nonce := self._nonce_for_next_deal(evening):
                visitor.tell_once(Ready(evening.edition, nonce, by_hand))
            if match and outcome and match.seat is not None:
                visitor.tell_once(Ended(match.id, outcome))
            elif visitor.last_counted and not evening.is_between_deals:
                visitor.tell_once(visitor.last_counted)
        visitor.ticket = self.ticket
        if self.has_closed:
            return
        visitor.advance(by_hand or bool(match and not self.is_through), clock)
        if visitor.may_take_over(clock):
            visitor.leave()
            self.ticket = replace(self.ticket, evening=evening, keeping=Keeping())
            self.role = Keeper(self.ticket, self.talk, self._me, self._out)
            deal, counted = evening and evening.deal, visitor.last_counted
            if deal and counted and counted.match == deal.charter.id:
                self.role.count(counted.outcome)  # The last keeper may never have heard.
            clock.come_back_at_once()

    def _is_lonely(self, keeper: Keeper, options: SeatOptions, clock: Clock) -> bool:
        """A command waits for players at the table that it opened. A node opens another."""
        evening = keeper.evening
        is_a_nodes = options.gives_up_for_good
        has_served = is_a_nodes and evening.deal is not None
        others = [each for each in keeper.company if not each.is_ours]
        if is_a_nodes and evening.term and evening.info.after == "play on":
            others = [each for each in others if each.kind == "person"]  # Or nodes play for ever.
        if not (evening.term or has_served) or any(each.is_here for each in others):
            self._lonely.reset()
            return False
        return not others or self._lonely.has_run(LONELY_SECONDS, clock)

    # The store.

    @property
    def _is_kept(self) -> bool:
        """A spectator stores nothing."""
        return self.ticket.member is not None or self.keeper is not None

    def _store(self) -> None:
        remarks = (*self.talk.remarks,)
        self.ticket = replace(self.ticket, evening=self.evening, remarks=remarks)
        if self._is_kept:
            self._memory.keep(self.ticket)
