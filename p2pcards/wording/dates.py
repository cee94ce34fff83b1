"""This module writes dates, in the reader's time zone."""

from datetime import datetime

_EARLIEST = 24 * 3600
"""Windows has no local time for the first day of 1970."""


def day(seconds: float) -> str:
    return f"{datetime.fromtimestamp(max(seconds, _EARLIEST)):%Y-%m-%d}"


def moment(seconds: float) -> str:
    return f"{datetime.fromtimestamp(max(seconds, _EARLIEST)):%Y-%m-%d %H:%M}"
