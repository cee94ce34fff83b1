"""This module lets a fault end only one phone's link or seat, and never the program."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import trio

from p2pcards.errors import P2PCardsError
from p2pcards.net.errors import LinkError
from p2pcards.text import Text

log = logging.getLogger("p2pcards")


@contextmanager
def contained() -> Iterator[None]:
    try:
        yield
    except (OSError, LinkError, trio.TooSlowError, trio.BrokenResourceError):
        pass
    except P2PCardsError as error:
        log.warning("%s", error)
    except Exception as error:  # Only its type: its words might name a hidden card.
        cause = type(error).__name__
        log.warning(
            "%s", Text("A phone's link stopped on a fault in the program ({cause}).", cause=cause)
        )
