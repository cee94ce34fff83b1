"""This module works a review out in short steps, so that a screen can draw it as it grows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from p2pcards.audit.turns import Turn
from p2pcards.coach.reasons import reason_for
from p2pcards.coach.review import Decision, Shares, costliest, had_a_choice, judging, shares
from p2pcards.errors import P2PCardsError
from p2pcards.games.view import View
from p2pcards.text import Text

_READING = 0.1
"""Reading the match back is about this much of the work."""


class Reader(Protocol):
    """A `Reader` gives one seat's turns, as `TurnReader` does, once its `steps` are done."""

    seat: int
    turns: list[Turn]

    @property
    def lost_by_play(self) -> Sequence[int] | None: ...

    def steps(self) -> Iterator[float]: ...


class Reviewed(NamedTuple):
    """`Reviewed` is one choice: what the seat saw, what its move cost, and why."""

    view: View
    decision: Decision
    reason: Text | None


class Reviewer:
    """A `Reviewer` judges each choice that one seat had in a finished match."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.reviewed: list[Reviewed] = []
        self.choices: int | None = None
        """The seat had so many choices. That is known once the match is read."""
        self.progress = 0.0
        self.is_done = False
        self._steps = self._work()
        self._failure: P2PCardsError | None = None

    def advance(self) -> None:
        """Do one short step. Raise `P2PCardsError` if the match can't be reviewed."""
        if self._failure is None and not self.is_done:
            try:
                self.progress = next(self._steps)
            except StopIteration:
                self.is_done, self.progress = True, 1.0
            except P2PCardsError as error:
                self._failure = error
            except Exception as error:  # Only its type: its words might name a hidden card.
                self._failure = P2PCardsError(
                    "The review stopped on a fault in the program or the game ({cause}).",
                    cause=type(error).__name__,
                )
        if self._failure:
            raise self._failure

    @property
    def mistakes(self) -> list[int]:
        """These are the places in `reviewed` of the costliest moves, the worst first."""
        decisions = [each.decision for each in self.reviewed]
        return list(map(decisions.index, costliest(decisions)))

    @property
    def result(self) -> int | None:
        """The result is 0 for a loss and otherwise 1, if the match was played to its end."""
        losers = self.reader.lost_by_play
        return None if losers is None else int(self.reader.seat not in losers)

    @property
    def shares(self) -> Shares | None:
        if not (self.is_done and self.reviewed):
            return None
        decisions = [each.decision for each in self.reviewed]
        return shares(decisions, self.reviewed[0].view, self.reader.lost_by_play)

    def _work(self) -> Iterator[float]:
        for done in self.reader.steps():
            yield _READING * done
        choices = []
        for turn in self.reader.turns:
            if had_a_choice(turn.view):
                choices.append(turn)
            yield _READING
        self.choices = len(choices)
        for view, move in choices:
            for decision in judging(view, move):
                if decision:
                    reason = reason_for(view, decision.best, decision.move)
                    self.reviewed.append(Reviewed(view, decision, reason))
                yield _READING + (1 - _READING) * len(self.reviewed) / len(choices)
