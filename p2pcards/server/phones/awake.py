"""This module keeps the laptop from falling asleep while phones play through it.

Nobody touches a laptop whose owner plays on a phone, or is out of the match.
"""

import logging
import threading

from p2pcards.server.phones.usage import Usage

_AFTER_THE_LAST_SECONDS = 600
"""A phone's link drops whenever its screen locks, and it must find us when it wakes."""

_log = logging.getLogger("p2pcards")


async def stay_awake_for(seated_phones: Usage) -> None:
    while True:
        await seated_phones.until_used()
        may_sleep = threading.Event()
        # Asking the system can be slow, and wakepy must let go in the thread where it took hold.
        threading.Thread(target=_stay_awake_until, args=[may_sleep], daemon=True).start()
        try:
            await seated_phones.until_idle_for(_AFTER_THE_LAST_SECONDS)
        finally:
            may_sleep.set()


def _stay_awake_until(may_sleep: threading.Event) -> None:
    try:
        from wakepy import keep  # Slow to import.

        with keep.running(on_fail="pass"):
            may_sleep.wait()
    except Exception as error:  # The game goes on without it.
        _log.debug("Can't keep this computer awake: %r", error)
