"""These tests check which stored matches are finished out of sight, on a laptop and on a phone."""

import math
import time

import pytest
import trio
from msgspec.structs import replace

from p2pcards.browser.device import PhoneDevice
from p2pcards.peer import list_unfinished
from p2pcards.table import BackgroundPolicy
from tests.peer.test_leaving import parted_between_the_seals
from tests.peer.world import open_room, restarted

HOUR, DAY = 3600, 24 * 3600
OLD_OR_NOT = pytest.mark.parametrize(("days", "stays_open"), [(6, True), (8, False)])


class NoAnswer:
    """`NoAnswer` is a phone's sockets when the laptop has gone."""

    def dial(self, link, key, place):
        pass

    def hang_up(self, link, has_last_word):
        pass


async def lacking_a_seal(room):
    mover, _ = await parted_between_the_seals(room)
    [unfinished] = list_unfinished(mover.peer.home)
    return mover, unfinished


def nowhere(match):
    return False


async def test_a_match_is_tried_once_unless_it_is_in_play_or_needs_its_player(autojump_clock):
    async with open_room() as room:
        _, waiting = await lacking_a_seal(room)
    policy, now = BackgroundPolicy(), waiting.since
    assert policy.take_up([waiting._replace(holds_a_hand=True)], nowhere, now) == []
    assert policy.take_up([waiting], lambda match: match == waiting.place.id, now) == []
    assert policy.take_up([waiting], nowhere, now) == [(waiting.place, math.inf)]
    policy.note_ended()
    assert policy.take_up([waiting], nowhere, now) == []


async def test_sixteen_run_at_once_and_the_next_waits_for_one_to_end(autojump_clock):
    async with open_room() as room:
        _, waiting = await lacking_a_seal(room)
    policy, now = BackgroundPolicy(), waiting.since
    setups = [another(waiting.place, number) for number in range(18)]
    many = [waiting._replace(place=setup) for setup in setups]
    assert [each.setup for each in policy.take_up(many, nowhere, now)] == setups[:16]
    assert policy.take_up(many, nowhere, now) == []
    policy.note_ended()
    assert [each.setup for each in policy.take_up(many, nowhere, now)] == [setups[16]]


def another(setup, number):
    first, *others = setup.charter.members
    members = replace(first, nonce=number.to_bytes(len(first.nonce))), *others
    return replace(setup, charter=replace(setup.charter, members=members))


@OLD_OR_NOT
async def test_a_laptop_gives_an_old_match_a_last_hour(
    days, stays_open, autojump_clock, monkeypatch
):
    async with open_room(limit=DAY) as room:
        mover, waiting = await lacking_a_seal(room)
        monkeypatch.setattr(time, "time", lambda: waiting.since + days * DAY)
        home = (await restarted(room, mover)).home
        await trio.sleep(HOUR - 60)
        assert list_unfinished(home) == [waiting]
        await trio.sleep(120)
        assert list_unfinished(home) == ([waiting] if stays_open else [])


@OLD_OR_NOT
async def test_a_phone_gives_an_old_match_a_last_hour(
    days, stays_open, autojump_clock, monkeypatch
):
    async with open_room(limit=DAY) as room:
        mover, waiting = await lacking_a_seal(room)
        monkeypatch.setattr(time, "time", lambda: waiting.since + days * DAY)
        home = mover.peer.home
        phone = PhoneDevice(home, NoAnswer(), lambda claims, saved: saved(), trio.current_time)
        phone.come_back(b"")

        async def run_for(seconds):
            with trio.move_on_after(seconds):
                while True:
                    await trio.sleep(phone.step())

        await run_for(HOUR - 60)
        assert [driver.table.match.id for driver in phone.drivers] == [waiting.place.id]
        assert list_unfinished(home) == [waiting]
        await run_for(120)
        assert bool(phone.drivers) == stays_open
        assert list_unfinished(home) == ([waiting] if stays_open else [])
