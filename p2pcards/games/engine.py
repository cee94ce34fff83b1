"""This private module runs a game for the simulator and the referee. Authors call none of it.

A game is always in one of three states. It has a `request` for the dealer, which gets an `answer`;
or a seat is `due`, whose move is put to `examine` and then to `play`; or it is over.

A move that sets cards aside reaches the rules only as it stands in the log, with a count in place
of those cards. So they can't depend on what the other seats will never be told.

These are functions, not methods, so that no name in a subclass of `Game` can displace one.
"""

import copy
from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar

from p2pcards.cards import Card, ordered
from p2pcards.errors import IllegalMove
from p2pcards.games.claims import Hand, Lacks, Needs, NeedsAside, check_in_the_clear, left_to_prove
from p2pcards.games.clues import Proved, SetAside, Showed, TurnedUp
from p2pcards.games.contract import Event, Game, Teams, overdrawn
from p2pcards.games.forms import Form, by_verb, with_suit_in_full
from p2pcards.games.moves import RESIGN, Move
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

AnyGame = TypeVar("AnyGame", bound=Game)
_MUTABLE = (list, dict, set)


def request(game: Game) -> Request | None:
    """Return what the game is waiting for the dealer to do."""
    if game._requests and game.losers is None:
        return game._requests[0]
    return None


def due(game: Game) -> int | None:
    """Return the seat to move. It is None while the dealer is at work, and after the end."""
    if game._requests or game.losers is not None:
        return None
    return game.turn


def is_at_its_last_step(game: Game) -> bool:
    """Say whether the dealer will need nothing of anybody after the step that is under way."""
    return len(game._requests) <= 1 and not isinstance(request(game), Restock)


def require_stock(game: Game, count: int, stock: int) -> None:
    """Check a draw against the dealer's true stock, as the rules may have altered their count."""
    if count > stock:
        raise overdrawn(game, count, stock)


def piles_seen_by(game: Game, seat: int) -> list[int]:
    """List the numbers of the piles that the seat set aside, or that have reached its hand."""
    on_their_way = [each.pile.number for each in game._requests if isinstance(each, GivePile)]
    return [
        pile.number
        for pile in game._deal_piles
        if pile.owner == seat or (pile.receiver == seat and pile.number not in on_their_way)
    ]


def teams(game: Game) -> Teams:
    return game._formed_teams


def moves(game: Game) -> list[tuple[int, Move]]:
    return [(e.seat, e.move) for e in game.history if e.move and e.seat is not None]


def side(game: Game, seat: int) -> tuple[int, ...]:
    return Game.side(game, seat)  # An older plug-in may mean something else by that name.


def answer(game: Game, seat: int | None = None, cards: Sequence[Card] = ()) -> None:
    """The dealer has carried out the request. Each kind of request says what its answer is."""
    game._public_steps.append((seat, ordered(cards)))
    match game._requests.pop(0):
        case NewDeal(deck, dealer):
            assert seat is not None
            game.dealer = seat if dealer is None else dealer
            game.deck, game.unseen, game.stock = deck, frozenset(deck), len(deck)
            game.hands = [Hand()] * game.seats
            game._deal_clues, game._deal_piles = [], ()
            game.deal()
        case Draw() | GivePile() | Restock() as done:
            game._deal_clues.append(done)
        case TurnUp():
            [card] = cards
            game.unseen -= {card}
            game._deal_clues.append(TurnedUp((card,)))
            game.turned_up(card)
        case TurnUpPile(pile):
            shown = pile._replace(state="up", cards=ordered(cards))
            game.unseen = game.unseen.difference(cards)
            game._deal_clues.append(TurnedUp(ordered(cards), pile.number))
            piles = game._deal_piles
            game._deal_piles = (*piles[: pile.number], shown, *piles[pile.number + 1 :])
            game.pile_turned_up(shown)
        case Seek(sought, otherwise):
            if seat is None:
                lacks = Lacks((sought,), "")
                game._deal_clues += [Proved(each, lacks) for each in range(game.seats)]
                game.find_lowest(otherwise)
            else:
                _make_known(game, seat, [sought])
                game.found(seat, sought)
    _note_who_is_out(game)


def read(game: Game, move: Move | str) -> Move:
    """Read a move or its notation, with whatever may be left unsaid filled in."""
    move = with_suit_in_full(Move.parse(str(move)), game.forms)
    return move if hiding_form(game, move) else game.complete(move)


def candidates(game: Game, hand: Sequence[Card]) -> Iterator[Move]:
    return (with_suit_in_full(move, game.forms) for move in game.candidates(hand))


def forms_of(game: Game, verb: str) -> Sequence[Form]:
    return by_verb(tuple(game.forms)).get(verb, ())


