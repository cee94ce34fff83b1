"""This module plays bots against each other on the plain dealer."""

import functools
import multiprocessing
import random
import threading
import time
from collections import deque
from collections.abc import Generator, Iterable, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack, closing
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from pathlib import Path

from p2pcards.bots import Bot, load
from p2pcards.bots.bench import Bench
from p2pcards.bots.outside import BotFault, Outside
from p2pcards.bots.spec import BuiltIn, label, parse
from p2pcards.bots.tally import ArenaRow, DealTally
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.games import engine
from p2pcards.games.contract import Teams
from p2pcards.games.registry import fewest_seats, find_game
from p2pcards.games.saved import SUFFIX, Recorder
from p2pcards.games.simulator import Simulator
from p2pcards.games.view import View
from p2pcards.text import Text
from p2pcards.workers import MOST_WORKERS, cores, start_pool

_MOST_QUOTED = 200
_MOST_LISTED = 12
_QUEUED_PER_JOB = 32
_STOPPING_SECONDS = 2
LONGEST_GAME = 100_000
"""This limits a match's moves, since another package's game may let bots go round for ever."""


@dataclass(frozen=True)
class Arena:
    """An `Arena` plays each deal once for every side, rotating the bots so that luck cancels.

    A *side* is a team, or else a seat by itself.
    """

    game: str
    options: Mapping[str, object]
    bots: tuple[str, ...]
    """There is one for each seat."""
    deals: int
    seed: int
    teams: Teams = ()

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
        """The last bot fills any seats left over, and `games` is rounded up to whole deals.

        With no more bots than teams, each plays for a whole team.
        """
        rules = find_game(game)
        if seats is None:
            seats = max(len(bots), fewest_seats(rules, options))
        table = rules(seats, options)
        teams = engine.teams(table)
        if not 0 < len(bots) <= seats:
            raise BadInput("Name from one to {n} bots, or ask for more seats.", n=seats)
        for bot in dict.fromkeys(bots):
            parse(bot)  # One that can't be loaded says so in the first game.
        lineup = [*bots, *[bots[-1]] * (seats - len(bots))]
        if len(bots) <= len(teams):
            for team, bot in zip(teams, lineup[: len(teams)], strict=True):
                for seat in team:
                    lineup[seat] = bot
        deals = -(-games // (len(teams) or seats))
        return cls(rules.name, table.options, tuple(lineup), deals, seed, teams)

    @property
    def sides(self) -> Teams:
        return self.teams or tuple((seat,) for seat in range(len(self.bots)))

    @property
    def games(self) -> int:
        return self.deals * len(self.sides)

    def run(self, jobs: int | None = None, out: Path | None = None) -> list[ArenaRow]:
        """Play every deal, and return a row for each side."""
        return self.rows(list(self.play(jobs, out)))

    def play(self, jobs: int | None, out: Path | None) -> Generator[list[DealTally], None, None]:
        """Yield each deal's tallies by side, in the order of the deals, whatever `jobs` is.

        Every game is saved in the folder `out`, if there is one.
        """
        jobs = min(jobs or cores(), self.deals, MOST_WORKERS)
        if jobs > 1:
            yield from self._play_in_workers(jobs, out)
            return
        with closing(Bench()) as bench:
            for number in range(self.deals):
                yield self._play_deal(number, bench, out)

    def rows(self, deals: Sequence[list[DealTally]]) -> list[ArenaRow]:
        """Sum these deals up, in a row for each side."""
        names = [" + ".join(dict.fromkeys(self.bots[seat] for seat in side)) for side in self.sides]
        return [ArenaRow.of(name, [d[place] for d in deals]) for place, name in enumerate(names)]

    def _play_in_workers(
        self, jobs: int, out: Path | None
    ) -> Generator[list[DealTally], None, None]:
        not_ours = multiprocessing.active_children()
        queued: deque[Future[list[DealTally]]] = deque()
        with start_pool(jobs) as pool:
            try:
                for number in range(self.deals):
                    queued.append(pool.submit(self._play_deal_in_worker, number, out))
                    is_last = number == self.deals - 1
                    while len(queued) > (0 if is_last else jobs * _QUEUED_PER_JOB):
                        yield queued[0].result()
                        queued.popleft()
            except BrokenExecutor:
                raise P2PCardsError(
                    "One of the arena's processes died.", in_terminal="Try --jobs 1."
                ) from None
            finally:
                if queued:
                    _stop_early(pool, set(multiprocessing.active_children()).difference(not_ours))

    def _play_deal_in_worker(self, number: int, out: Path | None) -> list[DealTally]:
        return self._play_deal(number, _workers_bench(), out)

    def _play_deal(self, number: int, bench: Bench, out: Path | None) -> list[DealTally]:
        seats, sides = len(self.bots), self.sides
        rng = random.Random(f"{self.seed}/{number}")
        shuffles = rng.getrandbits(64)
        deal = Text(
            "deal {n} (seed {seed}; a Simulator deals it with seed={shuffles})",
            n=number + 1,
            seed=self.seed,
            shuffles=shuffles,
        )
        tallies = [DealTally() for _ in sides]
        for turn in range(len(sides)):
            bots: dict[int, Bot] = {}
            tally_of: dict[int, DealTally] = {}
            names = [""] * seats
            with ExitStack() as stack:
                for place, side in enumerate(sides):
                    contestant = (place + turn) % len(sides)
                    for seat, own_seat in zip(side, sides[contestant], strict=True):
                        spec, seed = self.bots[own_seat], rng.getrandbits(64)
                        bots[seat] = _seat(spec, seed, own_seat, bench, stack)
                        names[seat] = label(spec).strip("'")
                        tally_of[seat] = tallies[contestant]
                simulator = Recorder(self.game, seats, self.options, seed=shuffles)
                losers = _play(simulator, bots, tally_of, deal)
                _tell_ending(simulator, bots, deal)
            if out:
                name = f"{self.game}-seed{self.seed}-deal{number + 1:04}-{turn + 1}{SUFFIX}"
                simulator.saved(names).write(out / name)
            for first, *_ in sides:
                tally_of[first].draws += not losers
                tally_of[first].losses += first in losers
                tally_of[first].wins += bool(losers) and first not in losers
        return tallies


def _stop_early(pool: Executor, workers: Iterable[BaseProcess]) -> None:
    """Let the deals in hand end if they are quick. A slow bot's could take minutes."""

    def terminate() -> None:
        for worker in workers:
            worker.terminate()

    deadline = threading.Timer(_STOPPING_SECONDS, terminate)
    deadline.start()
    pool.shutdown(cancel_futures=True)
    deadline.cancel()


@functools.cache
def _workers_bench() -> Bench:
    """Return this worker's bench. It lasts as long as the process, and its bots end with it."""
    return Bench()


def _seat(spec: str, seed: int, place: int, bench: Bench, stack: ExitStack) -> Bot:
    if isinstance(parse(spec), BuiltIn):
        return load(spec, seed)
    bot = bench.take(spec, seed, place)
    stack.callback(_unseat, bot, bench)
    return bot


def _unseat(bot: Outside, bench: Bench) -> None:
    if not bench.keep(bot):
        bot.close()


def _play(
    simulator: Simulator, bots: Mapping[int, Bot], tallies: Mapping[int, DealTally], deal: Text
) -> list[int]:
    """Play one match, and return the losers. `bots` and `tallies` are by seat."""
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
    return losers


def _tell_ending(simulator: Simulator, bots: Mapping[int, Bot], deal: Text) -> None:
    for seat, bot in bots.items():
        try:
            if isinstance(bot, Outside):
                bot.ended(simulator.view(seat))
        except BotFault as fault:
            error = P2PCardsError(
                "{fault} Mend it, and try again.\nIt was being told the ending of {deal}.",
                fault=fault.text,
                deal=deal,
            )
            if fault.traceback:
                error.add_note(fault.traceback)
            raise error from None


def _explained(fault: BotFault, view: View, deal: Text) -> P2PCardsError:
    """Tell the bot's author all that they need, since no card is a secret here."""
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
