"""This module holds what the user has chosen, until it is played or lapses.

Round a real table everyone throws in at once, but the log has one seat due at a time. So a choice
waits here, in its own peer and nowhere else. It is fitted to the table again after every entry,
and is signed only once it is legal and our seat is due. A card that no longer fits stays in the
hand, and nobody has seen it. The game says what may be chosen: see ``games/ahead.py``.

    What waits               Is played at our turn             Lapses
    cards                    at once, a move at a time         when they no longer fit
    a pass                   after the pause, at every turn    when there is a new question
    another move, no cards   after the pause, if it is forced  at our turn, if it isn't

Everything lapses when the round ends.

**The speed of a pass must not tell why it was made.** A seat with no other move passes by itself,
and if that were instant, everyone would learn what it lacks. So every pass, chosen or forced, is
held until a random pause has run. The pause starts when the seat could first have decided, and not
when its turn comes, so all seats' pauses overlap. It is skipped only where there is nothing to
hide, or nobody to hide it from.
"""

from random import Random
from typing import NamedTuple

from p2pcards.cards import Card
from p2pcards.errors import IllegalMove
from p2pcards.games.ahead import PASS, Chance, as_if_due, chance_in, is_known_to_pass
from p2pcards.games.extras import report_broken
from p2pcards.games.moves import Move
from p2pcards.games.view import View
from p2pcards.table.clock import Clock, Timer
from p2pcards.text import Text

PAUSE_SECONDS = (0.8, 2.0)


class LapsedCards(NamedTuple):
    """`LapsedCards` were chosen, but lapsed at this step, and so were kept in the hand."""

    step: int
    cards: list[Card]


