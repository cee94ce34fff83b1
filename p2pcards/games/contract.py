"""This module holds `Game`, which a game's author subclasses. `engine.py` runs such a game."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from p2pcards.cards import Card, ordered
from p2pcards.errors import BadInput, BrokenRules
from p2pcards.games.claims import Hand, Needs
from p2pcards.games.clues import Clue
from p2pcards.games.forms import by_verb
from p2pcards.games.moves import Move
from p2pcards.games.options import Option, Options, Value, settle, with_table_options
from p2pcards.games.requests import (
    Draw,
    GivePile,
    NewDeal,
    Pile,
    Request,
    Restock,
    Seek,
    TurnUp,
    TurnUpPile,
)
from p2pcards.text import Text
from p2pcards.text.safety import made_plain

Teams = tuple[tuple[int, ...], ...]
"""This lists the seats of each team, in order. It is empty where each seat plays for itself."""


@dataclass(frozen=True, slots=True)
class Event:
    """An `Event` is something that the whole table saw: a move, or what followed from one."""

    text: Text
    seat: int | None = None
    move: Move | None = None


class Game(ABC):
    """A `Game` is one set of rules, written as a state machine over public information.

    State must be immutable values, or lists, dicts and sets of them, so that a copy is cheap.
    A game may also set ``extras`` to an `Extras`, for bots and boards of its own.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    version: ClassVar[int] = 1
    """Raise it with any change to what is legal or to who loses, but for a new house rule.

    That has a version of its own, in `Option.since`.
    """
    seat_counts: ClassVar[range]
    summary: ClassVar[Sequence[str]]
    """This gives the rules in brief, a paragraph at a time, whatever the options."""
    forms: ClassVar[Mapping[str, str]]
    """This explains each form: ``beat CARD with CARD``, ``pass HIDDEN``, ``wild CARD SUIT``."""
    house_rules: ClassVar[Sequence[Option]] = ()
    presets: ClassVar[Mapping[str, Options]] = {}
    has_bluffs: ClassVar[bool] = False
    """If this is set, a person's hands are opened after a match only if they choose so."""

    def __init__(self, seats: int, options: Mapping[str, object] | None = None) -> None:
        if type(seats) is not int or seats not in self.seat_counts:
            fewest, most = self.seat_counts[0], self.seat_counts[-1]
            raise BadInput(
                "{game} can't be played with {n} {n|seat|seats}. Choose {choices}.",
                game=Text(self.title),
                n=seats,
                choices=fewest if fewest == most else Text("{a} to {b}", a=fewest, b=most),
            )
        self.seats = seats
        self.options = settle(with_table_options(self.house_rules), options or {})
        self.hands = [Hand()] * seats
        self.deck: tuple[Card, ...] = ()
        self.unseen: frozenset[Card] = frozenset()
        self.stock = 0
        self.dealer = 0
        self.turn = 0
        self.out: set[int] = set()
        """These seats will never move again. They may leave, so deal nothing after adding one."""
        self.scores: list[int] | None = None
        self.losers: list[int] | None = None
        self.history: list[Event] = []
        self._requests: list[Request] = []
        self._formed_teams: Teams = ()
        self._deal_clues: list[Clue] = []
        self._deal_piles: tuple[Pile, ...] = ()
        self._piles_given_at: dict[int, int] = {}  # By number: how long `history` then was.
        self._shuffled_twice: tuple[Card, ...] = ()
        self._went_out_at: dict[int, int] = {}  # By seat: how long `_public_steps` then was.
        # Each move, and each answer of the dealer's: enough to bring a copy up to date.
        self._public_steps: list[Move | tuple[int | None, tuple[Card, ...]]] = []
        try:
            self.start()
        except BadInput:
            raise
        except ValueError as error:  # How a plug-in refuses its options.
            raise BadInput(
                "{game} can't be played with these seats and options: {cause}",
                game=Text(self.title),
                cause=made_plain(str(error)),
            ) from error

    @classmethod
    def preset(cls, name: str) -> Options:
        """Find the preset whose name starts so: ``long`` finds ``long game``."""
        wanted = name.strip().lower().replace("-", " ").replace("'", "")
        for full_name, options in cls.presets.items():
            if wanted and full_name.replace("'", "").startswith(wanted):
                return options
        raise BadInput(
            "There is no preset {name}. Choose from: {choices}.",
            name=repr(name[:40]),
            choices=", ".join(cls.presets) or "-",
        )

    # What a game must say.

    @abstractmethod
    def start(self) -> None:
        """Set up, and call `shuffle`. Raise ValueError if the options don't suit the seats."""

    @abstractmethod
    def deal(self) -> None:
        """The deck is shuffled and `dealer` is set: hand out cards and set `turn`."""

    @abstractmethod
    def candidates(self, hand: Sequence[Card]) -> Iterable[Move]:
        """Offer the moves worth trying with this hand: every legal one, and any others."""

    @abstractmethod
    def check(self, move: Move) -> Needs:
        """Raise `IllegalMove`, or say what the move needs from the hand. Change nothing."""

    @abstractmethod
    def apply(self, move: Move) -> None:
        """Make a move that was checked. The cards that it shows have left the hand."""

    @abstractmethod
    def table(self) -> dict[str, Any]:
        """Return what lies on the table, as JSON values, for bots and screens."""

    # What a game may say.

    def turned_up(self, card: Card) -> None:
        """Receive the answer to `turn_up`."""
        raise NotImplementedError

    def found(self, seat: int | None, card: Card | None) -> None:
        """Receive the answer to `find_lowest`: who holds which card, or None twice."""
        raise NotImplementedError

    def pile_turned_up(self, pile: Pile) -> None:
        """Receive the answer to `turn_up_pile`. The pile now has its `cards`."""
        raise NotImplementedError

    def complete(self, move: Move) -> Move:
        """Fill in what a player may leave unsaid."""
        return move

    def likely(self, cards: Sequence[Card]) -> Move:
        """Guess what a player most likely means by these cards alone. Its refusal says why not."""
        with_cards = (form for form in self.forms if "CARD" in form or "HIDDEN" in form)
        return Move(next(with_cards, "play").split()[0], cards)

    def describe(self, move: Move) -> Text:
        """Describe the move that is about to be made, for the move list."""
        if any(form.hides for form in by_verb(tuple(self.forms)).get(move.verb, ())):
            return Text("{seat}: {move} face down", seat=self.turn, move=move)
        return Text("{seat}: {move}", seat=self.turn, move=move)

    def worth(self, card: Card) -> int:
        """Say how good a card is in the current deal. It sorts hands and measures luck."""
        return card.rank

    def rematch(self) -> dict[str, Value]:
        """Return the options of the next match between the same seats."""
        return dict(self.options)

    # What a game may ask for.

    def form_teams(self, count: int) -> None:
        """Seat so many teams alternately, in `start`. Each wins, loses and resigns as one."""
        if count < 2 or self.seats % count:
            raise ValueError(f"{self.seats} seats don't make {count} equal teams")
        self._formed_teams = tuple(tuple(range(first, self.seats, count)) for first in range(count))

    def shuffle(self, cards: Iterable[Card], dealer: int | None = None) -> None:
        """Gather all hands and shuffle these cards. With no `dealer`, a coin picks one."""
        counts = Counter(list(cards))  # Of a dict, its keys.
        # A table drops repeats, as older plug-ins expect. `check_game` names them.
        self._shuffled_twice += tuple(card for card, count in counts.items() if count > 1)
        self._requests.append(NewDeal(ordered(counts), dealer))

    def draw(self, seats: Iterable[int]) -> None:
        """Deal one card face down to each of these seats, in order."""
        order = tuple(seats)
        self._take_from_stock(len(order))
        for seat in order:
            self.hands[seat] = Hand(self.hands[seat].known, self.hands[seat].hidden + 1)
        if order:
            self._requests.append(Draw(order))

    def turn_up(self) -> None:
        """Take the top card off the stock, face up."""
        self._take_from_stock(1)
        self._requests.append(TurnUp())

    def find_lowest(self, cards: Iterable[Card]) -> None:
        """Have the first of these cards that is in any hand shown. It stays in that hand."""
        wanted = tuple(cards)
        for place, card in enumerate(wanted):
            for seat, hand in enumerate(self.hands):
                if card in hand.known:
                    return self.found(seat, card)
            if card in self.unseen and any(hand.hidden for hand in self.hands):
                return self._requests.append(Seek(card, wanted[place + 1 :]))
        return self.found(None, None)

    def give(self, seat: int, cards: Iterable[Card]) -> None:
        """Put face-up cards into a hand."""
        self.hands[seat] = Hand(self.hands[seat].known.union(cards), self.hands[seat].hidden)

    def restock(self, cards: Iterable[Card]) -> None:
        """Shuffle face-up cards together with the stock. Hands stay as they are."""
        self._require_no_new_deal("restock")
        added = ordered(cards)
        public = set(self.deck).difference(self.unseen, *(hand.known for hand in self.hands))
        for card in added:
            if card not in public:
                raise BrokenRules(self.name, f"restock was given {card}, which is not on the table")
            public.remove(card)
        if self.out:
            raise BrokenRules(self.name, "restock needs every seat, and one is out")
        if added:
            self.unseen = self.unseen.union(added)
            self.stock += len(added)
            self._requests.append(Restock(added))

    def piles(self) -> list[Pile]:
        """List the face-down piles, oldest first. In `apply`, the move's own is the last."""
        return [pile for pile in self._deal_piles if pile.state == "down"]

    def turn_up_pile(self, pile: Pile) -> None:
        """Show a pile to all. Its cards are then on the table."""
        self._pick_up_pile(pile, pile._replace(state="up"))
        self._requests.append(TurnUpPile(pile))

    def give_pile(self, pile: Pile, seat: int) -> None:
        """Put a pile into a hand. Only its owner and that seat know the cards."""
        if seat not in range(self.seats) or seat in self.out:
            raise BrokenRules(self.name, f"give_pile was given seat {seat}, which is not in")
        self._pick_up_pile(pile, pile._replace(state="given", receiver=seat))
        self.hands[seat] = Hand(self.hands[seat].known, self.hands[seat].hidden + pile.size)
        self._piles_given_at[pile.number] = len(self.history)
        self._requests.append(GivePile(pile, seat))

    def tell(self, template: str, /, **values: object) -> None:
        """Add a line to the move list."""
        self.history.append(Event(Text(template, **values)))

    def clockwise(self, first: int) -> list[int]:
        """List every seat that is not out, from `first` on."""
        around = ((first + offset) % self.seats for offset in range(self.seats))
        return [seat for seat in around if seat not in self.out]

    def side(self, seat: int) -> tuple[int, ...]:
        """Return the seats that win or lose with this one, itself included."""
        for team in self._formed_teams:
            if seat in team:
                return team
        return (seat,)

    def _take_from_stock(self, count: int) -> None:
        if count > self.stock:
            raise overdrawn(self, count, self.stock)
        self.stock -= count

    def _require_no_new_deal(self, what: str) -> None:
        if any(isinstance(request, NewDeal) for request in self._requests):
            raise BrokenRules(self.name, f"{what} is asked for after shuffle, which ends the deal")

    def _pick_up_pile(self, pile: Pile, becomes: Pile) -> None:
        self._require_no_new_deal("a pile")
        if pile.state != "down" or pile not in self._deal_piles:
            raise BrokenRules(self.name, f"pile {pile.number} no longer lies face down")
        if pile.owner in self.out:
            raise BrokenRules(self.name, f"only its owner can open pile {pile.number}, and is out")
        self._deal_piles = tuple(becomes if each == pile else each for each in self._deal_piles)


def has_bluffs(game: Game) -> bool:
    return type(game).has_bluffs is True  # An older plug-in may mean something else by that name.


def overdrawn(game: Game, count: int, stock: int) -> BrokenRules:
    which = f"a stock of {stock}" if stock else "an empty stock"
    return BrokenRules(game.name, f"they draw {count} from {which}")
