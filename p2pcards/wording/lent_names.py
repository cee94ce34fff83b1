"""This module marks a lent seat in its name, so the charter, every screen and the audit show it."""

from p2pcards.text.safety import MAX_NAME

_MARK = " (held by host)"


def as_lent(name: str) -> str:
    return unmarked(name)[: MAX_NAME - len(_MARK)].rstrip() + _MARK


def is_lent(name: str) -> bool:
    return name.endswith(_MARK) and bool(name.removesuffix(_MARK).strip())


def unmarked(name: str) -> str:
    """Remove the mark, for a screen that shows a lent seat in another way."""
    return name.removesuffix(_MARK) if is_lent(name) else name
