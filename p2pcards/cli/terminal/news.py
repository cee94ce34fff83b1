"""A terminal can't redraw, so it says each thing once, when it has changed."""


class News:
    def __init__(self) -> None:
        self._told: dict[str, object] = {}

    def __contains__(self, about: str) -> bool:
        return about in self._told

    def is_new(self, about: str, value: object) -> bool:
        """It then counts as told."""
        is_new = self._told.get(about) != value
        self._told[about] = value
        return is_new
