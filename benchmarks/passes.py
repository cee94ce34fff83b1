"""How long does a table of Durak wait for passes that had no alternative?

Every seat is a real peer, with its driver, store, links and proofs. Only the network and the clock
are pretended. Each player chooses as the greedy bot would, through the calls that a page makes, and
takes no time to think: any thinking would hide part of the others' pauses.

    python -m benchmarks.passes [--matches N] [SEATS...]
"""

import argparse
import statistics
import sys
from dataclasses import dataclass

import trio
import trio.testing

from p2pcards.bots import load
from p2pcards.games.ahead import PASS
from tests.peer.world import Seated, ended, open_room

GOAL_SECONDS = {2: 10, 4: 12, 6: 17}


@dataclass
class Tally:
    """Of one match."""

    passes: int = 0
    forced: int = 0
    asked_when_forced: int = 0
    seconds: float = 0
    forced_seconds: float = 0


async def play(seat: Seated, tally: Tally) -> None:
    greedy = load("greedy")
    await seat.changed.until(lambda: seat.match)
    match = seat.match

    def has_a_choice() -> bool:
        choices = match.choices
        may_throw = choices.room and choices.still_open and not choices.waiting
        return bool(match.is_asked or may_throw)

    while True:
        await seat.changed.until(has_a_choice)
        offer = match.choices.offer
        tally.asked_when_forced += offer.legal == [PASS]
        match.choose(greedy.choose(offer))
        await trio.lowlevel.checkpoint()


def time_passes(seat: Seated, tally: Tally) -> None:
    """From when a seat's peer knows that it is due, to when it has signed its pass."""
    table, advance = seat.table, seat.table.advance
    turn = None

    def timed_advance(now: float) -> object:
        nonlocal turn
        match = table.match
        if match and match.my_turn and turn is None:
            turn = match.view, now
        actions = advance(now)
        if turn and len(match.view.moves) > len(turn[0].moves):
            (view, began), turn = turn, None
            if match.view.moves[len(view.moves)][1] == PASS:
                is_forced = view.legal == [PASS]
                tally.passes += 1
                tally.seconds += now - began
                tally.forced += is_forced
                tally.forced_seconds += (now - began) * is_forced
        return actions

    table.advance = timed_advance


async def one_match(seats: int) -> Tally:
    tally = Tally()
    async with open_room() as room:
        how = {"player": None, "auto_pass": True}
        table = await room.table(seats, how, options={"reveal": "never"})
        for seat in table:
            time_passes(seat, tally)
            room.nursery.start_soon(play, seat, tally)
        await ended(*table)
        assert all(seat.played[0].standing.verdict == "fair" for seat in table)
    return tally


def measure(seats: int, matches: int) -> bool:
    tallies = [
        trio.run(one_match, seats, clock=trio.testing.MockClock(autojump_threshold=0))
        for _ in range(matches)
    ]

    def mean(field: str) -> float:
        return statistics.fmean(getattr(tally, field) for tally in tallies)

    error = statistics.stdev(tally.forced_seconds for tally in tallies) / matches**0.5
    asked = sum(tally.asked_when_forced for tally in tallies)
    print(
        f"{seats} seats, {matches} matches. A match has {mean('passes'):.1f} passes, which take "
        f"{mean('seconds'):.1f} s. {mean('forced'):.1f} are forced, and take "
        f"{mean('forced_seconds'):.1f} ± {error:.1f} s (goal {GOAL_SECONDS[seats]}). "
        f"Asked for a forced pass: {asked} times in all.",
        flush=True,
    )
    return not asked and mean("forced_seconds") <= GOAL_SECONDS[seats]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("seats", type=int, nargs="*", default=list(GOAL_SECONDS))
    parser.add_argument("--matches", type=int, default=100)
    arguments = parser.parse_args()
    if arguments.matches < 2 or not set(arguments.seats) <= GOAL_SECONDS.keys():
        parser.error("it takes at least 2 matches, at 2, 4 or 6 seats")
    met = [measure(seats, arguments.matches) for seats in arguments.seats]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
