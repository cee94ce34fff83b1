"""This module turns a match into a replay, with one frame for each deal and each move.

It is made from the transcript alone, so it shows no card that the players didn't open.
"""

import copy
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from p2pcards.audit.forks import Sifted, sift
from p2pcards.audit.verdict import authenticated
from p2pcards.cards import Card, ordered
from p2pcards.errors import P2PCardsError
from p2pcards.games import engine
from p2pcards.games.boards import Frame, Held
from p2pcards.games.contract import Event, Game
from p2pcards.games.tricks import tricks_on
from p2pcards.match.hands import HiddenHand
from p2pcards.match.outcome import outcome_of
from p2pcards.match.referee import Referee
from p2pcards.match.steps import Coin, Shares, Step, Turn
from p2pcards.store.transcript import Transcript
from p2pcards.text import Text
from p2pcards.text.safety import made_plain


class ReplayedDeal(NamedTuple):
    """A `ReplayedDeal` has a deal's state before the first move, and the cards that it gave."""

    dealer: int
    first_frame: int
    worths: Mapping[Card, int]
    """This has the worth of every card that could still be dealt face down."""
    trump: str | None
    opening: Mapping[int, Sequence[Card]]
    """These were dealt face down before the first move, to each seat whose key was opened."""
    received: Mapping[int, Sequence[Card]]
    """These are the opening cards and all later draws.

    A restock changes the odds, so it ends the count.
    """


class Replay(NamedTuple):
    """A `Replay` is a whole match as frames, with the hands that its players opened."""

    frames: Sequence[Frame]
    deals: Sequence[ReplayedDeal]
    unopened: Sequence[int]
    """These seats' hidden cards stay hidden."""


def replay(transcript: Transcript) -> Replay:
    """Replay a transcript. Raise `P2PCardsError` for one that an audit would call damaged."""
    try:
        camera = _Camera(Referee(transcript.charter))
        camera.watch(sift(transcript.charter, authenticated(transcript)))
        return camera.develop()
    except P2PCardsError:
        raise
    except Exception as error:  # A bad signature, or a fault in a plug-in's rules.
        cause = made_plain(repr(error))
        raise P2PCardsError("The match can't be replayed: {cause}.", cause=cause) from error


class _Shot(NamedTuple):
    """A `_Shot` is a frame with only the public cards.

    The keys to the others come last in a transcript.
    """

    frame: Frame
    hidden: Sequence[HiddenHand]
    worths: Mapping[Card, int]
    piles: Sequence[HiddenHand]
    """These are all the piles of its deal so far, by number."""


@dataclass
class _Dealing:
    """A `_Dealing` collects the draws and turned-up cards of one deal while it is replayed."""

    turned_up: set[Card] = field(default_factory=set)
    draws: list[tuple[int, HiddenHand]] = field(default_factory=list)
    start: ReplayedDeal | None = None
    opening_draws: int = 0
    was_restocked: bool = False


class _Camera:
    """A `_Camera` takes frames as a referee reads a match, and adds opened hands at the end."""

    def __init__(self, referee: Referee) -> None:
        self._referee, self._game = referee, referee.game
        self._shots: list[_Shot] = []
        self._dealings: list[_Dealing] = []
        self._events = self._moves = 0

    def watch(self, sifted: Sifted) -> None:
        referee = self._referee
        for message in sifted.messages:
            step, unseen = referee.current, self._game.unseen
            referee.consider(message)
            if step is not None and step is not referee.current:
                self._after(step, unseen)
        referee.end_of_file()
        if self._dealings and self._events < len(self._game.history):
            self._shoot()  # The file ends between a move and the draws that it led to.
        culprits = {*referee.evidence, *(each.seat for each in sifted.evidence)}
        if self._shots and (conceded := outcome_of(referee, culprits, sifted.seals).conceded):
            last = self._shots[-1]
            frame = last.frame._replace(events=list(map(engine.concession, conceded)), due=None)
            self._shots.append(last._replace(frame=frame))

    def develop(self) -> Replay:
        unopened = [seat for seat in range(self._game.seats) if seat not in self._referee.openings]
        deals = [
            dealing.start._replace(
                opening=self._read(dealing.draws[: dealing.opening_draws]),
                received=self._read(dealing.draws),
            )
            for dealing in self._dealings
            if dealing.start
        ]
        return Replay(list(map(self._with_hands_opened, self._shots)), deals, unopened)

    def _after(self, step: Step, unseen_before: frozenset[Card]) -> None:
        referee = self._referee
        if len(referee.dealer.deals) > len(self._dealings):
            self._dealings.append(_Dealing())
        if not self._dealings:
            return
        dealing = self._dealings[-1]
        self._moves += isinstance(step, Turn)
        dealing.was_restocked |= bool(referee.dealer.deals[-1].restocks)
        if isinstance(step, Shares) and not dealing.was_restocked:
            dealing.turned_up |= unseen_before - self._game.unseen
            for seat, count in Counter(step.owners).items():
                if seat is not None:
                    hand = referee.dealer.hands[seat]
                    dealing.draws.append((seat, HiddenHand(hand.key, hand.cards[-count:])))
        # A coin starts the next deal, which will sweep the table.
        if isinstance(referee.current, Turn | Coin | None):
            self._shoot()
            if dealing.start is None:
                self._mark_start(dealing)

    def _mark_start(self, dealing: _Dealing) -> None:
        frame, _, worths, _ = self._shots[-1]
        face_down = {card: worth for card, worth in worths.items() if card not in dealing.turned_up}
        trump = frame.table.get("trump")
        trump = trump if any(card.suit == trump for card in worths) else None
        dealing.start = ReplayedDeal(
            self._game.dealer, len(self._shots) - 1, face_down, trump, {}, {}
        )
        dealing.opening_draws = len(dealing.draws)

    def _shoot(self) -> None:
        """Every move is an event, so a frame that has none is a deal that the game didn't tell."""
        game = self._game
        frame = Frame(
            len(self._dealings) - 1,
            self._moves,
            game.history[self._events :] or [Event(Text("{seat} deals.", seat=game.dealer))],
            [Held(tuple(hand.known), hand.hidden) for hand in game.hands],
            copy.deepcopy(game.table()),
            copy.copy(game.scores),
            engine.due(game),
            engine.teams(game),
            Game.piles(game),
            tricks_on(game.table(), engine.moves(game)),
        )
        worths = {card: game.worth(card) for card in game.deck}
        dealer = self._referee.dealer
        self._shots.append(_Shot(frame, list(dealer.hands), worths, dealer.deals[-1].piles))
        self._events = len(game.history)

    def _with_hands_opened(self, shot: _Shot) -> Frame:
        opened = self._read(enumerate(shot.hidden))
        hands = []
        for seat, (public, hidden) in enumerate(shot.frame.hands):
            own = opened.get(seat, [])
            cards = sorted(
                [*public, *own], key=lambda card: (shot.worths.get(card, 0), card.number)
            )
            hands.append(Held(tuple(cards), hidden - len(own)))
        piles = []
        for pile in shot.frame.piles:
            opened = self._read([(pile.owner, shot.piles[pile.number])])
            piles.append(pile._replace(cards=ordered(opened.get(pile.owner, ())) or None))
        return shot.frame._replace(hands=hands, piles=piles)

    def _read(self, hands: Iterable[tuple[int, HiddenHand]]) -> dict[int, list[Card]]:
        keys = self._referee.openings
        cards: dict[int, list[Card]] = {seat: [] for seat in keys}
        for seat, hand in hands:
            if seat in keys:
                cards[seat] += hand.read(keys[seat])
        return cards
