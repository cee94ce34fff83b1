"""This module holds the rules of Durak, both Podkidnoy and Perevodnoy.

``docs/durak.md`` gives them in words and marks our rulings.

The turn goes round *places*. A place is played by its own seat, and is passed over once that seat
is out. With teams it is never passed over: the next partner who is still in plays it.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, ClassVar

from p2pcards.cards import PACK, Card
from p2pcards.errors import BadInput, IllegalMove
from p2pcards.games.claims import Needs
from p2pcards.games.contract import Game
from p2pcards.games.extras import Extras
from p2pcards.games.moves import Move
from p2pcards.games.options import Option, Options, Value
from p2pcards.text import Text

HAND = 6
TAKES_TO_DRAW = 50


def beats(card: Card, attack: Card, trump: str) -> bool:
    return card.rank > attack.rank if card.suit == attack.suit else card.suit == trump


class Durak(Game):
    """`Durak` is a game of attack and defence for two to six, lost by the last to hold cards."""

    name = "durak"
    title = "Durak"
    seat_counts = range(2, 7)
    summary = ("Get rid of your cards. The last player left holding any is the durak, the fool.",)
    forms: ClassVar[Mapping[str, str]] = {
        "attack CARDS": "Lead, or throw in, cards of one rank.",
        "beat CARD with CARD": "Cover an attack with a higher card of its suit, or a trump.",
        "take": "Give up the defence and pick up the table.",
        "transfer CARDS": "Perevodnoy: add the same rank and pass the attack on.",
        "show CARD": "With showing: transfer by showing the trump of that rank, and keep it.",
        "swap CARD": "With swap: give the lowest trump for the card that was turned up.",
        "pass": "Throw in nothing more for now.",
    }
    house_rules = (
        Option("variant", ("podkidnoy", "perevodnoy"), "Perevodnoy lets a defender transfer."),
        Option("deck", (36, 24, 52), "From the 6, the 9 or the 2. With 24, four seats at most."),
        Option(
            "throwers",
            ("all", "neighbours", "attacker", "none"),
            "Who may throw in.",
            since={"attacker": 2, "none": 2},
        ),
        Option(
            "limit",
            (6, "5-first", "hand"),
            "Attacks in a bout: six, five until the first discard, or the defender's whole hand.",
        ),
        Option(
            "dealer",
            ("random", *range(6)),
            "Who deals. In a rematch, the durak does.",
            numbers_are_seats=True,
        ),
        Option(
            "lead",
            ("trump", "after-dealer", "at-dealer"),
            "Who leads first: the lowest trump, the dealer's left, or the dealer's right.",
        ),
        Option(
            "teams",
            ("no", "yes"),
            "Two teams, seated alternately. It takes four or six players.",
            since={"yes": 2},
        ),
        Option(
            "transfers",
            ("always", "after-first"),
            "In Perevodnoy: whether the very first bout may be transferred too.",
            since={"after-first": 2},
        ),
        Option(
            "showing",
            ("no", "yes"),
            "In Perevodnoy: showing the trump of the attack's rank is enough to transfer.",
            since={"yes": 2},
        ),
        Option(
            "swap",
            ("no", "yes"),
            "The lowest trump may be swapped for the card that was turned up.",
            since={"yes": 2},
        ),
    )
    presets: ClassVar[Mapping[str, Options]] = {
        "podkidnoy": {"variant": "podkidnoy"},
        "perevodnoy": {"variant": "perevodnoy"},
        "prostoy": {"throwers": "none"},
        "two against two": {"teams": "yes"},
    }
    extras = Extras(
        blurb="Attack, defend, and don't be the last one holding cards.",
        emblem=("6S", "QH", "AS"),
        about_presets={
            "podkidnoy": "The usual game: more cards may be thrown in on an attack.",
            "perevodnoy": "A defender may also pass the attack on, with a card of its rank.",
            "prostoy": "The simplest game: one attack at a time, and nobody throws in.",
            "two against two": "Partners sit opposite each other, and win or lose together.",
        },
        result="{seat} {n|is the durak|are the duraks}.",
        synonyms={"бито": "pass", "done": "pass", "throw": "attack", "подкинуть": "attack"},
        consolations=(
            "The cap suits anybody, and it is only on loan.",
            "Unlucky at cards, lucky in love.",
            "Somebody had to look after all those cards.",
            "Every master has worn these bells.",
        ),
        loss="Times durak",
        mild=("pass", "take", "attack"),
        keys={"take": "T", "pass": "P", "transfer": "R", "show": "S", "swap": "W"},
        absent={
            "transfer": {"variant": "podkidnoy"},
            "show": {"showing": "no"},
            "swap": {"swap": "no"},
            "pass": {"throwers": "none"},
        },
        greedy=".bots.greedy:choose",
        search=".bots.search:choose",
        expert=".bots.expert:choose",
        values=".bots.expert:values",
        reasons=".reasons:reason",
        training=".training:Encoding",
        rulebook=".rulebook:paragraphs",
        lessons=".lessons:lessons",
        solver=".solver:outcomes",
        terminal=".terminal:board",
        replay=".replay:scene",
        ahead=".ahead:chance",
        page="page",
        translations="text",
    )

    def start(self) -> None:
        self._check_options()
        self.has_teams = self.options["teams"] == "yes"
        if self.has_teams:
            self.form_teams(2)
        self.lowest_rank = 15 - int(self.options["deck"]) // 4
        self.trump = ""
        self.first_trump_card: Card | None = None
        self.trump_card: Card | None = None  # Another than the first, after a swap.
        self.trump_in_stock = False
        self.opener = self.attacker = self.defender = self.defending_place = 0
        self.bout: dict[Card, Card | None] = {}  # Each attack, and the card that beat it.
        self.limit = 0
        self.taking = False
        self.shown: Card | None = None  # In this bout, to transfer it.
        self.passed: set[int] = set()
        self.discarded: list[Card] = []
        self.takes_in_a_row = 0
        self.last_bout: tuple[tuple[Card, Card | None], ...] = ()
        self.last_taker: int | None = None
        self.epaulettes: list[Card] = []
        dealer = self.options["dealer"]
        cards = [card for card in PACK if card.rank >= self.lowest_rank]
        self.shuffle(cards, dealer if isinstance(dealer, int) else None)

    def _check_options(self) -> None:
        options, dealer = self.options, self.options["dealer"]
        if int(options["deck"]) < HAND * self.seats:
            raise BadInput("24 cards serve four seats at most. Take a larger deck, or fewer seats.")
        if isinstance(dealer, int) and dealer >= self.seats:
            raise BadInput(
                "A table of {n} has no seat for that dealer.",
                in_terminal="Choose a seat from 0 to {last}.",
                n=self.seats,
                last=self.seats - 1,
            )
        if options["teams"] == "yes" and self.seats not in (4, 6):
            raise BadInput("Teams take four or six players.")
        about_transfers = options["transfers"] != "always" or options["showing"] == "yes"
        if about_transfers and options["variant"] != "perevodnoy":
            raise BadInput(
                "Podkidnoy has no transfers, so it can't have rules for them.",
                in_terminal="Add: -o variant=perevodnoy",
                in_page="Choose Perevodnoy.",
            )

    # The deal.

    def deal(self) -> None:
        # When the deal uses the whole deck, the dealer's last card is the one turned up.
        self.draw((self.clockwise(self.dealer + 1) * HAND)[: self.stock - 1])
        self.turn_up()

    def turned_up(self, card: Card) -> None:
        self.trump = card.suit
        self.trump_card = self.first_trump_card = card
        self.tell("{seat} deals, and {card} sets trumps.", seat=self.dealer, card=card)
        if len(self.hands[self.dealer]) < HAND:
            self.give(self.dealer, [card])
        else:
            self.trump_in_stock = True
        if self.options["lead"] == "trump":
            self.find_lowest(card for card in self.deck if card.suit == self.trump)
        else:
            step = 1 if self.options["lead"] == "after-dealer" else -1
            self._lead((self.dealer + step) % self.seats)

    def found(self, seat: int | None, card: Card | None) -> None:
        if seat is None:
            self.tell("Nobody holds a trump.")
        else:
            self.tell("{seat} has the lowest trump, {card}, and leads.", seat=seat, card=card)
        self._lead((self.dealer + 1) % self.seats if seat is None else seat)

    # What may be played.

    @property
    def unbeaten(self) -> list[Card]:
        return [attack for attack, cover in self.bout.items() if cover is None]

    @property
    def cards_in_bout(self) -> list[Card]:
        return [card for pair in self.bout.items() for card in pair if card]

    def candidates(self, hand: Sequence[Card]) -> Iterator[Move]:
        defending = self.turn == self.defender
        if defending:
            for attack in self.unbeaten:
                covers = (card for card in hand if beats(card, attack, self.trump))
                yield from (Move("beat", [attack], "with", [cover]) for cover in covers)
        for rank in sorted({card.rank for card in hand}):
            if self.bout and all(card.rank != rank for card in self.cards_in_bout):
                continue
            alike = [card for card in hand if card.rank == rank]
            for count in range(1, len(alike) + 1):
                for cards in combinations(alike, count):
                    yield Move("transfer" if defending else "attack", cards)
        for card in hand:
            if card.suit == self.trump and defending and self.options["showing"] == "yes":
                yield Move("show", [card])
            if self._is_lowest_trump(card) and self.options["swap"] == "yes":
                yield Move("swap", [card])
        yield Move("take" if defending else "pass")

    def check(self, move: Move) -> Needs:
        if move.verb == "swap":
            self._check_swap(move.cards[0])
            return Needs(move.cards)
        defending = self.turn == self.defender
        if defending and move.verb in ("attack", "pass"):
            raise IllegalMove("You are defending: beat the attack, or take.")
        if not defending and move.verb not in ("attack", "pass"):
            raise IllegalMove("Only the defender may do that.")
        match move.verb:
            case "attack":
                self._check_attack(move.cards)
            case "transfer":
                self._check_transfer(move.cards, laid=len(move.cards))
            case "show":
                self._check_show(move.cards[0])
            case "beat":
                self._check_beat(move.cards[0], move.others[0])
                return Needs(move.others)
            case "pass" if not self.bout:
                raise IllegalMove("It is your lead, so you can't pass. Attack with a card.")
        return Needs(move.cards)

    def _check_attack(self, cards: Sequence[Card]) -> None:
        if any(card.rank != cards[0].rank for card in cards):
            raise IllegalMove("Cards played together must be of one rank.")
        if self.bout and all(card.rank != cards[0].rank for card in self.cards_in_bout):
            raise IllegalMove("You can only throw in a rank that is on the table.")
        if len(cards) > (room := self.limit - len(self.bout)):
            raise IllegalMove("This bout has room for only {n} more {n|card|cards}.", n=room)

    def _check_beat(self, attack: Card, cover: Card) -> None:
        if attack not in self.unbeaten:
            raise IllegalMove("{card} is not waiting to be beaten.", card=attack)
        if beats(cover, attack, self.trump):
            return
        if cover.rank == attack.rank and self.options["variant"] == "perevodnoy":
            raise self._refusal_of_same_rank(attack, cover)
        if attack.suit == self.trump:
            raise IllegalMove("Only a higher trump beats {card}.", card=attack)
        raise IllegalMove("Only a higher card of its suit, or a trump, beats {card}.", card=attack)

    def _refusal_of_same_rank(self, attack: Card, card: Card) -> IllegalMove:
        """Whoever tries a card of the attack's rank may well have meant to transfer."""
        try:
            self._check_transfer([card], laid=1)
        except IllegalMove as refusal:
            return IllegalMove("{why} Nor does {b} beat {a}.", why=refusal.text, a=attack, b=card)
        return IllegalMove("{b} doesn't beat {a}. It can transfer the attack.", a=attack, b=card)

    def _check_transfer(self, cards: Sequence[Card], laid: int) -> None:
        if self.options["variant"] != "perevodnoy":
            raise IllegalMove("There is no transferring in Podkidnoy. Beat the attack, or take.")
        if self.options["transfers"] == "after-first" and not self.last_bout:
            raise IllegalMove("At this table the first bout can't be transferred.")
        if any(self.bout.values()):
            raise IllegalMove("You can't transfer once you have beaten a card.")
        if any(card.rank != self.unbeaten[0].rank for card in cards):
            raise IllegalMove("You can only transfer with the rank of the attack.")
        target = self._player_of(self._place_after(self.defending_place))
        if len(self.hands[target]) < len(self.bout) + laid:
            raise IllegalMove("You can't transfer: {seat} holds too few cards.", seat=target)

    def _check_show(self, card: Card) -> None:
        if self.options["showing"] != "yes":
            raise IllegalMove("At this table you can't transfer by showing a trump.")
        if card.suit != self.trump:
            raise IllegalMove("Only a trump transfers by being shown.")
        if self.shown:
            raise IllegalMove("A trump can be shown only once in a bout.")
        self._check_transfer([card], laid=0)

    def _check_swap(self, card: Card) -> None:
        if self.options["swap"] != "yes":
            raise IllegalMove("At this table the card that was turned up can't be swapped.")
        if not self.trump_in_stock:
            raise IllegalMove("The card that was turned up is no longer in the stock.")
        if not self._is_lowest_trump(card):
            raise IllegalMove("Only the deck's lowest trump can be swapped.")

    def _is_lowest_trump(self, card: Card) -> bool:
        return card.suit == self.trump and card.rank == self.lowest_rank

    # A bout.

    def apply(self, move: Move) -> None:
        if move.verb == "swap":
            self._swap(move.cards[0])
            return  # The same seat is still due, and every pass stands.
        if self.turn == self.defender:
            self.passed.clear()
        match move.verb:
            case "attack":
                self.bout |= dict.fromkeys(move.cards)
            case "transfer":
                self.bout |= dict.fromkeys(move.cards)
                self._attack_from(self.defending_place)
            case "show":
                self.shown = move.cards[0]
                self.give(self.defender, move.cards)
                self._attack_from(self.defending_place)
            case "beat":
                self.bout[move.cards[0]] = move.others[0]
            case "take":
                self.taking = True
            case "pass":
                self.passed.add(self.turn)
        if self.unbeaten and not self.taking:
            self.turn = self.defender
        elif len(self.bout) < self.limit and (throwers := self.throwers()):
            self.turn = throwers[0]
        else:
            self._end_bout()

    def _swap(self, card: Card) -> None:
        assert self.trump_card is not None
        self.give(self.turn, [self.trump_card])
        self.trump_card = card

    def _place_after(self, place: int) -> int:
        if self.has_teams:
            return (place + 1) % self.seats
        return self.clockwise(place + 1)[0]

    def _player_of(self, place: int) -> int:
        return next(seat for seat in self.clockwise(place) if seat in self.side(place))

    def _lead(self, place: int) -> None:
        self.turn = self.opener = self._player_of(place)
        if self.opener != place:
            self.tell("{seat} leads in place of {out_seat}.", seat=self.opener, out_seat=place)
        self._attack_from(place)

    def _attack_from(self, place: int) -> None:
        self.attacker = self._player_of(place)
        self.defending_place = place = self._place_after(place)
        self.defender = self._player_of(place)
        if self.defender != place:
            self.tell("{seat} defends in place of {out_seat}.", seat=self.defender, out_seat=place)
        self.limit = len(self.hands[self.defender])
        if self.options["limit"] != "hand":
            first = self.options["limit"] == "5-first" and not self.discarded
            self.limit = min(self.limit, 5 if first else 6)

    def throwers(self) -> list[int]:
        """List those who may still throw in, in the order in which they are asked."""
        match self.options["throwers"]:
            case "none":
                return []
            case "attacker":
                others = []
            case "neighbours":
                others = [self._player_of(self._place_after(self.defending_place))]
            case _:
                around = self.clockwise(self.defender)
                others = [seat for seat in around if seat not in self.side(self.defender)]
        return [s for s in (self.attacker, *others) if self.hands[s] and s not in self.passed]

    def _end_bout(self) -> None:
        cards, taken = self.cards_in_bout, self.taking
        if taken:
            self.give(self.defender, cards)
            self.tell("{seat} picks up {cards}.", seat=self.defender, cards=cards)
        else:
            self.discarded += cards
            self.tell("Beaten: {cards} go to the discard.", cards=cards)
        self.takes_in_a_row = self.takes_in_a_row + 1 if taken else 0
        self.last_bout, self.last_taker = tuple(self.bout.items()), self.defender if taken else None
        self.bout, self.taking, self.shown, self.passed = {}, False, None, set()
        self._refill()
        for seat in self.clockwise(self.opener):
            if not self.hands[seat]:
                self.out.add(seat)
                self.tell("{seat} is out.", seat=seat)
        left = self.clockwise(0)
        if not left:
            self.losers = []
        elif all(seat in self.side(left[0]) for seat in left):
            self.losers = list(self.side(left[0]))
            self._award_epaulettes()
        elif self.takes_in_a_row == TAKES_TO_DRAW:
            self.tell("Fifty bouts in a row were taken, so the game is drawn.")
            self.losers = []
        elif taken or (self.defender in self.out and not self.has_teams):
            self._lead(self._place_after(self.defending_place))
        else:
            self._lead(self.defending_place)

    def _award_epaulettes(self) -> None:
        """Decorate a durak who ends by taking the deck's lowest rank. That changes no result."""
        last_attack, _ = self.last_bout[-1]
        if self.last_taker is None or last_attack.rank != self.lowest_rank:
            return
        unbeaten = [attack for attack, cover in self.last_bout if cover is None]
        self.epaulettes = [card for card in unbeaten if card.rank == self.lowest_rank]
        self.tell("{seat} gets epaulettes: {cards}.", seat=self.last_taker, cards=self.epaulettes)

    def _refill(self) -> None:
        order = [seat for seat in self.clockwise(self.opener) if seat != self.defender]
        wants = [s for s in (*order, self.defender) for _ in range(HAND - len(self.hands[s]))]
        served, unserved = wants[: self.stock], wants[self.stock :]
        self.draw(served)
        if unserved and self.trump_in_stock and self.trump_card:
            self.give(unserved[0], [self.trump_card])
            self.trump_in_stock = False

    # For players and screens.

    def likely(self, cards: Sequence[Card]) -> Move:
        if self.turn != self.defender:
            return Move("attack", cards)
        attacks = [card for card in cards if card in self.bout] or self.unbeaten[:1]
        covers = [card for card in cards if card not in attacks]
        return Move("beat", attacks, "with", covers) if len(covers) < 2 else Move("transfer", cards)

    def describe(self, move: Move) -> Text:
        seat, cards = self.turn, move.cards
        match move.verb:
            case "attack" if self.bout:
                return Text("{seat} throws in {cards}.", seat=seat, cards=cards)
            case "attack":
                return Text("{seat} attacks with {cards}.", seat=seat, cards=cards)
            case "beat":
                return Text("{seat} beats {a} with {b}.", seat=seat, a=cards, b=move.others)
            case "transfer":
                return Text("{seat} transfers with {cards}.", seat=seat, cards=cards)
            case "show":
                return Text("{seat} transfers by showing {cards}.", seat=seat, cards=cards)
            case "swap":
                return Text("{seat} swaps {a} for {b}.", seat=seat, a=cards, b=self.trump_card)
            case "take":
                return Text("{seat} takes.", seat=seat)
        return Text("{seat} passes.", seat=seat)

    def worth(self, card: Card) -> int:
        return card.rank + len(self.deck) // 4 * (card.suit == self.trump)

    def rematch(self) -> dict[str, Value]:
        from_dealers_left = [(self.dealer + 1 + step) % self.seats for step in range(self.seats)]
        losers = [seat for seat in from_dealers_left if seat in (self.losers or ())]
        return {**self.options, "dealer": losers[0] if losers else self.dealer}

    def table(self) -> dict[str, Any]:
        return {
            "dealer": self.dealer,
            "trump": self.trump or None,
            "trump_card": self.trump_card,
            "first_trump_card": self.first_trump_card,
            "stock": self.stock + self.trump_in_stock,
            "discarded": list(self.discarded),
            "attacker": self.attacker,
            "defender": self.defender,
            "bout": [list(pair) for pair in self.bout.items()],
            "limit": self.limit,
            "taking": self.taking,
            "shown": self.shown,
            "out": sorted(self.out),
            "last_bout": [list(pair) for pair in self.last_bout],
            "last_taker": self.last_taker,
            "epaulettes": list(self.epaulettes),
        }
