"""This module draws a progress bar on standard error, and only if that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple


class Meter(NamedTuple):
    """A `Meter` controls a progress bar. By default there is no bar, and it does nothing."""

    advance: Callable[[], None] = lambda: None
    aside: Callable[[], AbstractContextManager[None]] = nullcontext
    """This takes the bar off the screen while something is printed."""


@contextmanager
def progress(total: int) -> Iterator[Meter]:
    if total < 2 or not sys.stderr.isatty():
        yield Meter()
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    # Left to itself, rich would carry what is printed meanwhile over to standard error.
    bar = Progress(
        *(BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=total)

    @contextmanager
    def aside() -> Iterator[None]:
        bar.stop()
        yield
        bar.start()

    with bar:
        yield Meter(lambda: bar.advance(task), aside if sys.stdout.isatty() else nullcontext)
