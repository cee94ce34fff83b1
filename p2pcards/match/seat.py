"""A referee plus one seat's secrets: the maker of that seat's messages."""

from random import Random

from p2pcards.crypto.elgamal import SecretKey
from p2pcards.crypto.signing import Identity
from p2pcards.errors import IllegalMove, P2PCardsError
from p2pcards.games.moves import Move
from p2pcards.games.view import View
from p2pcards.match.messages import MAX_STEPS, Entry, Opening, Seal, Signed, Statement, sign
from p2pcards.match.referee import Referee
from p2pcards.match.steps import AutomaticStep, Step, Turn


class Seat:
    """Each message is verified by the referee, like anybody's, before it is returned.

    The caller must store it before sending it. Proofs are randomised, so a seat that forgot a
    message and made it again would have signed twice.
    """

    def __init__(
        self, referee: Referee, number: int, identity: Identity, key: SecretKey, rng: Random
    ) -> None:
        self.referee = referee
        self.number = number
        self._identity = identity
        self._key = key
        self._rng = rng

    @property
    def must_move(self) -> bool:
        return self._is_awaited and isinstance(self.referee.current, Turn)

    def view(self) -> View:
        hands = self.referee.dealer.hands
        hidden = hands[self.number].read(self._key) if hands else []
        return View(self.referee.game, self.number, hidden)

    def act_automatically(self) -> Signed | None:
        """The next message that takes no decision, if this seat owes one."""
        referee, step = self.referee, self.referee.current
        if self._is_awaited and isinstance(step, AutomaticStep):
            context = referee.context(self.number)
            return self._enter(step, step.perform(context, self.number, self._key, self._rng))
        if self._is_awaited and step is None:
            return self._seal()
        may_open = referee.sealed and referee.game.options["reveal"] == "after"
        if may_open and not referee.evidence and self.number not in referee.openings:
            return self._issue(Opening(referee.match, self.number, self._key.scalar.to_bytes(32)))
        return None

    def play(self, move: Move | str) -> Signed:
        """Raises `IllegalMove`, having signed nothing, if the rules refuse the move."""
        step = self.referee.current
        if not (self._is_awaited and isinstance(step, Turn)):
            raise IllegalMove("It is not your turn.")
        context = self.referee.context(self.number)
        move = self.view().checked(move)
        return self._enter(step, step.play(context, self._key, move, self._rng))

    def leave(self) -> Signed | None:
        """Seal the head reached so far, if this seat is out, so that nobody waits for it."""
        referee = self.referee
        may_seal = self.number in referee.game.out and self.number not in referee.seals
        # The draw that follows a seat's last card still needs that seat's shares.
        owes_entry = self._is_awaited and referee.current is not None
        return self._seal() if may_seal and not owes_entry and not referee.evidence else None

    def sign(self, statement: Statement) -> Signed:
        return sign(self._identity, statement)

    @property
    def _is_awaited(self) -> bool:
        return self.number in self.referee.awaited and not self.referee.evidence

    def _enter(self, step: Step, body: bytes) -> Signed:
        referee = self.referee
        if referee.step == MAX_STEPS:
            raise P2PCardsError("The match has reached the limit of {n} steps.", n=MAX_STEPS)
        place = referee.match, self.number, referee.step, referee.head
        return self._issue(Entry(*place, step.kind, body))

    def _seal(self) -> Signed:
        referee = self.referee
        return self._issue(
            Seal(referee.match, self.number, referee.step, referee.head, referee.result)
        )

    def _issue(self, statement: Statement) -> Signed:
        signed = self.sign(statement)
        self.referee.check_own(signed)
        return signed