class Choices:
    """`Choices` queues the user's moves in one match, and says when each may be signed."""

    def __init__(self, rng: Random, has_onlookers: bool) -> None:
        self.auto_pass = False
        self.offer: View | None = None
        """This view's `legal` moves are what may be chosen now, in our turn or ahead of it."""
        self.kept: LapsedCards | None = None
        self.round_began_at = self.asked_at = 0
        """The present round began at the first step, and its question arose at the second."""
        self._rng, self._has_onlookers = rng, has_onlookers
        self._view: View | None = None
        self._chance: Chance | None = None
        self._with_cards: list[Move] = []
        self._without_cards: Move | None = None
        self._pause = Timer()
        self._pause_seconds: float | None = None

    # What screens read.

    @property
    def waiting(self) -> list[Move]:
        """These chosen moves are waiting, in the order in which they would be played."""
        if self.offer is None:
            return []
        return [*self._with_cards, *filter(None, [self._without_cards])]

    @property
    def still_open(self) -> list[Move]:
        """These moves may still be chosen, besides all that is waiting or is played by itself."""
        if self.offer is None or self._passes_by_itself:
            return []
        chosen = {card for move in self._with_cards for card in move.cards}
        others = (move for move in self.offer.legal if move != self._without_cards)
        return [move for move in others if chosen.isdisjoint(move.cards)]

    @property
    def next_move(self) -> Move | None:
        """This move would be played for the user if they were due. With None they'd be asked."""
        if self.waiting:
            return self.waiting[0]
        return PASS if self._passes_by_itself else None

    @property
    def room(self) -> int:
        """So many cards may be chosen, even if they take several moves."""
        return self._chance.room if self._chance else 0

    def label(self, move: Move) -> Text | None:
        """Return a move's label. Only an answer to a card that is still to come has one."""
        if self._is_due or not (self._chance and self._chance.blind):
            return None
        return self._chance.blind.get(move)

    def checked(self, move: Move | str) -> list[Move]:
        """Return the moves that this comes to, or raise `IllegalMove` if it can't be chosen."""
        offer = self.offer
        if offer is None:
            raise IllegalMove("It is not your turn.")
        if self._is_blind:
            answers = [each for each in offer.legal if str(each) == str(move)]
            if not answers:
                raise IllegalMove("That would answer no card that may still come.")
            return answers
        move = offer.complete(move)
        is_only_cards = move.cards and move == Move(move.verb, set(move.cards))
        if not (self.room and is_only_cards):
            return [offer.checked(move)]
        for card in move.cards:
            offer.checked(Move(move.verb, [card]))
        alike = [each for each in self._with_cards if each.verb == move.verb]
        if len({*move.cards, *(card for each in alike for card in each.cards)}) > self.room:
            raise IllegalMove("There is room for only {n} more {n|card|cards}.", n=self.room)
        return _split(move, offer)

    # The user's commands.

    def add(self, moves: list[Move]) -> None:
        """Queue moves that `checked` has returned."""
        if self._is_blind:
            self.take_back()  # One card is to come, and it takes one answer.
        for move in moves:
            if not move.cards:
                self._without_cards = move
                continue
            for card in move.cards:
                self.take_back(card)
            self._with_cards.append(move)

    def take_back(self, card: Card | None = None) -> None:
        """Take back one waiting card, or else everything."""
        if card is None:
            self._with_cards, self._without_cards = [], None
            return
        without = (Move(m.verb, set(m.cards) - {card}) for m in self._with_cards)
        self._with_cards = self._fitted(list(without))

    def is_out_of_date(self, move: Move, seen_step: int) -> bool:
        """Say whether whoever chose this move, looking at that step, answered something else."""
        if move.cards and self.room:
            return seen_step < self.round_began_at
        return seen_step < self.asked_at

    # The match's side.

    def follow(self, view: View | None, step: int) -> None:
        """Fit the choices to the game as it stands now.

        `view` is one object for as long as the step lasts, and None while we can't move.
        """
        if view is self._view:
            return
        before = self._chance
        self._view, self._chance = view, _chance_or_none(view)
        self.offer = self._find_offer()
        chosen = [card for move in self._with_cards for card in (*move.cards, *move.others)]

        if not (before and self._chance and before.round == self._chance.round):
            self.round_began_at = step
            self.take_back()
            self._ask_anew(step)
        elif before.question != self._chance.question:
            self._ask_anew(step)
        self._with_cards = self._fitted(self._with_cards)
        if self._without_cards != PASS and view and self._is_due and len(view.legal) > 1:
            self._without_cards = None

        self._note_kept(chosen, step)

    def ready(self, clock: Clock) -> Move | None:
        """Return the move to sign now, if any. Call it out of turn too, to start the pause."""
        self._pause.start(clock)
        move = self.next_move
        if move is None or not self._is_due:
            return None
        if move.cards or self._has_nothing_to_hide(move):
            return move
        if self._pause_seconds is None:
            self._pause_seconds = self._rng.uniform(*PAUSE_SECONDS)
        return move if self._pause.has_run(self._pause_seconds, clock) else None

    def note_played(self, move: Move) -> None:
        """Note any move of the user's, whether or not it waited here."""
        if move == PASS:
            return
        self._without_cards = PASS if self._without_cards == PASS else None
        played = {*move.cards, *move.others}
        self._with_cards = [each for each in self._with_cards if played.isdisjoint(each.cards)]
        # Whoever has thrown a card decides again, so a pass on its heels would show an empty rank.
        self._restart_pause()

    @property
    def _passes_by_itself(self) -> bool:
        return self.auto_pass and self.offer is not None and self.offer.legal == [PASS]

    @property
    def _is_due(self) -> bool:
        return self._view is not None and self._view.due == self._view.seat

    @property
    def _is_blind(self) -> bool:
        return not self._is_due and self._chance is not None and self._chance.blind is not None

    def _find_offer(self) -> View | None:
        if self._is_due:
            return self._view
        if self._view is None or self._chance is None or self._chance.has_passed:
            return None
        supposed = as_if_due(self._view, self._chance)
        return supposed if supposed.legal else None

    def _ask_anew(self, step: int) -> None:
        self.asked_at = step
        if self._without_cards == PASS:
            self._without_cards = None
        self._restart_pause()

    def _restart_pause(self) -> None:
        self._pause.reset()
        self._pause_seconds = None

    def _has_nothing_to_hide(self, move: Move) -> bool:
        if not self._has_onlookers:
            return True
        if move != PASS or self._view is None or self._chance is None:
            return False
        return is_known_to_pass(self._view)

    def _fitted(self, moves: list[Move]) -> list[Move]:
        offer = self.offer
        if offer is None:
            return []
        return list(filter(None, (_largest_part(move, offer) for move in moves)))

    def _note_kept(self, chosen: list[Card], step: int) -> None:
        waiting = {card for move in self._with_cards for card in (*move.cards, *move.others)}
        if kept := [card for card in chosen if card not in waiting]:
            self.kept = LapsedCards(step, kept)


def _chance_or_none(view: View | None) -> Chance | None:
    if view is None:
        return None
    try:
        return chance_in(view)
    except Exception as error:  # A plug-in's mistake costs only the choosing ahead.
        report_broken(view.rules, "ahead", error)
        return None


def _own_cards(move: Move, view: View) -> set[Card]:
    return {*move.cards, *move.others}.intersection(view.hand)


def _largest_part(chosen: Move, offer: View) -> Move | None:
    """Return the legal move with the most chosen cards, the weakest first, and no others."""
    wanted = _own_cards(chosen, offer)
    parts = [
        move
        for move in offer.legal
        if move.verb == chosen.verb and set() < _own_cards(move, offer) <= wanted
    ]
    if not parts:
        return None
    best = min(parts, key=lambda move: _order_of_play(_own_cards(move, offer), offer))
    ways = [move for move in parts if _own_cards(move, offer) == _own_cards(best, offer)]
    return (
        best if len(ways) == 1 else None
    )  # Where a card could go two ways, its player says which.


def _order_of_play(cards: set[Card], view: View) -> tuple[int, int]:
    return -len(cards), sum(map(view.worth, cards))


def _split(move: Move, offer: View) -> list[Move]:
    """Split a move into legal ones, given that each of its cards could be played alone."""
    parts, left = [], set(move.cards)
    while part := _largest_part(Move(move.verb, left), offer):
        parts.append(part)
        left -= set(part.cards)
    return parts
