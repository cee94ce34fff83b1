"""This module says why one move of Durak is better than another, in a player's words.

The values have already said which is better. Each function here looks for one difference between
the two moves that would explain it, and states only what the seat could know to be true.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import cast

from p2pcards.cards import Card
from p2pcards.errors import IllegalMove
from p2pcards.games import engine
from p2pcards.games.durak.rules import Durak, beats
from p2pcards.games.moves import Move
from p2pcards.games.view import View
from p2pcards.text import Text

_QUEEN = 12
_LONGEST_HAND_TOLD = 8


class _Choice:
    """A `_Choice` is two moves in one position, with what the seat knows of the cards."""

    def __init__(self, view: View, better: Move, worse: Move) -> None:
        self.view, self.better, self.worse = view, better, worse
        self.game = game = cast(Durak, view._state)
        self.verbs = better.verb, worse.verb
        self.defender = game.defender
        self.has_stock = bool(view.table["stock"])
        self.used, self.spent = _laid(better), _laid(worse)
        self.saved = view.by_worth(card for card in self.spent if card not in self.used)
        """The worse move lays these, and the better one keeps them."""

    def after(self, move: Move) -> Durak:
        game = engine.snapshot(self.game)
        engine.play(game, move)
        return game

    def trumps(self, cards: Iterable[Card]) -> list[Card]:
        return self.view.by_worth(card for card in cards if card.suit == self.game.trump)

    def holds(self, seat: int) -> list[Card]:
        """List what a seat surely holds: cards seen to go there, and any with no other place."""
        hand, unseen = self.view.hands[seat], self.view.unseen
        return self.view.by_worth([*hand.known, *(unseen if hand.hidden == len(unseen) else ())])

    def may_hold(self, seat: int) -> list[Card]:
        hand = self.view.hands[seat]
        return self.view.by_worth([*hand.known, *(self.view.unseen if hand.hidden else ())])

    def covers(self, attack: Card, cards: Iterable[Card]) -> list[Card]:
        return [card for card in cards if beats(card, attack, self.game.trump)]

    def can_beat_all(self, attacks: Sequence[Card], hand: Iterable[Card]) -> bool:
        """The cheapest cover for each attack, the strongest first, never spoils a defence."""
        left = self.view.by_worth(hand)
        for attack in reversed(self.view.by_worth(attacks)):
            if not (covers := self.covers(attack, left)):
                return False
            left.remove(covers[0])
        return True

    def can_finish_after(self, beat: Move) -> bool:
        attacks = [card for card in self.game.unbeaten if card not in beat.cards]
        return self.can_beat_all(attacks, set(self.view.hand).difference(beat.others))

    def throwers(self) -> list[int]:
        """List who could throw in after the defender's next card, which cancels every pass."""
        game = engine.snapshot(self.game)
        game.passed.clear()
        return game.throwers() if len(game.bout) < game.limit else []

    def is_new_rank(self, card: Card) -> bool:
        return not _of_rank(card, self.game.cards_in_bout)


def reason(view: View, better: Move, worse: Move) -> Text | None:
    choice = _Choice(view, better, worse)
    of_the_role = _DEFENDING if view.seat == choice.defender else _ATTACKING
    found = (look(choice) for look in (_goes_out, _swaps, *of_the_role))
    return next(filter(None, found), None)


def _laid(move: Move) -> tuple[Card, ...]:
    return {"beat": move.others, "attack": move.cards, "transfer": move.cards}.get(move.verb, ())


def _of_rank(card: Card, cards: Iterable[Card]) -> list[Card]:
    return [each for each in cards if each.rank == card.rank]


# In either role.


def _goes_out(choice: _Choice) -> Text | None:
    if choice.has_stock or not len(choice.used) == len(choice.view.hand) > len(choice.spent):
        return None
    return Text("You go out with {cards}, since the stock is empty.", cards=choice.used)


def _swaps(choice: _Choice) -> Text | None:
    if choice.better.verb != "swap":
        return None
    return Text(
        "Swapping gives you {high} for {low}, and it is still your turn.",
        high=choice.game.trump_card,
        low=choice.better.cards[0],
    )


