"""The keeper's role: it lets people in, seats them, deals, and keeps the score."""

from copy import deepcopy

from msgspec.structs import replace

from p2pcards import wire
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.games import running
from p2pcards.match.charter import MAX_SEATS, Member, draw_up
from p2pcards.net.addresses import Address
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.evening import score
from p2pcards.table.evening.company import Attendee, Company
from p2pcards.table.evening.dealing import Rules, SeatOptionsByKey, carried_over
from p2pcards.table.evening.frames import Deal, DealOutcome, Evening, Person
from p2pcards.table.evening.heirs import precedence
from p2pcards.table.evening.line_up import LineUp
from p2pcards.table.evening.reception import Reception
from p2pcards.table.evening.rivals import Rivals
from p2pcards.table.evening.talk import Talk
from p2pcards.table.frames import ChooseSeat, EveningInfo, SeatInfo, Start, WhoKeeps
from p2pcards.table.invite import Invite
from p2pcards.table.match import Match
from p2pcards.table.options import LocalPeer, Terms
from p2pcards.table.outputs import Outputs
from p2pcards.table.seating import closed_up
from p2pcards.table.ticket import Keeping, OwnBot, Ticket

READY_SECONDS = 90.0
"""How long a person who is ready waits for the rest. The deal then goes ahead without them."""
LATECOMER_SECONDS = 300.0
"""The same, for one who was not in the last deal, and so was ready before anybody could be."""
DESERTED_SECONDS = 60.0
"""A deal none of whose seats is at it for so long has no result."""


