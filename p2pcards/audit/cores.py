"""This module runs one job over many transcripts, on every core."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from p2pcards.errors import P2PCardsError
from p2pcards.workers import MOST_WORKERS, cores, start_pool

A = TypeVar("A")
B = TypeVar("B")

WORTH_A_POOL = 8
"""Fewer jobs than this are done before the workers would have started."""
_QUEUED_PER_WORKER = 8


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