def _is_transferred(choice: _Choice) -> Text | None:
    def transfer_after(move: Move) -> Text | None:
        if move.verb not in ("attack", "transfer"):
            return None
        game = choice.after(move)
        if not game.unbeaten or game.taking:
            return None
        for card in _of_rank(game.unbeaten[0], choice.holds(game.defender))[:1]:
            try:
                game.check(Move("transfer", [card]))
            except IllegalMove:
                return None
            return Text(
                "{seat} holds {card}, and could transfer {cards} with it.",
                seat=game.defender,
                card=card,
                cards=move.cards,
            )
        return None

    return None if transfer_after(choice.better) else transfer_after(choice.worse)


def _counts_the_cards(choice: _Choice) -> Text | None:
    view = choice.view
    others = [seat for seat, hand in enumerate(view.hands) if hand and seat != view.seat]
    if choice.has_stock or len(others) != 1 or len(view.hands[others[0]]) > _LONGEST_HAND_TOLD:
        return None
    return Text(
        "Count the cards: with the stock empty, {seat} must hold {cards}.",
        seat=others[0],
        cards=choice.holds(others[0]),
    )


# In attack.


def _lets_them_out(choice: _Choice) -> Text | None:
    def does(cards: Sequence[Card]) -> bool:
        hand = choice.holds(choice.defender)
        is_all = len(cards) == len(hand) == len(choice.view.hands[choice.defender])
        return is_all and choice.can_beat_all(cards, hand)

    if choice.has_stock or choice.game.taking or not does(choice.spent) or does(choice.used):
        return None
    return Text(
        "{seat} would beat {cards} with {covers}, and go out.",
        seat=choice.defender,
        cards=choice.spent,
        covers=choice.holds(choice.defender),
    )


def _cant_be_beaten(choice: _Choice) -> Text | None:
    hand = choice.may_hold(choice.defender)
    unbeatable = [card for card in choice.used if not choice.covers(card, hand)]
    if choice.game.taking or not unbeatable:
        return None
    if not all(choice.covers(card, hand) for card in choice.spent):
        return None
    return Text(
        "{seat} can hold nothing that beats {card}.", seat=choice.defender, card=unbeatable[0]
    )


def _wastes_a_trump(choice: _Choice) -> Text | None:
    trumps = choice.trumps(choice.saved)
    if not trumps or choice.trumps(choice.used) or choice.better.verb == "swap":
        return None
    values = {"seat": choice.defender, "card": trumps[0], "cards": choice.used}
    if choice.game.taking:
        return Text("Keep the trump: {seat} is taking, and would get {card}.", **values)
    if choice.used:
        return Text("Keep the trump for your defence: {cards} will do to attack with.", **values)
    return Text("Keep the trump: thrown in, {card} is either beaten or left to {seat}.", **values)


def _is_easily_beaten(choice: _Choice) -> Text | None:
    def cheap_covers(card: Card) -> list[Card]:
        return [
            c for c in choice.covers(card, choice.holds(choice.defender)) if c.suit == card.suit
        ]

    if choice.game.taking or len(choice.spent) != 1 or any(map(cheap_covers, choice.used)):
        return None
    [card] = choice.spent
    for cover in cheap_covers(card):
        values = {"seat": choice.defender, "cover": cover, "card": card}
        return Text("You know that {seat} holds {cover}, which beats {card}.", **values)
    return None


def _sheds_more(choice: _Choice) -> Text | None:
    if not choice.spent or choice.saved or choice.verbs != ("attack", "attack"):
        return None
    return Text("Play {cards} together, and be rid of them all at once.", cards=choice.used)


def _leads_a_pair(choice: _Choice) -> Text | None:
    game = choice.game
    if game.bout or choice.verbs != ("attack", "attack") or len(choice.used) >= game.limit:
        return None
    plain = [card for card in choice.view.hand if card.suit != game.trump]
    alike = _of_rank(choice.used[0], plain)
    rest = [card for card in alike if card not in choice.used]
    if len(alike) <= max(1, len(_of_rank(choice.spent[0], plain))):
        return None
    if not rest:
        return Text("Lead the rank that you hold more of: {cards} go at once.", cards=choice.used)
    if game.options["throwers"] == "none":
        return None
    return Text(
        "Lead the rank that you hold more of: after {cards} you have {others} to throw in.",
        cards=choice.used,
        others=rest,
    )


