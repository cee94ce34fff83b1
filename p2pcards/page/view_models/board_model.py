"""This module builds all of a match's view model that comes from the player's `View`.

Real matches and practice both start from it, so one board draws them.
"""

from collections.abc import Sequence
from typing import Any

from p2pcards.cards import Card, ordered
from p2pcards.errors import IllegalMove
from p2pcards.games import engine
from p2pcards.games.boards import own_piles
from p2pcards.games.contract import Event
from p2pcards.games.extras import report_broken
from p2pcards.games.moves import Move
from p2pcards.games.parts import page_details
from p2pcards.games.tricks import tricks_on
from p2pcards.games.view import View
from p2pcards.page.view_models import shapes
from p2pcards.translator import Translator


def board(
    view: View, is_asked: bool, events: Sequence[Event], terms: shapes.Terms, tr: Translator
) -> shapes.Match:
    """Describe a view. What only a table can give, such as proofs and a chat, is left blank."""
    hand, on_the_table = tr.hand(view), _table(view)
    legal = view.legal if is_asked else []
    playable = {card for move in legal for card in (*move.cards, *move.others)}
    return shapes.Match(
        terms=terms,
        options=dict(view.options),
        seat=view.seat,
        seats=[_seat(view, seat, tr) for seat in range(view.seats)],
        teams=[list(team) for team in view.teams],
        table=on_the_table,
        tricks=tricks_on(on_the_table, view.moves),
        piles=[shapes.Pile(**pile._asdict()) for pile in view.piles],
        own_piles=[
            shapes.OwnPile(label=tr(label), cards=cards) for label, cards in own_piles(view)
        ],
        sets_aside=bool(legal) and all(engine.hiding_form(view._state, move) for move in legal),
        hand=hand,
        worth={card: view.worth(card) for card in hand},
        ranks={rank: tr.rank(Card(rank + "S")) for rank in "JQKA"},
        legal=[described(move, tr) for move in legal],
        refusals={c: _why_not(c, view, tr) for c in hand if legal and c not in playable},
        log=[_event(event, tr) for event in events],
        details=_details(view, tr),
        id="",
        head="",
        step=0,
        stage=None,
        awaited=[],
        choices=shapes.Choices(ahead=[], waiting=[], room=0, round=0, question=0, kept=None),
        hints=False,
        may_resign=False,
        partners_lose=None,
        counts=False,
        wait_reason=None,
        left_behind="nothing",
        going_on=None,
        code=None,
        checked={},
        verdict="unfinished",
        ending=None,
        chat=[],
    )


def described(move: Move, tr: Translator) -> shapes.Move:
    return shapes.Move(
        notation=str(move),
        words=tr.move(move),
        verb=move.verb,
        cards=move.cards,
        link=move.link,
        suit=move.suit,
        others=move.others,
        amount=move.amount,
    )


def _table(view: View) -> dict[str, Any]:
    try:
        return view.table
    except AttributeError:
        if view.due is not None:
            raise
        return {}  # A plug-in may lay its table only once the cards are dealt.


def _seat(view: View, seat: int, tr: Translator) -> shapes.Seat:
    return shapes.Seat(
        name=tr.names[seat],
        known=list(ordered(view.hands[seat].known)),
        hidden=view.hands[seat].hidden,
        score=view.scores[seat] if view.scores else None,
        presence="here",
        losses=0,
        wants_rematch=False,
    )


def _why_not(card: Card, view: View, tr: Translator) -> str | None:
    try:
        view.checked(view.likely([card]))
    except IllegalMove as refusal:
        return tr(refusal.text)
    return None


def _event(event: Event, tr: Translator) -> shapes.LogLine:
    move = event.move
    made = shapes.LoggedMove(event.seat, move.verb, move.cards) if move else None
    return shapes.LogLine(text=tr(event.text), move=made)


def _details(view: View, tr: Translator) -> Any:
    try:
        return page_details(view._state, tr)
    except Exception as error:
        report_broken(view.rules, "details", error)
        return None
