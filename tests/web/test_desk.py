"""What the peer does for the page, on a virtual clock."""

import trio

from p2pcards.node.peer import offline_peer
from p2pcards.store.home import Home
from p2pcards.ui.web.desk import open_desk
from p2pcards.ui.web.orders import Host


async def test_passing_by_itself_waits_a_varying_moment_and_never_skips_a_choice(autojump_clock):
    pauses = []
    with Home.temporary() as home:
        async with open_desk(offline_peer(home, "South")) as desk:
            desk.configure({"auto_pass": True, "pace": "instant"})
            await Host("durak", 2, bots=("normal",), private=True).carry_out(desk)
            await desk.changed.until(lambda: desk.sitting.session)
            while len(pauses) < 3:
                await desk.changed.until(lambda: desk.session.my_turn or desk.session.is_over)
                session, start = desk.session, trio.current_time()
                step, legal = session.referee.step, session.view.legal
                if session.is_over:
                    session.ask_rematch()
                    await desk.changed.until(lambda: desk.session is not session)  # noqa: B023
                    continue
                with trio.move_on_after(60) as wait:
                    await desk.changed.until(lambda: session.referee.step > step)  # noqa: B023
                assert wait.cancelled_caught == (list(map(str, legal)) != ["pass"])
                if wait.cancelled_caught:
                    session.play(legal[0])
                else:
                    pauses.append(trio.current_time() - start)
    assert min(pauses) >= 0.8
    assert len(set(pauses)) == len(pauses)
