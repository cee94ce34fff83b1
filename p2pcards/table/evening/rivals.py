"""Asks the laptops that are away whether they keep this table too, as after a partition."""

from collections.abc import Mapping

from p2pcards.net.addresses import Address
from p2pcards.net.errors import Violation
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.evening.frames import Evening
from p2pcards.table.frames import WhoKeeps
from p2pcards.table.outputs import Dial, LinkEnd, Outputs
from p2pcards.wire import Record

_PAUSE_SECONDS = 4.0


class Rivals:
    def __init__(self, question: WhoKeeps, out: Outputs) -> None:
        self._question, self._out = question, out
        self._asking: dict[bytes, LinkEnd] = {}
        self._pauses: dict[bytes, Timer] = {}
        self._answers: list[tuple[Evening, Address]] = []

    def advance(
        self, away: Mapping[bytes, tuple[Address, ...]], clock: Clock
    ) -> list[tuple[Evening, Address]]:
        """What rivals have answered since the last call, and where each of them is."""
        self._pauses = {key: pause for key, pause in self._pauses.items() if key in away}
        for key, addresses in away.items():
            if key in self._asking:
                continue
            if key not in self._pauses or self._pauses[key].has_run(_PAUSE_SECONDS, clock):
                self._pauses[key] = Timer()
                self._asking[key] = LinkEnd(self, key)
                self._out.add(Dial(self._asking[key], addresses))
        answers, self._answers = self._answers, []
        return answers

    def stop(self) -> None:
        while self._asking:
            self._out.hang_up(self._asking.popitem()[1])

    def link_made(self, link: LinkEnd) -> None:
        self._out.send(link, self._question)

    def frame_came(self, link: LinkEnd, frame: Record) -> None:
        if not (isinstance(frame, Evening) and frame.info.is_of(self._question.table, link.key)):
            raise Violation("a frame is out of place")
        assert link.address is not None
        self._answers.append((frame, link.address))
        self._out.hang_up(self._asking.pop(link.key))

    def link_lost(self, link: LinkEnd, refusal: str | None) -> None:
        del self._asking[link.key]
