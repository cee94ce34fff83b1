"""How the simulator and the referee run a game. Private: a game's author calls none of this.

A game is always in one of three states. It has a `request` for the dealer, which gets an `answer`;
or a seat is `due`, whose move is put to `examine` and then to `play`; or it is over.

These are functions, not methods, so that no name in a subclass of `Game` can displace one.
"""

import copy
from collections.abc import Collection
from typing import TypeVar

from p2pcards.cards import Card
from p2pcards.errors import IllegalMove
from p2pcards.games.claims import Hand, Needs, check_in_the_clear, left_to_prove
from p2pcards.games.contract import Event, Game
from p2pcards.games.moves import RESIGN, Move, fits
from p2pcards.games.requests import NewDeal, Request, Seek, TurnUp
from p2pcards.text import Text

AnyGame = TypeVar("AnyGame", bound=Game)


def request(game: Game) -> Request | None:
    """What the game is waiting for the dealer to do."""
    if game._requests and game.losers is None:
        return game._requests[0]
    return None


def due(game: Game) -> int | None:
    """The seat to move. None while the dealer is at work, and after the end."""
    if game._requests or game.losers is not None:
        return None
    return game.turn


def answer(game: Game, seat: int | None = None, card: Card | None = None) -> None:
    """The dealer has carried out the request. Each kind of request says what its answer is."""
    match game._requests.pop(0):
        case NewDeal(cards, dealer):
            assert seat is not None
            game.dealer = seat if dealer is None else dealer
            game.deck, game.unseen, game.stock = cards, frozenset(cards), len(cards)
            game.hands = [Hand()] * game.seats
            game.deal()
        case TurnUp():
            assert card is not None
            game.unseen -= {card}
            game.turned_up(card)
        case Seek(sought, otherwise):
            if seat is None:
                game.find_lowest(otherwise)
            else:
                _make_known(game, seat, [sought])
                game.found(seat, sought)


def read(game: Game, move: Move | str) -> Move:
    """A move or its notation, with whatever may be left unsaid filled in."""
    return game.complete(Move.parse(str(move)))


def examine(game: Game, move: Move) -> Needs:
    """Apply every public rule, and return what the hidden cards must still bear out."""
    if due(game) is None:
        raise IllegalMove("No move is due now.")
    if move == RESIGN:
        return Needs()
    forms = [form for form in game.forms if form.split()[0] == move.verb]
    if not forms:
        raise IllegalMove(
            "This game has no move {word}. Its moves are: {choices}.",
            word=move.verb[:40],
            choices=", ".join(form.split()[0] for form in game.forms),
        )
    if not any(fits(move, form) for form in forms):
        raise IllegalMove("Write that move as: {form}.", form=Text(forms[0]))
    if len({*move.cards, *move.others}) < len(move.cards) + len(move.others):
        raise IllegalMove("That names the same card twice.")
    return left_to_prove(game.check(move), game.hands[game.turn], game.unseen)


def refusal(game: Game, move: Move, hidden: Collection[Card]) -> IllegalMove | None:
    """Why the mover, holding these hidden cards, can't make this move."""
    try:
        check_in_the_clear(examine(game, move), hidden)
    except IllegalMove as reason:
        return reason
    return None


def play(game: Game, move: Move) -> None:
    """Make a move whose needs were met."""
    seat = game.turn
    if move == RESIGN:
        game.history.append(Event(Text("{seat} resigns.", seat=seat), seat, move))
        game.losers = [seat]
        return
    game.history.append(Event(game.describe(move), seat, move))
    shown = frozenset(game.check(move).shows)
    _make_known(game, seat, shown - game.hands[seat].known)
    game.hands[seat] = Hand(game.hands[seat].known - shown, game.hands[seat].hidden)
    game.apply(move)


def snapshot(game: AnyGame) -> AnyGame:
    """A copy that later moves leave alone. It goes one level deep, as `Game` allows."""
    twin = copy.copy(game)
    for name, value in vars(game).items():
        if isinstance(value, list | dict | set):
            setattr(twin, name, value.copy())
    return twin


def _make_known(game: Game, seat: int, cards: Collection[Card]) -> None:
    hand = game.hands[seat]
    game.hands[seat] = Hand(hand.known.union(cards), hand.hidden - len(cards))
    game.unseen = game.unseen.difference(cards)
