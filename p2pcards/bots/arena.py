"""Bots against each other on the plain dealer."""

import random
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass

from p2pcards.bots import Bot, load
from p2pcards.bots.outside import BotFault, Outside, check
from p2pcards.bots.spec import BuiltIn, parse
from p2pcards.bots.tally import Standing, Tally
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.games.registry import find_game
from p2pcards.games.simulator import Simulator
from p2pcards.games.view import View
from p2pcards.text import Text
from p2pcards.workers import MOST_WORKERS, cores, start_pool

_MOST_QUOTED = 200
_MOST_LISTED = 12
LONGEST_GAME = 100_000
"""Moves. Another package's game may let bots go round for ever."""


@dataclass(frozen=True)
class Arena:
    """Each deal is played once for every seat, the bots moving round, so that luck cancels."""

    game: str
    options: Mapping[str, object]
    bots: tuple[str, ...]
    """One for each seat."""
    deals: int
    seed: int

    @classmethod
    def set_up(
        cls,
        game: str,
        bots: Sequence[str],
        *,
        seats: int | None = None,
        options: Mapping[str, object] | None = None,
        games: int,
        seed: int,
    ) -> "Arena":
        """The last bot fills any seats left over, and `games` is rounded up to whole deals."""
        rules = find_game(game)
        if seats is None:
            seats = max(len(bots), rules.seat_counts[0])
        settled = rules(seats, options).options
        if not 0 < len(bots) <= seats:
            raise BadInput("Name from one to {n} bots, or ask for more seats.", n=seats)
        for bot in dict.fromkeys(bots):
            check(bot)
        lineup = (*bots, *[bots[-1]] * (seats - len(bots)))
        return cls(rules.name, settled, lineup, -(-games // seats), seed)

    @property
    def games(self) -> int:
        return self.deals * len(self.bots)

    def run(
        self, jobs: int | None = None, played: Callable[[int], object] = lambda games: None
    ) -> list[Standing]:
        """The result does not depend on `jobs`. `played` hears of each few games."""
        deals = []
        for tallies in self._play_deals(min(jobs or cores(), self.deals, MOST_WORKERS)):
            deals.append(tallies)
            played(len(self.bots))
        return [Standing.of(bot, [d[place] for d in deals]) for place, bot in enumerate(self.bots)]

    def _play_deals(self, jobs: int) -> Iterator[list[Tally]]:
        if jobs == 1:
            yield from map(self._play_deal, range(self.deals))
            return
        with start_pool(jobs) as pool:
            try:
                yield from pool.map(self._play_deal, range(self.deals))
            except BrokenExecutor:
                raise P2PCardsError(
                    "One of the arena's processes died.", in_terminal="Try --jobs 1."
                ) from None
            finally:
                pool.shutdown(cancel_futures=True)

    def _play_deal(self, number: int) -> list[Tally]:
        seats = len(self.bots)
        rng = random.Random(f"{self.seed}/{number}")
        shuffles = rng.getrandbits(64)
        deal = Text(
            "deal {n} (seed {seed}; a Simulator deals it with seed={shuffles})",
            n=number + 1,
            seed=self.seed,
            shuffles=shuffles,
        )
        tallies = [Tally() for _ in self.bots]
        for turn in range(seats):
            places = [(seat + turn) % seats for seat in range(seats)]
            with ExitStack() as stack:
                bots = [_seat(self.bots[place], rng.getrandbits(64), stack) for place in places]
                simulator = Simulator(self.game, seats, self.options, seed=shuffles)
                _play(simulator, bots, [tallies[place] for place in places], deal)
        return tallies


def _seat(spec: str, seed: int, stack: ExitStack) -> Bot:
    if isinstance(parse(spec), BuiltIn):
        return load(spec, seed)
    return stack.enter_context(closing(Outside(spec, seed)))


def _play(simulator: Simulator, bots: Sequence[Bot], tallies: Sequence[Tally], deal: Text) -> None:
    for _ in range(LONGEST_GAME):
        if (seat := simulator.due) is None:
            break
        view, start = simulator.view(seat), time.perf_counter()
        try:
            move = bots[seat].choose(view)
        except BotFault as fault:
            # A stand-in's moves would spoil the figures.
            raise _explained(fault, view, deal) from None
        tallies[seat].seconds += time.perf_counter() - start
        tallies[seat].moves += 1
        simulator.play(move)
    if (losers := simulator.losers) is None:
        raise P2PCardsError("A game had not ended after {n} moves. Try other bots.", n=LONGEST_GAME)
    for seat, tally in enumerate(tallies):
        tally.draws += not losers
        tally.losses += seat in losers
        tally.wins += bool(losers) and seat not in losers


def _explained(fault: BotFault, view: View, deal: Text) -> P2PCardsError:
    """No card is a secret here, so it says all that the bot's author needs."""
    if fault.refusal is None:
        why = Text("Mend it, and try again.")
    else:
        answer = ascii(fault.answer)[:_MOST_QUOTED]
        why = Text("{why} It answered {answer}.", why=fault.refusal.text, answer=answer)
    legal = ", ".join(map(str, view.legal[:_MOST_LISTED]))
    if len(view.legal) > _MOST_LISTED:
        legal += ", …"
    error = P2PCardsError(
        "{fault} {why}\nThat was move {n} of {deal}, in seat {k}.\nIts hand: {hand}\n"
        "Legal: {legal}",
        fault=fault.text,
        why=why,
        n=len(view.moves) + 1,
        deal=deal,
        k=view.seat,
        hand=" ".join(view.hand),
        legal=legal,
    )
    if fault.traceback:
        error.add_note(fault.traceback)
    return error
