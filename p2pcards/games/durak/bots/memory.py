"""This module keeps what any onlooker remembers of a game. None of it depends on a hidden card."""

from p2pcards.games.durak.bots.belief import Belief
from p2pcards.games.durak.bots.position import SHOW, Position, Rules
from p2pcards.games.view import View


class Memory:
    """A `Memory` notes which cards were seen, and which each seat seemed not to hold.

    It goes with one `Position`, whose moves must all be made through `play`.
    """

    def __init__(self, seats: int, seen: int) -> None:
        self.seen = seen
        """This has every card that has been face up. Those of them that are in a hand are known."""
        self.spurned = [0] * seats
        """This has, by seat, what a plain player would have used since it last drew, if held."""
        self.spurned_earlier = [0] * seats
        """This has the same, between its last two draws."""
        self.surprises = [0] * seats
        """This counts how often each seat has been seen not to play plainly."""

    def copy(self) -> "Memory":
        twin = Memory(0, self.seen)
        twin.spurned = self.spurned.copy()
        twin.spurned_earlier = self.spurned_earlier.copy()
        twin.surprises = self.surprises.copy()
        return twin

    def play(self, position: Position, move: int, against: int = 0) -> None:
        seat, left = position.turn, position.left
        if move < SHOW:
            against = against or position.unbeaten & -position.unbeaten
            spurned, laid = position.spurned(move, against), abs(move)
            held_back = position.hands[seat] & self.seen & spurned
            came_late = laid & ~self.seen & self.spurned[seat]
            if held_back or came_late:
                self.surprises[seat] += 1
            self.spurned[seat] |= spurned
            self.seen |= laid
        elif move == SHOW:
            self.seen |= position.ranks & position.showable
        else:
            self.seen |= position.swappable
        position.play(move, against)
        if position.left < left:
            self._note_draws(position.hands, sum(position.stock[position.left : left]))

    def _note_draws(self, hands: list[int], drawn: int) -> None:
        for seat, hand in enumerate(hands):
            if hand & drawn:
                self.spurned_earlier[seat] = self.spurned[seat]
                self.spurned[seat] = 0


class Recall(Belief):
    """A `Recall` is a `Belief` that keeps a `Memory` as it replays the game."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        turned_up = Rules(view.options, view.table["trump"]).deck.bit[
            view.table["first_trump_card"]
        ]
        self.memory = Memory(view.seats, turned_up)
        super().__init__(view)
        deck = self.position.rules.deck
        own_secrets = deck.bits(view.hand) & ~deck.bits(view.hands[view.seat].known)
        self.memory.seen = deck.whole & ~deck.bits(view.unseen) & ~own_secrets

    def _play(self, move: int, against: int) -> None:
        self.memory.play(self.position, move, against)