class Keeper:
    def __init__(self, ticket: Ticket, talk: Talk, me: LocalPeer, out: Outputs) -> None:
        """It goes on from the ticket's evening, which may have been another keeper's."""
        assert ticket.evening is not None
        self.id, self.secret = ticket.id, ticket.invite.secret
        self.keeping = ticket.keeping
        self.company = Company()
        self.reception = Reception(self, talk, out)
        self.ordinary_start: Start | None = None
        """The table has become an ordinary one, for a peer of release 1.0."""
        self.greater_rival: tuple[Evening, Address] | None = None
        self._carried: SeatOptionsByKey = {}
        self._carried_from: tuple[bytes, DealOutcome] | None = None
        self._me, self._out = me, out
        self._record = record = ticket.evening
        """All of the `evening` but who is here, and where they sit."""
        self._rules = Rules(record.info)
        self._rivals = Rivals(WhoKeeps(self.id, self.secret), out)
        self._former_keeper = {ticket.invite.host: ticket.invite.addresses}
        self._is_told_to_start = False
        self._waiting_for_the_rest, self._deserted = Timer(), Timer()

        key = me.identity.key
        if record.info.keeper.key != key:
            info = replace(record.info, keeper=SeatInfo(me.name, key, False))
            self._record = replace(record, info=info, term=record.term + 1)
        self._line_up = LineUp(key, [None] * record.info.seats, lots=record.lots)
        self._gather(record.people, ticket.member)

    # What screens read.

    @property
    def evening(self) -> Evening:
        chairs = self._line_up.chairs
        seated = [self.company[key].described(chair) for chair, key in enumerate(chairs) if key]
        turns = dict.fromkeys([*self._line_up.bench, *(each.key for each in self.company)])
        waiting = [self.company[key].described(None) for key in turns if key not in chairs]
        info = replace(
            self._record.info,
            seats=len(chairs),
            players=tuple(SeatInfo(p.name, p.key, p.kind == "bot") for p in seated),
            started=not self._record.is_between_deals,
        )
        return replace(self._record, info=info, people=(*seated, *waiting), lots=self._line_up.lots)

    @property
    def info(self) -> EveningInfo:
        return self.evening.info

    @property
    def terms(self) -> Terms:
        info = self.info
        return Terms(
            *(info.game, info.seats, info.options, info.games),
            private=bool(self.secret),
            start_when_full=self.keeping.start_when_full or bool(info.deals),
            evening=info.after,
        )

    @property
    def invite(self) -> Invite:
        return Invite(self._me.identity.key, self.id, self.secret, self._me.addresses[:4])

    @property
    def may_start(self) -> bool:
        try:
            self._ready_line_up(with_our_user=True)
        except BadInput:
            return False
        return self._record.is_between_deals and not self._record.has_run_its_course

    @property
    def has_a_free_chair(self) -> bool:
        line_up, record = self._line_up, self._record
        if record.deal is None:
            return None in line_up.chairs
        return len(line_up.seated) + len(line_up.bench) < self._rules.chairs_for(record.most_seats)

    # The keeper's orders.

    def start(self) -> None:
        """With whoever is ready. Our own user counts as that."""
        self.require_between_deals()
        self._ready_line_up(with_our_user=True)
        self._is_told_to_start = True
        self._out.wake_driver()

    def add_bot(self, bot: str) -> None:
        self.require_between_deals()
        if not self.has_a_free_chair:
            raise P2PCardsError("There is no free seat.")
        line_up = self._line_up
        self._refit(line_up, [*line_up.seated, *line_up.bench, self._run_bot(bot).key])
        self._out.wake_driver()

    def turn_away(self, seat: int) -> None:
        """By their chair. Those who wait are numbered on from the last chair."""
        keys = [*self._line_up.chairs, *self._line_up.bench]
        key = keys[seat] if 0 <= seat < len(keys) else None
        if key is None or key == self._me.identity.key:
            raise BadInput("No guest or bot sits in seat {n}.", n=seat)
        self.require_between_deals()
        attendee = self.company[key]
        bots = tuple(b for b in self.keeping.bots if self._me.identity_for(b.sibling).key != key)
        unwelcome = (*self.keeping.turned_away, key)[-wire.MAX_ITEMS :]
        self.keeping = replace(self.keeping, bots=bots, turned_away=unwelcome)
        if attendee.link:
            self.reception.refuse(attendee.link, "turned away")
        self.see_off(key)
        self._out.wake_driver()

    def change_terms(self, terms: Terms) -> None:
        """Everybody must then say again that they are ready, if the rules are other ones."""
        self.require_between_deals()
        if self.reception.has_a_1_0_peer:
            raise P2PCardsError("The rules can't change while a player here has release 1.0.")
        record = self._record
        game, rules, options = terms.as_listed()
        info = replace(record.info, game=game, rules=rules, options=options)
        self._record = replace(record, info=info, most_seats=terms.seats)
        if not info.has_the_rules_of(record.info):
            self._record = replace(self._record, edition=record.edition + 1)
            self._rules, self._carried = Rules(info), {}
            for attendee in self.company:
                attendee.nonce = None
        self._out.wake_driver()

    def swap(self, one: int, other: int) -> None:
        self.require_between_deals()
        for seat in (one, other):
            if seat not in range(len(self._line_up.chairs)):
                raise BadInput("There is no seat {number}.", number=seat)
        self._line_up.swap(one, other)
        self._out.wake_driver()

    def choose_seat(self, choice: ChooseSeat, mover: bytes | None = None) -> None:
        """It is ignored if it was chosen from a picture that is out of date."""
        mover, chairs = mover or self._me.identity.key, self._line_up.chairs
        is_as_seen = choice.seat < len(chairs) and chairs[choice.seat] == choice.holder
        if is_as_seen and mover in chairs and self._record.is_between_deals:
            self.swap(chairs.index(mover), choice.seat)

    def draw_lots(self) -> None:
        if self._record.is_between_deals:
            self._line_up.draw_lots(self._me.rng)
            self._out.wake_driver()

    def join_scores(self, old_key: bytes, new_key: bytes) -> None:
        """For a phone that has scanned a new keeper's code, and so has a new key."""
        old = next((tally for tally in self._record.score if tally.key == old_key), None)
        was, now = self.company.get(old_key), self.company.get(new_key)
        if old is None or now is None or (was and was.is_here) or old_key == new_key:
            raise BadInput("Only the score of somebody who is away can go to somebody here.")
        self.require_between_deals()
        tallies = score.joined(self._record.score, old, now.name, now.key)
        self._record = replace(self._record, score=tallies)
        self.see_off(old_key)
        self._out.wake_driver()

    def invite_phones(self) -> None:
        self._record = replace(self._record, phones=True)
        self._out.wake_driver()

    # The machine's side.

    @property
    def is_told_to_start(self) -> bool:
        return self._is_told_to_start

    def see_off(self, key: bytes) -> None:
        self.company.remove(key)
        line_up = self._line_up
        line_up.chairs = [None if each == key else each for each in line_up.chairs]
        line_up.bench = [each for each in line_up.bench if each != key]

    def count(self, outcome: DealOutcome) -> None:
        deal = self._record.deal
        assert deal is not None
        if outcome != deal.outcome:
            tallies = score.recounted(self._record.score, deal, outcome)
            self._record = replace(self._record, score=tallies, deal=replace(deal, outcome=outcome))
            self._note_who_gives_way()

    def carry_over(self, match: Match, outcome: DealOutcome) -> None:
        """From our own log, even if the seats' reports have been counted first."""
        if self._carried_from != (match.id, outcome):
            self._carried, self._carried_from = carried_over(match), (match.id, outcome)

    def advance(self, may_deal: bool, clock: Clock) -> None:
        self._look_for_rivals(clock)
        present = self.company.present(clock)
        if not self._record.is_between_deals:
            self._check_for_desertion(clock)
        if self._record.is_between_deals:
            self._refit(self._line_up, present)
            if may_deal and self._is_time_to_deal(clock):
                self._deal()
                clock.come_back_at_once()
        if self.ordinary_start:
            self._rivals.stop()
            self.reception.start_as_an_ordinary_table(self.ordinary_start)
        else:
            self.reception.tell_everybody(self.evening)

    def stop(self, reason: str | None) -> None:
        self._rivals.stop()
        self.reception.close(reason)

    # Its own.

    @property
    def _has_a_person(self) -> bool:
        return any(each.is_ours and each.kind == "person" for each in self.company)

    @property
    def _is_under_way(self) -> bool:
        """Otherwise it waits to fill. With a headless heir, nobody could say to start sooner."""
        return self._record.deal is not None or bool(self._record.term and not self._has_a_person)

    def _gather(self, people: tuple[Person, ...], own: Member | None) -> None:
        """Everybody else is away until they have dialled us."""
        bots = {self._me.identity_for(bot.sibling).key: bot for bot in self.keeping.bots}
        for person in people:
            if person.kind == "bot" and person.key not in bots:
                continue  # It ran on the last keeper's machine.
            is_ours = person.kind == "bot"
            self.company.add(
                Attendee(person.name, person.key, person.kind, person.addresses, is_ours)
            )
            if person.chair is not None:
                self._line_up.chairs[person.chair] = person.key
        if own:
            self.company.add(Attendee(own.name, own.key, is_ours=True))
        for key, bot in bots.items():
            if self.company.get(key) is None:
                self._seat_bot(bot.sibling)
        self._note_who_gives_way()
        if self._record.deal is None:
            self._refit(self._line_up, [attendee.key for attendee in self.company])

    def _run_bot(self, bot: str) -> Attendee:
        """Never under a sibling that has a score, which would be another bot's."""
        taken = {each.sibling for each in self.keeping.bots}
        scored = {tally.key for tally in self._record.score}
        free = [sibling for sibling in range(1, MAX_SEATS) if sibling not in taken]
        if not free:
            raise P2PCardsError("There is no free seat.")
        sibling = min(free, key=lambda each: self._me.identity_for(each).key in scored)
        self.keeping = replace(self.keeping, bots=(*self.keeping.bots, OwnBot(sibling, bot)))
        return self._seat_bot(sibling)

    def _seat_bot(self, sibling: int) -> Attendee:
        key = self._me.identity_for(sibling).key
        self.company.add(Attendee(self._me.name_of_bot(sibling), key, "bot", is_ours=True))
        return self.company[key]

    def require_between_deals(self) -> None:
        if not self._record.is_between_deals:
            raise P2PCardsError("That must wait until this deal is over.")

    def _note_who_gives_way(self) -> None:
        """After a draw somebody must too, or those who wait would never play."""
        deal = self._record.deal
        if deal and deal.outcome:
            seats = deal.outcome.losers or deal.outcome.forfeit or (-1,)
            self._line_up.giving_way = [deal.charter.keys[seat] for seat in seats]

    def _look_for_rivals(self, clock: Clock) -> None:
        laptops = self._former_keeper | {a.key: a.addresses for a in self.company if a.addresses}
        here = {self._me.identity.key, *(a.key for a in self.company if a.is_here)}
        away = {key: at for key, at in laptops.items() if key not in here}
        for theirs, address in self._rivals.advance(away, clock):
            if precedence(theirs) > precedence(self.evening):
                self.greater_rival = theirs, address

    def _check_for_desertion(self, clock: Clock) -> None:
        assert self._record.deal is not None
        seats = filter(None, map(self.company.get, self._record.deal.charter.keys))
        # Whoever is ready for the next deal has left this one.
        if any(each.is_here and not each.is_ready for each in seats):
            self._deserted.reset()
        elif self._deserted.has_run(DESERTED_SECONDS, clock):
            self.count(DealOutcome())

    def _refit(self, line_up: LineUp, present: list[bytes]) -> None:
        record = self._record
        size = min(record.most_seats, len(present)) if self._is_under_way else record.most_seats
        size = self._rules.chairs_for(size)
        bots = {key for key in present if self.company[key].kind == "bot"}
        line_up.refit(present, bots, size, bool(running.teams(self._rules.for_seats(size))))

    def _is_time_to_deal(self, clock: Clock) -> bool:
        record, chairs = self._record, self._line_up.chairs
        is_told, self._is_told_to_start = self._is_told_to_start, False
        try:
            self._ready_line_up()
        except BadInput:
            self._waiting_for_the_rest.reset()
            return False
        if record.has_run_its_course:
            return False
        if is_told:
            return True
        if not self._is_under_way and (None in chairs or not self.keeping.start_when_full):
            return False
        if all(key and self.company[key].is_ready for key in chairs):
            return True
        # Bots must not start without a person who keeps the table and is only taking a break.
        kinds = ("person",) if self._has_a_person else ("person", "headless")
        waiting = [a.key for a in self.company if a.is_ready and a.kind in kinds]
        if not waiting:
            self._waiting_for_the_rest.reset()
            return False
        are_latecomers = record.deal and set(waiting).isdisjoint(record.deal.charter.keys)
        seconds = LATECOMER_SECONDS if are_latecomers else READY_SECONDS
        self._waiting_for_the_rest.follow(seconds)
        return self._waiting_for_the_rest.has_run(seconds, clock)

    def _ready_line_up(self, with_our_user: bool = False) -> list[bytes]:
        """By their seats in the deal. Raises `BadInput` if those who are ready can't play."""
        ready = [a.key for a in self.company if a.is_ready or (with_our_user and a.is_ours)]
        line_up, rules = deepcopy(self._line_up), self._rules
        self._refit(line_up, ready)
        seated = line_up.seated
        if not rules.allows(len(seated)) or all(self.company[k].kind == "bot" for k in seated):
            raise BadInput("Too few are ready for these rules.")
        if teams := running.teams(rules.for_seats(len(line_up.chairs))):
            return closed_up(line_up.chairs, teams, running.teams(rules.for_seats(len(seated))))
        return seated

    def _deal(self) -> None:
        keys, record, me = self._ready_line_up(), self._record, self._me
        seats = [self.company[key] for key in keys]
        members = tuple(Member(a.name, a.key, a.nonce or me.rng.randbytes(32)) for a in seats)
        contacts = [me.addresses if a.is_ours else a.addresses for a in seats]
        game = self._rules.for_deal(keys, self._carried)
        if self.reception.has_a_1_0_peer and keys[0] == me.identity.key:
            self.ordinary_start = Start(draw_up(game, members, protocol=1), tuple(contacts), 1)
            return
        relay = None if me.identity.key in keys else me.identity.key
        charter = wire.encode(draw_up(game, members, relay=relay))
        number = record.info.deals + 1
        deal = Deal(charter, (*contacts, me.addresses) if relay else tuple(contacts), number)
        most_seats = record.most_seats if record.deal else self._seats_after_the_first_deal()
        info = replace(record.info, deals=number)
        self._record = replace(record, info=info, deal=deal, most_seats=most_seats)

        line_up = self._line_up
        left_out = [key for key in (*line_up.bench, *line_up.seated) if key not in keys]
        line_up.chairs, line_up.bench, line_up.giving_way = [*keys], left_out, ()
        for attendee in seats:
            attendee.nonce = None
        self._waiting_for_the_rest.reset()
        self._deserted.reset()

    def _seats_after_the_first_deal(self) -> int:
        """The number that a table is opened with only says when to begin."""
        return self._record.most_seats if self._record.info.after == "bots leave" else MAX_SEATS


def first_evening(terms: Terms, me: LocalPeer) -> tuple[Evening, Keeping]:
    terms.check()
    assert terms.evening is not None
    info = EveningInfo(
        *(me.rng.randbytes(4), *terms.as_listed(), terms.seats, terms.games),
        players=(),
        started=False,
        keeper=SeatInfo(me.name, me.identity.key, False),
        deals=0,
        after=terms.evening,
    )
    bots = tuple(OwnBot(sibling, bot) for sibling, bot in enumerate(terms.bots, start=1))
    return Evening(info, most_seats=terms.seats), Keeping(bots, (), terms.start_when_full)
