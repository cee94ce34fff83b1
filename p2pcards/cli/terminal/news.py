"""This module helps a terminal, which can't redraw, to say each thing once."""


class News:
    """`News` remembers the last value told about each subject."""

    def __init__(self) -> None:
        self._told: dict[str, object] = {}

    def __contains__(self, about: str) -> bool:
        return about in self._told

    def is_new(self, about: str, value: object) -> bool:
        """Say whether a value differs from the last one told. It then counts as told."""
        is_new = self._told.get(about) != value
        self._told[about] = value
        return is_new
