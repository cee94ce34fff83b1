"""This module runs one match on this peer, for its screens and for the user's commands.

A match ends by degrees, and each has a name here:

    is_sealing                The game has ended, a seat has conceded, or we have sealed early.
    is_over                   All seats have sealed, one has cheated, or a forfeit stands.
    is_complete               We also hold the openings that are worth waiting for.
    is_delivered              The others have said that they need nothing more of us.
    not still_needs_us        So we can close it in the home, and never take it up again.

Or it never ends, since it `is_given_up` by us or `given_up_by` others.
"""

from collections.abc import Iterable, Mapping

from p2pcards import wire
from p2pcards.cards import Card
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.errors import DamagedMatch, IllegalMove, P2PCardsError
from p2pcards.games import engine
from p2pcards.games.ahead import PASS
from p2pcards.games.contract import Game
from p2pcards.games.moves import RESIGN, Move
from p2pcards.games.timeout_move import timeout_move
from p2pcards.games.view import View
from p2pcards.match.messages import Junk, Logged, Message, Signed, Without, authenticate
from p2pcards.match.outcome import left_early
from p2pcards.match.referee import Referee
from p2pcards.match.seat import Seat
from p2pcards.match.standing import Standing, standing_of
from p2pcards.match.steps import Shuffle, Turn
from p2pcards.net.errors import Violation
from p2pcards.store.transcript import Transcript
from p2pcards.table.clock import Clock
from p2pcards.table.frames import SeatInfo, TableInfo
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.options import LocalPeer, SeatOptions
from p2pcards.table.outputs import LinkEnd, Outputs
from p2pcards.table.play.absences import Absences
from p2pcards.table.play.choices import Choices
from p2pcards.table.play.log import Log
from p2pcards.table.play.mesh import Mesh
from p2pcards.table.play.openings import Openings
from p2pcards.table.play.outbox import Outbox
from p2pcards.table.play.own_seats import OwnSeats
from p2pcards.table.play.turn_clock import TurnClock
from p2pcards.table.writes import CloseMatch
from p2pcards.text import Text
from p2pcards.translator import told_apart

_NOT_CAUGHT_UP = Text("Nothing can be signed until another player's device answers.")


