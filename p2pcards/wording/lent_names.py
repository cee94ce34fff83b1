"""A lent seat says so in its name. That is in the charter, so every screen and audit has it."""

from p2pcards.text.safety import MAX_NAME

_MARK = " (held by host)"


def as_lent(name: str) -> str:
    return unmarked(name)[: MAX_NAME - len(_MARK)].rstrip() + _MARK


def is_lent(name: str) -> bool:
    return name.endswith(_MARK) and bool(name.removesuffix(_MARK).strip())


def unmarked(name: str) -> str:
    """For a screen that marks the seat in another way."""
    return name.removesuffix(_MARK) if is_lent(name) else name
