"""This module reads a finished match back as one seat saw it: its `View` before each of its moves.

It takes that seat's deck key and no other. So it works where no hands were opened, and nothing
that it gives can depend on a card that the seat had not seen.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from p2pcards.audit.forks import sift
from p2pcards.audit.history import own_seat
from p2pcards.audit.verdict import Findings, conclude, failed
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.games import engine
from p2pcards.games.contract import Game
from p2pcards.games.moves import RESIGN, Move
from p2pcards.games.view import View
from p2pcards.match import steps
from p2pcards.match.hands import HiddenHand
from p2pcards.match.messages import Message, authenticate
from p2pcards.match.referee import Referee
from p2pcards.store.home import Home
from p2pcards.store.transcript import Transcript

MOST_TURNS = 1000
"""Each view holds all the moves before it, so memory grows with the square of their number."""


class Turn(NamedTuple):
    """A `Turn` is a move that a seat made, with all that it knew just before."""

    view: View
    move: Move


def require_room_after(turns: int) -> None:
    if turns >= MOST_TURNS:
        raise P2PCardsError(
            "That seat made over {n} moves, which is too many to review.", n=MOST_TURNS
        )


class _Sealed(NamedTuple):
    """`_Sealed` is a position with the seat's cards still encrypted: opened keys come last."""

    game: Game
    hand: HiddenHand
    piles: Mapping[int, HiddenHand]
    deal: int


class TurnReader:
    """A `TurnReader` audits a match, and collects one seat's `turns` on the way."""

    findings: Findings
    referee: Referee
    """This and `findings` are there once the match is read."""

    def __init__(self, transcript: Transcript, seat: int, key: SecretKey | None = None) -> None:
        """With no deck `key`, the seat must have opened its own in the transcript."""
        self.charter, self.seat = transcript.charter, seat
        self.turns: list[Turn] = []
        """A resignation is not among these."""
        self._transcript, self._key = transcript, key
        self._positions: list[_Sealed] = []

    @classmethod
    def of_own_seat(cls, home: Home, transcript: Transcript) -> Self:
        """Make the reader of the seat that this home's player had."""
        charter = transcript.charter
        seat = own_seat(home, charter)
        if seat is None:
            raise BadInput("You had no seat in that match.")
        keys = home.deck_keys(charter.id) if home.match(charter.id) else {}
        return cls(transcript, seat, keys.get(seat))

    @property
    def lost_by_play(self) -> Sequence[int] | None:
        """These seats lost, if the match was played out. To resign says nothing of the cards."""
        found = self.findings
        was_resigned = found.conceded or any(move == str(RESIGN) for _, move in found.moves[-1:])
        return None if was_resigned else found.losers

    def read(self) -> Self:
        for _ in self.steps():
            pass
        return self

    def steps(self) -> Iterator[float]:
        """Read the match a message at a time, and yield how much is done, from 0 to 1.

        Raise `P2PCardsError` if it is damaged, if the seat could still play in it, or if we lack
        the seat's key.
        """
        try:
            yield from self._audit()
        except Exception as error:
            self.findings = failed(error, self.charter)
        if self.findings.verdict == "damaged":
            raise P2PCardsError(self.findings.reason)
        self._require_an_ending()
        moves = engine.moves(self.referee.game)
        for position in self._positions:
            number = len(engine.moves(position.game))
            if number < len(moves) and moves[number][1] != RESIGN:
                self.turns.append(self._opened(position, moves[number][1]))
                yield 1
        self._positions.clear()

    def _audit(self) -> Iterator[float]:
        charter, match = self.charter, self.charter.id
        charter.new_game()
        messages = []
        for signed in dict.fromkeys(self._transcript.messages):
            messages.append(Message(authenticate(signed, charter, match), signed))
            yield 0
        sifted = sift(charter, messages)
        referee = self.referee = Referee(charter, sifted.accepted)
        for done, message in enumerate(sifted.messages, start=1):
            before = referee.current
            referee.consider(message)
            if referee.current is not before and isinstance(referee.current, steps.Turn):
                self._note_position()
            yield done / len(sifted.messages)
        referee.end_of_file()
        self.findings = conclude(referee, messages, sifted)

    def _note_position(self) -> None:
        game, dealer, seat = self.referee.game, self.referee.dealer, self.seat
        if game.turn != seat:
            return
        require_room_after(len(self._positions))
        piles, deal = dealer.piles_seen_by(seat), len(dealer.deals) - 1
        self._positions.append(_Sealed(engine.snapshot(game), dealer.hands[seat], piles, deal))

    def _require_an_ending(self) -> None:
        """Refuse even a match that was given up, since nothing signed says that it can't go on."""
        found = self.findings
        has_ended = found.losers is not None or found.forfeit or found.void or found.evidence
        if not (has_ended or self.seat in found.sealers):
            raise BadInput(
                "That match is unfinished, and only a finished one can be reviewed.",
                in_terminal="If it is yours, take it up with: {p2pcards} resume",
            )

    def _deck_key(self) -> SecretKey:
        for key in (self._key, self.referee.openings.get(self.seat)):
            if key and key.public == self.referee.dealer.keys[self.seat]:
                return key
        raise BadInput(
            "The hands of {name} were not opened, so only the device that held them can review "
            "that seat.",
            name=self.charter.names[self.seat],
        )

    def _opened(self, position: _Sealed, logged: Move) -> Turn:
        game, key = position.game, self._deck_key()
        piles = {number: pile.read(key) for number, pile in position.piles.items()}
        view = View(game, self.seat, position.hand.read(key), piles)
        if not (form := engine.hiding_form(game, logged)):
            return Turn(view, logged)
        # The log only counts the cards that a move sets aside. They are the deal's next pile.
        aside = self.referee.dealer.deals[position.deal].piles[len(view.piles)].read(key)
        return Turn(view, form.joined(logged, aside))