class Match:
    """A match joins one referee to our own seats, the store and the mesh."""

    def __init__(
        self,
        setup: MatchSetup,
        referee: Referee,
        deck_keys: Mapping[int, SecretKey],
        must_catch_up: bool,
        me: LocalPeer,
        out: Outputs,
    ) -> None:
        """The referee has been given all that was stored of this match."""
        self.charter, self.referee = setup.charter, referee
        self.id = referee.match
        self.seat = setup.seat
        """This is the user's own seat, or None for a spectator or a relay."""
        self.names = told_apart(self.charter.names)
        self.info = _table_info(setup)
        self.is_given_up = False
        """We have given this match up ourselves. `given_up_by` is for the other seats."""
        self._me, self._out = me, out
        self._outbox = Outbox(referee)
        self.log = Log(referee, self._outbox, out, is_persistent=setup.is_persistent)
        self.own = OwnSeats(setup, referee, deck_keys, self.log, self._outbox, me, out)
        self.remote = set(range(len(self.names))) - self.own.seats.keys()
        self.mesh = Mesh(setup, referee, self._outbox, self._take, me, out)
        self.turn_clock = TurnClock(referee, self.own)
        self.timed_out: tuple[int, Move] | None = None
        """This has a step and the move that the clock made there, until the user next moves."""
        self.openings = Openings(referee, self.own, self.mesh, out)
        self.absences = Absences(referee, self.own, self.mesh, me)
        self._was_over = self._is_closed = False
        # With the end in our own store, all that we could still sign is the seal of that end.
        has_no_choice = referee.current is None or self.own.have_sealed_early
        self._must_catch_up = must_catch_up and bool(self.remote) and not has_no_choice
        self._choices = Choices(me.rng, has_onlookers=bool(self.remote))
        self._has_a_bot = False
        self._view: tuple[int, View] | None = None
        self._standing: tuple[tuple[int, int], Standing] | None = None
        self._grew: tuple[int, float] | None = None
        """This holds the length of the log, and when it reached that."""

    # What screens read.

    @property
    def setup(self) -> MatchSetup:
        return self.own.setup

    @property
    def game(self) -> Game:
        """This is the game's public state. Only the referee may change it."""
        return self.referee.game

    @property
    def step(self) -> int:
        return self.referee.step

    @property
    def head(self) -> bytes:
        return self.referee.head

    @property
    def stage(self) -> str | None:
        """This is the kind of step that is due, or None once the game has ended."""
        return self.referee.current.kind if self.referee.current else None

    @property
    def code(self) -> str | None:
        """Players compare these six digits.

        They take the code as the start, so there is none while an ending would make the match void.
        """
        return self.referee.dealer.code if self.is_dealt else None

    @property
    def checked(self) -> dict[str, int]:
        """This counts the proofs of each kind that have been checked."""
        return dict(self.referee.dealer.checked)

    @property
    def is_dealt(self) -> bool:
        return self.referee.is_dealt

    @property
    def counts(self) -> bool:
        """A match that ends before a card is dealt is void, but under an older protocol."""
        return self.is_dealt or not self.charter.has_witnesses

    @property
    def with_other_rules(self) -> list[int]:
        """These seats have another state of this plug-in installed than we have."""
        return [seat for seat in self.referee.with_other_rules if seat in self.remote]

    @property
    def deals_begun(self) -> int:
        return len(self.referee.dealer.deals)

    @property
    def is_sealed_by_all(self) -> bool:
        return self.referee.sealed

    @property
    def reachable(self) -> set[int]:
        """A message can get to these seats, directly or through others."""
        return self.mesh.reachable

    @property
    def lacking_the_ending(self) -> set[int]:
        """These seats are owed the ending, and nobody has said that they have it."""
        return self.owed_the_ending - self.mesh.done

    @property
    def view(self) -> View:
        """This is the game as the user sees it now."""
        if self._view is None or self._view[0] != self.referee.step:
            self._view = self.referee.step, self.view_of(self.seat)
        return self._view[1]

    def view_of(self, seat: int | None) -> View:
        """Return the view of one of our own seats or, with None, that of a spectator."""
        if seat is None:
            return View(self.referee.game, None)
        return self.own.seats[seat].view()

    @property
    def my_turn(self) -> bool:
        return self.seat is not None and self.must_move(self.seat)

    @property
    def is_asked(self) -> bool:
        """It is the user's turn, and nothing will be played unless they choose."""
        return self.my_turn and self.choices.next_move is None

    @property
    def choices(self) -> Choices:
        """This holds what the user may choose now, and what they chose that is still waiting."""
        may_choose = not self._has_a_bot and self.holds_a_hand and self._may_sign
        if may_choose and engine.due(self.referee.game) is not None:
            self._choices.follow(self.view, self.referee.step)
        else:
            self._choices.follow(None, self.referee.step)
        return self._choices

    def must_move(self, seat: int) -> bool:
        return self.own.seats[seat].must_move and self._may_sign

    @property
    def holds_a_hand(self) -> bool:
        """The user is still in a match that goes on."""
        is_in = self.seat is not None and self.seat not in self.referee.game.out
        return is_in and not (self.is_sealing or self.is_over or self.is_given_up)

    @property
    def may_resign(self) -> bool:
        is_possible = self.charter.has_early_seals or self.my_turn
        return self.holds_a_hand and is_possible and not self.is_catching_up

    @property
    def may_end_early(self) -> bool:
        has_ended = self.is_sealing or self.is_over or self.is_given_up
        return self.charter.has_early_seals and not has_ended

    @property
    def may_dispute(self) -> bool:
        """The others say that our user was gone, and we have sealed nothing."""
        forfeit = self.standing.forfeit
        is_named = forfeit is not None and self.seat in forfeit.seats and self.is_over
        return is_named and self._user_seat().may_seal and not self.is_catching_up

    @property
    def given_up_by(self) -> list[int]:
        """These seats have closed this match without sealing it, and are gone.

        If none has told us so itself, they are those of which the others say so.
        """
        unsealed = self.remote - self.referee.seals.keys()
        if unsealed.isdisjoint(self.mesh.done) or self.is_over:
            return []
        gone = unsealed - self.mesh.reachable
        return sorted(gone & self.mesh.done_by_own_word or gone & self.mesh.done)

    @property
    def is_surely_abandoned(self) -> bool:
        """A seat has told us itself that it gave up.

        Hearsay won't do, since with it one seat could void a match in another's name.
        """
        return not self.mesh.done_by_own_word.isdisjoint(self.given_up_by)

    @property
    def is_catching_up(self) -> bool:
        """Our home may be an old copy, so we hear from another seat before we sign anything."""
        return self._must_catch_up and not self.mesh.caught_up

    @property
    def awaited(self) -> list[int]:
        if self.is_over:
            return []
        if self.is_catching_up:
            return sorted(self.remote - self.referee.seals.keys())
        if self.is_sealing:
            return self._seals_to_come()
        return self.referee.awaited

    def waited(self, now: float) -> float:
        """Return the seconds since the log last grew."""
        if self._grew is None or self._grew[0] != len(self.referee.record):
            return 0
        return now - self._grew[1]

    @property
    def standing(self) -> Standing:
        seen = len(self.referee.record), len(self.referee.evidence)
        if self._standing is None or self._standing[0] != seen:
            self._standing = seen, standing_of(self.referee)
        return self._standing[1]

    @property
    def is_sealing(self) -> bool:
        referee = self.referee
        return referee.current is None or referee.is_conceded or self.own.have_sealed_early

    @property
    def is_over(self) -> bool:
        """The match has ended for good.

        A late entry can still put a result in place of one side's word.
        """
        self._was_over = self._was_over or self._has_a_verdict()
        return self._was_over

    @property
    def is_complete(self) -> bool:
        """Nothing more is worth waiting for: not even an opening."""
        if not (self.is_over and self.log.is_committed):
            return False
        return self.standing.verdict != "fair" or not self.openings.awaited

    @property
    def is_delivered(self) -> bool:
        """Every seat that should have our part of the ending has said that it needs no more."""
        return not self.setup.is_persistent or self.mesh.has_delivered_to(self.owed_the_ending)

    @property
    def owed_the_ending(self) -> set[int]:
        forfeit = self.standing.forfeit
        if forfeit and self.seat in forfeit.seats:
            return set()  # They have gone on without us.
        gone = forfeit.seats if forfeit else ()
        if self.standing.void:
            gone = tuple(self.remote - self.mesh.reachable)
        return self.remote.difference(self.left_early, self.referee.evidence, gone)

    @property
    def still_needs_us(self) -> bool:
        """The match would be worth taking up again, if we left now."""
        if self.is_over:
            return not self.is_delivered
        if self.is_surely_abandoned:
            return False
        if self.relays_for_phones:
            return True
        if self.seat in self.left_early:
            # Our bots may still be in, which matters only to other peers.
            return bool(self.remote and self.own.seats.keys() - self.referee.seals.keys())
        return True

    @property
    def relays_for_phones(self) -> bool:
        """We are the host, through which alone an unsealed seat with no address reaches others."""
        unsealed = self.remote - self.referee.seals.keys()
        is_the_host = self.setup.place_of(self._me.identity.key) == self.setup.host_place
        return is_the_host and any(not self.mesh.contacts[seat] for seat in unsealed)

    @property
    def left_early(self) -> set[int]:
        return left_early(self.referee.seals.values())

    @property
    def allows_rematch(self) -> bool:
        return self.standing.verdict == "fair" and not self.left_early

    def transcript(self) -> Transcript:
        """Return a transcript of only what was stored, since a file is one more way of sending."""
        return Transcript.of(self.charter, self.log.stored_messages())

    def view_for_hint(self) -> View:
        """Return the view to advise from. `coach.allowed` says whether anybody may."""
        if not self.my_turn:
            raise IllegalMove("It is not your turn.")
        return self.view

    # The user's commands.

    def play(self, move: Move | str, seat: int | None = None) -> None:
        """Play for the user, or for a bot's `seat`. Raise `IllegalMove` with the reason if not."""
        if seat is None:
            seat = self.seat
        if seat is None or not self.must_move(seat):
            raise IllegalMove("It is not your turn.")
        self.own.issue(self.own.seats[seat].play(move))

    def choose(self, move: Move | str, seen_step: int | None = None) -> None:
        """Take a person's move, in their turn or ahead of it. What can't be played yet waits.

        `seen_step` is the one that they were looking at. `IllegalMove` says why a move fails.
        """
        choices = self.choices
        if seen_step is not None and choices.is_out_of_date(Move.parse(str(move)), seen_step):
            raise IllegalMove("The game has moved on. Look again.")
        moves = choices.checked(move)
        choices.add(moves)
        self.timed_out = None
        if self.my_turn and moves[0] != PASS:
            self._play_chosen(moves[0])
        self._out.wake_driver()

    def take_back(self, card: Card | None = None) -> None:
        """Take back one waiting card, or else all that is waiting."""
        self.choices.take_back(card)
        self._out.wake_driver()

    def check_may_resign(self) -> None:
        self._user_seat()
        if not self.holds_a_hand:
            raise IllegalMove("You have nothing left to resign in this match.")
        if self.is_catching_up:
            raise IllegalMove(_NOT_CAUGHT_UP)
        if not self.may_resign:
            raise IllegalMove("In this match you can resign only at your turn.")

    def resign(self) -> None:
        self.check_may_resign()
        if self.my_turn:
            self.play(RESIGN)
        else:
            self.own.seal_early([self._user_seat().number], concedes=True)

    def go_on_without(self, absent: tuple[int, ...]) -> None:
        """Agree to what `absences` offers. It is sealed once all the other seats have agreed."""
        if not absent or absent != self.absences.offer:
            raise IllegalMove("Nobody has been away for long enough to go on without them.")
        if self.is_catching_up:
            raise IllegalMove(_NOT_CAUGHT_UP)
        self.own.agree_to(absent)

    def call_off(self) -> None:
        """Make the match void. Before we have caught up that can't be signed, so we give it up."""
        if not self.absences.may_call_off:
            raise IllegalMove(
                "The match can be called off only after two minutes in which somebody won't agree."
            )
        if self.is_catching_up:
            self.give_up()
        else:
            self.own.seal_early(self.own.unsealed)

    def dispute(self) -> None:
        """Dispute a claim that our user was gone.

        The dispute cancels nothing, and shows in every transcript that it reaches.
        """
        if self.may_dispute:
            self.own.seal_early([self._user_seat().number])

    # The machine's side.

    def advance(self, options: SeatOptions, clock: Clock) -> None:
        self._has_a_bot = options.bot is not None
        if options.is_by_hand or options.is_typed:
            self.own.note_a_person()
        self._choices.auto_pass = options.auto_pass and self._is_played_by_hand
        if self._has_a_move_to_pass_on():
            clock.come_back_at_once()
        elif move := self.choices.ready(clock):
            self._play_chosen(move)
            clock.come_back_at_once()
        self._watch_the_clock(clock)
        self._mind_absences(options, clock)
        # There may be more to do, but the others get what there is first.
        if self._has_a_shuffle_to_pass_on() or self._act_automatically():
            clock.come_back_at_once()
        self.log.advance(clock)
        if self.log.is_committed:
            self.openings.report_late_ones()
        self.mesh.advance(self._we_are_done, clock)
        self._use_the_wait(clock)
        if self._grew is None or self._grew[0] != len(self.referee.record):
            self._grew = len(self.referee.record), clock.now

    def take_result(self, messages: Iterable[Message]) -> None:
        """Give the referee this match's own messages, which came as a result."""
        for message in messages:
            self.log.add(message, None)

    def leave(self) -> None:
        """A user who is out seals as they go, and so do their bots, so that nobody waits."""
        if self.seat in self.referee.game.out and not (self.is_catching_up or self.is_over):
            for seat in self.own.seats.values():
                if signed := seat.leave():
                    self.log.note_own(signed)
        self.turn_clock.save()
        self.log.commit()
        self.openings.report_late_ones()
        if not self.still_needs_us:
            self.close_in_home()
        self.mesh.say_goodbye(self._we_are_done)

    def give_up(self) -> None:
        """Give the match up for good. We sign no more entries, and tell the others so."""
        self.is_given_up = True
        self.close_in_home()
        self._out.wake_driver()

    def close_in_home(self) -> None:
        """Stop offering the match for resuming."""
        if self.setup.is_persistent and not self._is_closed:
            self._is_closed = True
            self._out.write(CloseMatch(self.id))

    @property
    def _is_played_by_hand(self) -> bool:
        """A page can resume a seat that a bot was playing, and the bot then goes on."""
        return self.seat is not None and self.setup.bot is None

    @property
    def _may_sign(self) -> bool:
        if self.is_catching_up:
            return False
        if self.is_given_up:
            return self.is_sealing  # A seal commits us to nothing more.
        return not self._was_over or self.standing.losers is not None or self.referee.is_conceded

    @property
    def _we_are_done(self) -> bool:
        return self.is_complete or self.is_given_up

    def _has_a_verdict(self) -> bool:
        """Say whether the match is decided.

        The word of a few doesn't end it for the many, who can answer in kind.
        """
        standing, referee = self.standing, self.referee
        if standing.verdict != "unfinished" or referee.sealed:
            return True
        if not (standing.forfeit or standing.void):
            return False
        if self.own.have_sealed_early or (standing.forfeit and standing.forfeit.is_majority):
            return True
        could_answer = set(range(len(self.names))) - referee.seals.keys()
        if not self.charter.has_witnesses:
            could_answer -= referee.game.out
        sealed, others = map(self.charter.devices_of, (referee.early_seals, could_answer))
        # One of two can't void a match: the other may still want its claim on record.
        return len(sealed) > len(others) if standing.void else len(sealed) >= len(others)

    def _mind_absences(self, options: SeatOptions, clock: Clock) -> None:
        absences, is_catching_up = self.absences, self.is_catching_up
        if not (is_catching_up or self.is_given_up):
            absences.keep_our_word(clock)
        if not self.may_end_early:
            absences.withdraw_offer()
        elif absences.advance(self.awaited, is_catching_up, options.forfeit_after, clock):
            self.call_off()
            clock.come_back_at_once()

    def _seals_to_come(self) -> list[int]:
        referee = self.referee
        unsealed = [seat for seat in range(len(self.names)) if seat not in referee.seals]
        if referee.current is None or referee.is_conceded:
            return unsealed
        named = {seat for seal in referee.early_seals.values() for seat in seal.absent}
        return [s for s in unsealed if s not in named | referee.game.out] or unsealed

    def _watch_the_clock(self, clock: Clock) -> None:
        is_running = not (self.is_sealing or self.is_over or self.is_catching_up)
        seat = self.referee.game.turn
        has_run_out = self.turn_clock.has_run_out(is_running, clock)
        if has_run_out and seat in self.own.seats and self.must_move(seat):
            move = timeout_move(self.view_of(seat))
            if seat == self.seat:
                self.timed_out = self.referee.step, move
                places = *self.setup.timed_out, len(self.game.history)
                self.own.amend(timed_out=places[-wire.MAX_ITEMS :])
            self.play(move, seat)
            clock.come_back_at_once()

    def _play_chosen(self, move: Move) -> None:
        self._choices.note_played(move)
        self.play(move)

    def _act_automatically(self) -> bool:
        """Sign one message that takes no decision, if any of our seats owes one."""
        if not self._may_sign:
            return False
        for seat in self.own.seats.values():
            if not seat.has_its_deck_key:  # An older copy of our home began this match.
                raise DamagedMatch(self.id)
            if signed := seat.act_automatically():
                self.log.note_own(signed)
                return True
        return False

    def _has_a_move_to_pass_on(self) -> bool:
        """A move is stored and sent before we work out what we may choose next."""
        return not self.log.is_committed and isinstance(self.referee.current, Turn)

    def _has_a_shuffle_to_pass_on(self) -> bool:
        """Those who hear only through us can check the last shuffle while we make ours."""
        is_shuffling = isinstance(self.referee.current, Shuffle) and self.mesh.may_relay
        return is_shuffling and not self.log.is_committed and not self.referee.evidence

    def _use_the_wait(self, clock: Clock) -> None:
        """Do a seat's precomputation, but only once all there was to store and send has gone."""
        seat = next((seat for seat in self.own.seats.values() if seat.could_prepare), None)
        if seat is not None and self.remote:
            if self._out.is_empty:
                seat.prepare()
            clock.come_back_at_once()

    def _take(self, message: bytes, source: LinkEnd) -> None:
        if message in self._outbox:
            return
        try:
            signed = wire.decode(message, Signed)
            content = authenticate(signed, self.charter, self.id, Logged | Without)
        except (wire.Malformed, Junk) as junk:
            raise Violation(str(junk)) from None
        if not isinstance(content, Without):
            self.log.add(Message(content, signed), source)
        elif self.own.hear(content):
            self._outbox.post(message, source=source)

    def _user_seat(self) -> Seat:
        if self.seat is None:
            raise P2PCardsError("You are only watching this table.")
        return self.own.seats[self.seat]


def _table_info(setup: MatchSetup) -> TableInfo:
    charter = setup.charter
    bots = {own.seat for own in setup.own_seats if own.sibling}
    players = tuple(
        SeatInfo(member.name, member.key, seat in bots, setup.level_at(seat))
        for seat, member in enumerate(charter.members)
    )
    table = setup.table, *charter.terms, len(players), 1, players
    return TableInfo(*table, True, players[0], "fixed", "play on", setup.number, ())
