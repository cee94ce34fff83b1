"""Two peers in one program: one hosts, the other joins with a bot of its own, and both audit."""

import tempfile
from functools import partial
from pathlib import Path

import trio

from p2pcards import Move, View, api


class Hasty:
    def choose(self, view: View) -> Move:
        return view.legal[0]


async def main(folder: Path) -> None:
    hosting = partial(
        api.host, "durak", bot="greedy", home=folder / "host", interface="127.0.0.1", private=True
    )
    async with trio.open_nursery() as nursery:
        invite = await nursery.start(hosting)
        [result] = await api.join(
            invite,
            bot=Hasty(),
            name="Hasty",
            home=folder / "guest",
            interface="127.0.0.1",
            out=folder,
        )
    [found] = api.audit(result.transcript)
    print(f"{found['verdict']}: {len(found['moves'])} moves, lost by seats {found['losers']}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        trio.run(main, Path(scratch))