def _sheds_low_cards(choice: _Choice) -> Text | None:
    worth = choice.view.worth
    if not (choice.used and choice.saved) or max(map(worth, choice.used)) >= worth(choice.saved[0]):
        return None
    return Text(
        "Be rid of low cards first: play {low}, and keep {high}.",
        low=choice.used,
        high=choice.saved,
    )


def _draws_a_trump(choice: _Choice) -> Text | None:
    def needs_a_trump(card: Card) -> bool:
        covers = choice.covers(card, choice.may_hold(choice.defender))
        return card.suit != choice.game.trump and covers == choice.trumps(covers)

    if choice.game.taking or any(map(needs_a_trump, choice.spent)):
        return None
    for card in filter(needs_a_trump, choice.used):
        return Text("{seat} would need a trump to beat {card}.", seat=choice.defender, card=card)
    return None


def _throws_in(choice: _Choice) -> Text | None:
    if choice.verbs != ("attack", "pass"):
        return None
    values = {"seat": choice.defender, "cards": choice.used}
    if choice.game.taking:
        return Text("{seat} is taking, so you can be rid of {cards} for nothing.", **values)
    return Text(
        "Throwing in rids you of {cards}, and {seat} must beat again or pick up {n} "
        "{n|card|cards}.",
        n=len(choice.game.cards_in_bout) + len(choice.used),
        **values,
    )


def _keeps_a_high_card(choice: _Choice) -> Text | None:
    for card in choice.saved if choice.better.verb == "pass" else ():
        higher = [each for each in choice.covers(card, choice.view.hand) if each.suit == card.suit]
        if card.rank >= _QUEEN and not higher:
            return Text("Keep {card} for your defence: it is your best of that suit.", card=card)
    return None


# In defence.


def _strands_an_attack(choice: _Choice) -> Text | None:
    if choice.worse.verb != "beat" or choice.can_finish_after(choice.worse):
        return None
    if any(move.verb == "swap" for move in choice.view.legal):
        return None  # The card that was turned up may yet do.
    values = {"card": choice.spent[0], "attack": choice.worse.cards[0]}
    if choice.better.verb == "beat" and not choice.can_finish_after(choice.better):
        return None
    if not choice.can_beat_all(attacks := choice.game.unbeaten, choice.view.hand):
        return Text(
            "You can't beat all of {cards}, so you would only pick {card} up again.",
            cards=attacks,
            card=choice.spent[0],
        )
    return Text("Once {card} is spent on {attack}, you can't beat all the rest.", **values)


def _trumps_needlessly(choice: _Choice) -> Text | None:
    if choice.better.verb != "beat" or choice.trumps(choice.used):
        return None
    if not choice.trumps(choice.saved):
        return None
    values = {"card": choice.used[0], "attack": choice.better.cards[0]}
    if choice.worse.verb == "transfer":
        return Text("Keep the trump: you can beat {attack} with {card}.", **values)
    if choice.worse.cards != choice.better.cards:
        return None
    return Text("Keep the trump: {card} beats {attack} too.", **values)


def _feeds_a_thrower(choice: _Choice) -> Text | None:
    def thrown_on(move: Move) -> Text | None:
        if move.verb != "beat" or not choice.is_new_rank(cover := move.others[0]):
            return None
        for seat in choice.throwers():
            if cards := _of_rank(cover, choice.holds(seat)):
                return Text(
                    "{seat} holds {cards}, to throw in once {card} is on the table.",
                    seat=seat,
                    cards=cards,
                    card=cover,
                )
        return None

    return None if thrown_on(choice.better) else thrown_on(choice.worse)


def _opens_no_rank(choice: _Choice) -> Text | None:
    if choice.verbs != ("beat", "beat") or not choice.throwers():
        return None
    if choice.is_new_rank(choice.used[0]) or not choice.is_new_rank(choice.spent[0]):
        return None
    return Text(
        "The rank of {card} is on the table already, so it lets nothing new be thrown in.",
        card=choice.used[0],
    )


