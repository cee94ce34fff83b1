"""This module paces the attempts to reach a seat to which we have no link."""

from p2pcards.net import limits
from p2pcards.table.clock import Clock, Timer

_FIRST_RETRY_SECONDS = 0.1
_LAST_RETRY_SECONDS = 3.0
_A_GOOD_LINK_SECONDS = 2 * limits.HANDSHAKE_SECONDS


class Redial:
    """A `Redial` decides when to dial one seat again.

    Before each attempt comes a pause, which grows while they fail, and then the `courtesy`.
    That is time for the other end to dial first, so that two don't dial each other at once.
    """

    def __init__(self, first_pause: float, courtesy: float) -> None:
        self._pause, self._courtesy = first_pause, courtesy
        self._backoff = _FIRST_RETRY_SECONDS
        self._pausing, self._yielding = Timer(), Timer()
        self._dialled_at: float | None = None
        self._has_ended = False
        self._network_changed = False

    def attempt_ended(self) -> None:
        self._has_ended = True

    def put_off(self) -> None:
        """Start the present pause again."""
        self._pausing.reset()
        self._yielding.reset()

    def network_changed(self) -> None:
        """A new address or a sighting is worth trying at once."""
        self._network_changed = True

    def is_due(self, is_linked: bool, clock: Clock) -> bool:
        """Return True once for each attempt. The next is not due before `attempt_ended`."""
        if self._dialled_at is not None:
            if not self._has_ended:
                return False
            self._back_off(lasted=clock.now - self._dialled_at)
        if not (self._network_changed or self._pausing.has_run(self._pause, clock)):
            return False
        if is_linked:
            self._yielding.reset()
            return False
        if not self._yielding.has_run(self._courtesy, clock):
            return False
        self._dialled_at, self._has_ended, self._network_changed = clock.now, False, False
        return True

    def _back_off(self, lasted: float) -> None:
        if lasted > _A_GOOD_LINK_SECONDS:
            self._backoff = _FIRST_RETRY_SECONDS
        else:
            self._backoff = min(2 * self._backoff, _LAST_RETRY_SECONDS)
        self._pause, self._dialled_at = self._backoff, None
        self.put_off()
