"""This module gives out the chairs for the next match. It knows people only by their keys."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from random import Random

from p2pcards.table.lobby.seating import turned_to


@dataclass
class LineUp:
    """A `LineUp` says who has each chair, and who waits for one.

    It is turned so that the host, if it has a chair, has the first.
    """

    host: bytes
    chairs: list[bytes | None]
    bench: list[bytes] = field(default_factory=list)
    """These people wait for a chair, in their turn."""
    giving_way: Sequence[bytes] = ()
    """The last match's losers give way to those who wait."""
    lots: int = 0

    @property
    def seated(self) -> list[bytes]:
        return [key for key in self.chairs if key]

    def refit(
        self, present: Sequence[bytes], bots: Collection[bytes], size: int, has_teams: bool
    ) -> None:
        """Fit those present to `size` chairs.

        Only with teams can a free one lie between taken ones.
        """
        self.chairs = [key if key in present else None for key in self.chairs]
        waiting = dict.fromkeys([*self.bench, *present])
        self.bench = [key for key in waiting if key in present and key not in self.chairs]
        self._resize(size, bots)
        self.bench.sort(key=lambda key: key in bots)
        for chair, key in enumerate(self.chairs):
            if key is None and self.bench:
                self.chairs[chair] = self.bench.pop(0)
        self._take_turns(bots)
        if not has_teams:
            self.chairs = [*self.seated, *[None] * (size - len(self.seated))]
        self._turn_to_host()

    def swap(self, one: int, other: int) -> None:
        self.chairs[one], self.chairs[other] = self.chairs[other], self.chairs[one]
        self.lots = 0
        self._turn_to_host()

    def draw_lots(self, rng: Random) -> None:
        rng.shuffle(self.chairs)
        self.lots += 1
        self._turn_to_host()

    def _resize(self, size: int, bots: Collection[bytes]) -> None:
        def first_to_go(chair: int) -> tuple[bool, bool, bool, int]:
            key = self.chairs[chair]
            return key is None, key in bots, key in self.giving_way, chair

        while len(self.chairs) > size:
            if key := self.chairs.pop(max(range(len(self.chairs)), key=first_to_go)):
                self.bench.append(key)
        self.chairs += [None] * (size - len(self.chairs))

    def _take_turns(self, bots: Collection[bytes]) -> None:
        """A person who waits takes a bot's chair, or else a loser's."""
        for key in [*(key for key in reversed(self.seated) if key in bots), *self.giving_way]:
            waiting = [each for each in self.bench if each not in bots]
            if key not in bots:
                waiting = [each for each in waiting if each not in self.giving_way]
            if waiting and key in self.chairs:
                self.chairs[self.chairs.index(key)] = waiting[0]
                self.bench.remove(waiting[0])
                self.bench.append(key)

    def _turn_to_host(self) -> None:
        if self.host in self.chairs:
            self.chairs = turned_to(self.host, self.chairs)