def _beats_cheaply(choice: _Choice) -> Text | None:
    if choice.verbs != ("beat", "beat") or choice.better.cards != choice.worse.cards:
        return None
    [low], [high], [attack] = choice.used, choice.spent, choice.better.cards
    if choice.view.worth(low) >= choice.view.worth(high):
        return None
    return Text("Keep {high}: {low} is enough to beat {attack}.", high=high, low=low, attack=attack)


def _invites_less(choice: _Choice) -> Text | None:
    if choice.verbs != ("beat", "beat") or not choice.is_new_rank(choice.spent[0]):
        return None
    about = {card for seat in choice.throwers() for card in choice.may_hold(seat)}
    [card], [other] = choice.used, choice.spent
    few, more = len(_of_rank(card, about)), len(_of_rank(other, about))
    if few >= more:
        return None
    if not few:
        return Text("Nobody who may throw in can hold the rank of {card}.", card=card)
    return Text(
        "{card} is safer: the attackers may hold {n} of its rank to throw in, and {more} of the "
        "rank of {other}.",
        card=card,
        other=other,
        n=few,
        more=more,
    )


def _defends(choice: _Choice) -> Text | None:
    if choice.verbs != ("beat", "take") or not choice.can_finish_after(choice.better):
        return None
    game = choice.game
    values = {"card": choice.used[0], "attack": choice.better.cards[0]}
    if len(game.unbeaten) > 1:
        return Text("You can beat all of {cards}, so don't give up yet.", cards=game.unbeaten)
    if not choice.throwers():
        return Text("{card} beats {attack}, and nothing more can be thrown in.", **values)
    return Text(
        "{card} beats {attack}. Taking puts {cards} in your hand, and you miss your lead.",
        cards=game.cards_in_bout,
        **values,
    )


def _transfers(choice: _Choice) -> Text | None:
    if choice.better.verb not in ("transfer", "show") or choice.worse.verb in ("show", "swap"):
        return None
    seat, shown = choice.after(choice.better).defender, choice.better.cards
    if choice.worse.verb == "take":
        return Text("There is no need to take: a transfer makes {seat} defend.", seat=seat)
    if choice.verbs == ("show", "transfer") and shown[0] in choice.spent:
        return Text("Showing {card} is enough to transfer, and you keep it.", card=shown[0])
    if choice.worse.verb == "beat" and choice.saved:
        values = {"seat": seat, "card": choice.saved[0]}
        return Text("A transfer makes {seat} defend, and you keep {card}.", **values)
    return None


def _takes(choice: _Choice) -> Text | None:
    if choice.better.verb != "take" or not choice.saved:
        return None
    table, card = choice.game.cards_in_bout, choice.saved[-1]
    if trumps := choice.trumps(table):
        return Text(
            "Take for the trumps: you get {cards} from the table, and keep {card}.",
            cards=trumps,
            card=card,
        )
    if choice.trumps(choice.view.hand) == [card]:
        return Text("{card} is your last trump, and taking keeps it.", card=card)
    if high := [each for each in table if each.rank >= _QUEEN]:
        values = {"cards": high, "card": card}
        return Text("Taking brings you high cards, {cards}, and you keep {card}.", **values)
    if choice.trumps([card]):
        return Text("Keep the trump: taking saves {card} for a later bout.", card=card)
    return None


# The first that finds a difference gives the reason, so the most telling come first.
_Look = Callable[[_Choice], Text | None]
_ATTACKING: Sequence[_Look] = (
    _lets_them_out,
    _cant_be_beaten,
    _wastes_a_trump,
    _is_transferred,
    _is_easily_beaten,
    _sheds_more,
    _draws_a_trump,
    _throws_in,
    _counts_the_cards,
    _leads_a_pair,
    _sheds_low_cards,
    _keeps_a_high_card,
)
_DEFENDING: Sequence[_Look] = (
    _strands_an_attack,
    _trumps_needlessly,
    _is_transferred,
    _feeds_a_thrower,
    _opens_no_rank,
    _beats_cheaply,
    _invites_less,
    _defends,
    _transfers,
    _takes,
    _counts_the_cards,
)
