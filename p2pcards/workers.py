"""This module spreads work over every core in pools of processes, for the arena and the audit."""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from p2pcards.errors import P2PCardsError

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

A = TypeVar("A")
B = TypeVar("B")

MOST_WORKERS = 61
"""Windows can wait on no more workers than this."""
WORTH_A_POOL = 8
"""Fewer jobs than this are done before the workers would have started."""
_QUEUED_PER_WORKER = 8


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def start_pool(workers: int) -> "ProcessPoolExecutor":
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Forking is unsafe beside a progress bar's thread.
    return ProcessPoolExecutor(workers, get_context("spawn"), _follow_parent)


def on_all_cores(job: Callable[[A], B], items: Iterable[A]) -> Iterator[B]:
    """Work like `map`: in order, and reading only a little ahead, so that memory stays flat."""
    rest = iter(items)
    first = list(islice(rest, MOST_WORKERS))
    workers = min(cores(), len(first))
    if len(first) < WORTH_A_POOL or workers == 1:
        return map(job, chain(first, rest))
    return _pooled(job, chain(first, rest), workers)


def _pooled(job: Callable[[A], B], items: Iterator[A], workers: int) -> Iterator[B]:
    from concurrent.futures.process import BrokenProcessPool

    try:
        pool = start_pool(workers)
    except (OSError, NotImplementedError):  # Some sandboxes have no semaphores.
        yield from map(job, items)
        return
    try:
        queued = [pool.submit(job, item) for item in islice(items, workers * _QUEUED_PER_WORKER)]
        while queued:
            queued += [pool.submit(job, item) for item in islice(items, 1)]
            yield queued.pop(0).result()
    except BrokenProcessPool:
        raise P2PCardsError(
            "A worker was stopped, perhaps for lack of memory. Try fewer files at once."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and don't outlive a parent that is killed."""
    from multiprocessing import parent_process

    def wait_and_exit() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait_and_exit, daemon=True).start()
