"""Watch a cheat being caught: python examples/cheat.py [FOLDER]

An honest p2pcards hosts a game on this machine. This program joins it and, when its turn to
shuffle comes, slips a second ace of spades into the deck. It reaches into private modules to do
so, as a real cheat would.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

import trio

from p2pcards import api
from p2pcards.crypto.elgamal import Ciphertext
from p2pcards.crypto.group import random_scalar
from p2pcards.crypto.shuffle import ShufflePrecomputation, prove_shuffle
from p2pcards.match.hands import card_point
from p2pcards.match.messages import Entry
from p2pcards.match.seat import Seat
from p2pcards.match.steps import Shuffle

P2PCARDS = [sys.executable, "-m", "p2pcards"]
honest_step = Seat.act_automatically


def stacked_shuffle(seat: Seat):
    referee, step = seat.referee, seat.referee.current
    if not isinstance(step, Shuffle) or seat.number not in referee.awaited or referee.evidence:
        return honest_step(seat)
    print(">>> Cheat: putting a second ace of spades in the deck, with the best proof I can make.")
    key, order = step.joint_key, range(len(step.deck))
    masks = [random_scalar(seat._rng) for _ in order]
    deck = [Ciphertext.face_up(card_point("AS"), key), *step.deck[1:]]
    deck = [card.masked(key, mask) for card, mask in zip(deck, masks, strict=True)]
    ready = ShufflePrecomputation(key, order, masks, seat._rng)
    proof = prove_shuffle(referee.context(seat.number), step.deck, deck, ready)
    signed = seat.sign(
        Entry(referee.match, seat.number, referee.step, referee.head, step.kind, proof)
    )
    referee.receive(signed)
    return signed


async def main(scratch: Path, out: Path) -> None:
    name = f"Honest-{scratch.name[-4:]}"
    host = [*P2PCARDS, "host", "durak", "--bot=greedy", f"--name={name}", "--patience=60"]
    host += ["--interface=127.0.0.1", f"--home={scratch / 'host'}", f"--out={out}"]
    async with trio.open_nursery() as nursery:
        nursery.start_soon(partial(trio.run_process, host, check=False))
        [result] = await api.join(
            name,
            bot="greedy",
            name="Cheat",
            home=scratch / "cheat",
            interface="127.0.0.1",
            patience=60,
        )
    print(">>> The honest player's transcript convinces anybody, offline:")
    await trio.run_process([*P2PCARDS, "audit", str(out / f"{result.match}.p2pcards")], check=False)


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    Seat.act_automatically = stacked_shuffle
    with tempfile.TemporaryDirectory() as folder:
        trio.run(main, Path(folder), Path(sys.argv[1] if sys.argv[1:] else folder))
