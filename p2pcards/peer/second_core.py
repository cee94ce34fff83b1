"""This module shares long sums of products with a second thread, while a core is free for it."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from p2pcards.crypto import native
from p2pcards.workers import cores

T = TypeVar("T")
R = TypeVar("R")

_WORTH_SHARING = 24
"""With fewer multiplications than this, waking another thread costs much of what it saves."""
_BUSY_SHARE = 0.7
"""If both threads get less than this of one core, the cores are full, and sharing only costs."""
_BUSY_SECONDS = 1.0


class SecondCore:
    """A `SecondCore` gives half of some work to its thread. The library lets go of the GIL."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "p2pcards sums")
        self._busy_until = 0.0

    def in_parts(self, work: Callable[[Sequence[T]], R], items: Sequence[T]) -> list[R]:
        began, used, middle = time.perf_counter(), time.process_time(), len(items) // 2
        if len(items) < _WORTH_SHARING or began < self._busy_until:
            return [work(items)]
        second_half = self._thread.submit(work, items[middle:])
        results = [work(items[:middle]), second_half.result()]
        if time.process_time() - used < _BUSY_SHARE * (time.perf_counter() - began):
            self._busy_until = began + _BUSY_SECONDS
        return results


def use_a_second_core() -> None:
    """It saves waiting and not work, so only a peer at a table asks for it."""
    if native.helper is None and cores() > 1:
        native.helper = SecondCore()
