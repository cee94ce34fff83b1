"""What the peer does for the page, on a virtual clock."""

import trio

from p2pcards.peer import PeerOptions, offline_peer
from p2pcards.store.home import Home
from p2pcards.ui.page.orders import Host
from p2pcards.ui.web.laptop import open_laptop


async def test_passing_by_itself_waits_a_varying_moment_and_never_skips_a_choice(autojump_clock):
    pauses = []
    with Home.temporary() as home:
        async with open_laptop(offline_peer(home, PeerOptions(name="South"))) as laptop:
            laptop.configure({"auto_pass": True, "pace": "instant"})
            await Host("durak", 2, bots=("normal",), private=True).carry_out(laptop)
            await laptop.changed.until(lambda: laptop.table.match)
            while len(pauses) < 3:
                await laptop.changed.until(lambda: laptop.match.my_turn or laptop.match.is_over)
                match, start = laptop.match, trio.current_time()
                step, legal = match.referee.step, match.view.legal
                if match.is_over:
                    match.ask_rematch()
                    await laptop.changed.until(lambda: laptop.match is not match)  # noqa: B023
                    continue
                with trio.move_on_after(60) as wait:
                    await laptop.changed.until(lambda: match.referee.step > step)  # noqa: B023
                assert wait.cancelled_caught == (list(map(str, legal)) != ["pass"])
                if wait.cancelled_caught:
                    match.play(legal[0])
                else:
                    pauses.append(trio.current_time() - start)
    assert min(pauses) >= 0.8
    assert len(set(pauses)) == len(pauses)
