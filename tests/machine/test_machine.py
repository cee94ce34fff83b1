"""The table as a machine: its states, and the gate between the store and the network."""

import subprocess
import sys

import pytest

from p2pcards import wire
from p2pcards.audit.verdict import judge
from p2pcards.match.messages import Signed
from p2pcards.match.seat import Seat
from p2pcards.table import State
from p2pcards.table.frames import Lobby, Messages, Ready
from p2pcards.table.outputs import HangUp, Send
from p2pcards.table.writes import AddMessage
from tests.machine.by_hand import Bench
from tests.support import ROOT


def names(states):
    return " ".join(state.name for state in states)


def test_a_table_goes_through_its_states_in_order():
    bench = Bench(games=2)
    bench.run()
    host, guest = bench.peers
    # The later sealer has both seals at once, and so may never be seen waiting for one.
    match = "LOADING PLAYING DELIVERING FINISHED"
    seen = [names(peer.states).replace(" SEALING", "") for peer in bench.peers]
    assert seen == [f"LOBBY {match} {match} CLOSED"] * 2
    assert State.SEALING in host.states + guest.states
    assert [judge(match.transcript()).verdict for match in guest.reported] == ["fair", "fair"]


def assert_was_stored(action, home):
    frame = action.last_word if isinstance(action, HangUp) else getattr(action, "frame", None)
    if isinstance(frame, Ready):
        assert any(frame.nonce in saved_seat for saved_seat, _ in home.saved_seats())
    if isinstance(frame, Lobby) and frame.scheduled:
        assert home.match(frame.scheduled.charter.id)
    if isinstance(frame, Messages):
        stored = {m for each in home.matches() for m in home.messages(each.charter.id)}
        assert {wire.decode(message, Signed) for message in frame.messages} <= stored


@pytest.mark.parametrize("seed", range(3))
def test_nothing_leaves_until_it_is_stored_however_slow_the_store(seed):
    bench, sends = Bench(seats=3, seed=seed), 0
    while not all(peer.table.is_done for peer in bench.peers):
        peer = bench.rng.choice(bench.peers)
        if peer.unstored and bench.rng.random() < 0.4:
            peer.finish_storing()
        was_storing = peer.unstored is not None
        actions = bench.turn(peer)
        assert not (was_storing and actions)
        for action in actions:
            assert_was_stored(action, peer.home)
            sends += isinstance(action, Send)
        if match := peer.table.match:
            assert list(match.transcript().messages) == peer.home.messages(match.id)
    assert sends > 100
    assert {peer.table.match.standing.verdict for peer in bench.peers} == {"fair"}


def storing_an_entry_of_its_own(peer):
    writes = peer.unstored.writes if peer.unstored else ()
    slots = [write.own_slot for write in writes if isinstance(write, AddMessage)]
    return any(slot and slot.step > 6 for slot in slots)


def test_an_entry_whose_write_fails_is_never_sent_nor_reported():
    bench = Bench()
    host, guest = bench.peers
    bench.run(until=lambda: storing_an_entry_of_its_own(host))
    lost = host.unstored.writes[-1].signed
    host.table.fail(OSError("the disk is full"))
    [_], [report] = bench.turn(host), host.reported
    assert (host.table.is_done, lost in report.transcript().messages) == (True, False)
    assert lost not in [message.signed for message in guest.table.match.referee.record]


def test_leaving_during_a_write_still_waits_for_it():
    bench = Bench()
    host, guest = bench.peers
    bench.run(until=lambda: storing_an_entry_of_its_own(host))
    entry = host.unstored.writes[-1].signed
    host.table.leave()
    assert (bench.turn(host), host.table.is_done) == ([], False)
    bench.run(until=lambda: host.table.is_done)
    assert entry in [message.signed for message in guest.table.match.referee.record]
    assert guest.table.match.mesh.departed == {0}


def test_it_and_the_view_models_import_where_a_browser_would():
    absent = ["trio", "ssl", "sqlite3", "ifaddr", "zeroconf", "platformdirs", "starlette", "rich"]
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({absent}));"
        "import p2pcards.table, p2pcards.page.view_models.app_model, "
        "p2pcards.page.commands.decoder"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_a_host_relays_before_it_shuffles_and_all_prepare_before_the_deck_comes(monkeypatch):
    bench, events = Bench(seats=3), []
    prepare, act = Seat.prepare, Seat.act_automatically

    def preparing(seat):
        events.append(("prepares", seat.number, seat.referee.current.kind))
        prepare(seat)

    def acting(seat):
        step, log = seat.referee.current, bench.peers[seat.number].table.match.log
        if step.kind == "shuffle" and step.due == (seat.number,):
            events.append(("shuffles", seat.number, len(log.stored_messages())))
        return act(seat)

    monkeypatch.setattr(Seat, "prepare", preparing)
    monkeypatch.setattr(Seat, "act_automatically", acting)
    bench.run(until=lambda: len(events) == 6)
    # The host has stored, and so sent, three keys and three coins. A guest has nobody to relay to.
    assert [e[1:] for e in events if e[0] == "shuffles"] == [(0, 6), (1, 6), (2, 7)]
    assert sorted(e[1] for e in events[:3]) == [0, 1, 2]
    assert {(e[0], e[2]) for e in events[:3]} == {("prepares", "coin")}
