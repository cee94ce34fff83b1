"""This module keeps bots' processes alive between matches, for the bots that ask for it."""

from p2pcards.bots.outside import Outside


class Bench:
    """A `Bench` hands out bots that run in their own processes, and reuses those that are kept.

    Each bot that is taken must be offered to `keep` after its match.
    """

    def __init__(self, *, quiet: bool = False) -> None:
        self._quiet = quiet
        self._waiting: dict[tuple[str, int], Outside] = {}
        self._playing: dict[Outside, tuple[str, int]] = {}

    @property
    def has_bots(self) -> bool:
        return bool(self._waiting)

    def take(self, spec: str, seed: int | None = None, place: int | None = None) -> Outside:
        """Return a kept bot, or else a new one. Those of one spec are told apart by `place`.

        By default that is the order in which they are taken.
        """
        if place is None:
            place = sum(spec == other for other, _ in self._playing.values())
        bot = self._waiting.pop((spec, place), None) or Outside(spec, seed, quiet=self._quiet)
        bot.next_match(seed)
        self._playing[bot] = spec, place
        return bot

    def keep(self, bot: Outside) -> bool:
        """Keep the bot if it has asked for that. If this returns False, the caller closes it."""
        key = self._playing.pop(bot)
        if bot.keeps_running:
            self._waiting[key] = bot
        return bot.keeps_running

    def close(self) -> None:
        while self._waiting:
            self._waiting.popitem()[1].close()