def hiding_form(game: Game, move: Move) -> Form | None:
    """Return the move's form, if it sets cards aside."""
    forms = forms_of(game, move.verb)
    return forms[0] if forms and forms[0].hides else None


def split(game: Game, move: Move) -> tuple[Move, tuple[Card, ...]]:
    """Return a player's move as it will stand in the log, and the cards that it sets aside."""
    form = hiding_form(game, move)
    if form is None:
        return move, ()
    _require_form(move, [form], form)
    return form.split(move)


def examine(game: Game, move: Move) -> Needs:
    """Apply every public rule to a move of the log, and return what hidden cards must bear out."""
    if due(game) is None:
        raise IllegalMove("No move is due now.")
    if move == RESIGN:
        return Needs()
    forms = forms_of(game, move.verb)
    if not forms:
        raise IllegalMove(
            "This game has no move {word}. Its moves are: {choices}.",
            word=move.verb[:40],
            choices=", ".join(form.split()[0] for form in game.forms),
        )
    if not forms[0].hides:
        _require_form(move, forms, forms[0])
        return left_to_prove(game.check(move), game.hands[game.turn], game.unseen)
    _require_form(move, [forms[0].in_log], forms[0])
    if not move.amount:
        raise IllegalMove("Set at least one card aside.")
    if move.amount > len(game.hands[game.turn]):  # Before the rules see it.
        raise IllegalMove("You don't hold so many cards.")
    return left_to_prove(game.check(move), game.hands[game.turn], game.unseen, move.amount)


def refusal(game: Game, move: Move, hidden: Collection[Card]) -> IllegalMove | None:
    """Say why the mover, holding these hidden cards, can't make this move."""
    try:
        logged, aside = split(game, move)
        check_in_the_clear(examine(game, logged), hidden, aside)
    except IllegalMove as reason:
        return reason
    return None


def play(game: Game, move: Move) -> Sequence[Card]:
    """Make a move of the log whose needs were met, and return the cards that it showed."""
    seat = game.turn
    game._public_steps.append(move)
    if move == RESIGN:
        game.history.append(Event(concession(seat).text, seat, move))
        game.losers = list(side(game, seat))
        return ()
    game.history.append(Event(game.describe(move), seat, move))
    needs = game.check(move)
    aside = move.amount if move.amount and hiding_form(game, move) else 0
    proved = left_to_prove(needs, game.hands[seat], game.unseen, aside)
    _make_known(game, seat, proved.shows)
    game.hands[seat] = Hand(game.hands[seat].known.difference(needs.shows), game.hands[seat].hidden)
    if isinstance(proved, NeedsAside):
        _set_aside(game, seat, proved)
    game._deal_clues += [Proved(seat, claim) for claim in proved.claims]
    game.apply(move)
    _note_who_is_out(game)
    return needs.shows


def concession(seat: int) -> Event:
    """Tell of a resignation out of turn. It is a seal and no move, so no history has it."""
    return Event(Text("{seat} resigns.", seat=seat), seat)


def snapshot(game: AnyGame) -> AnyGame:
    """Make a copy that later moves leave alone. It goes one level deep, as `Game` allows."""
    twin = copy.copy(game)
    for name, value in vars(game).items():
        if isinstance(value, _MUTABLE):
            setattr(twin, name, value.copy())
    return twin


def _note_who_is_out(game: Game) -> None:
    for seat in game.out:
        game._went_out_at.setdefault(seat, len(game._public_steps))


def _require_form(move: Move, forms: Sequence[Form], advised: Form) -> None:
    if not any(form.fits(move) for form in forms):
        raise IllegalMove("Write that move as: {form}.", form=Text(str(advised)))
    if len({*move.cards, *move.others}) < len(move.cards) + len(move.others):
        raise IllegalMove("That names the same card twice.")


def _set_aside(game: Game, seat: int, needs: NeedsAside) -> None:
    # Unseen again, or a later claim would pass them over, and a revoke would go unnoticed.
    game.unseen = game.unseen.union(needs.rehidden)
    game.hands[seat] = Hand(hidden=len(game.hands[seat]) - needs.count)
    pile = Pile(len(game._deal_piles), seat, needs.count)
    game._deal_piles += (pile,)
    game._deal_clues.append(SetAside(pile, needs.rehidden))


def _make_known(game: Game, seat: int, cards: Collection[Card]) -> None:
    hand = game.hands[seat]
    game.hands[seat] = Hand(hand.known.union(cards), hand.hidden - len(cards))
    game.unseen = game.unseen.difference(cards)
    game._deal_clues += [Showed(seat, card) for card in cards]
