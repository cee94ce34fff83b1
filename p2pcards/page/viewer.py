"""This module is the peer's end of one open page, whatever carries the messages."""

from typing import Any

from p2pcards.errors import P2PCardsError
from p2pcards.page.commands.decoder import read_command
from p2pcards.page.device import Device
from p2pcards.page.view_models.app_model import translator, view_model
from p2pcards.page.view_models.shapes import json_values
from p2pcards.text import LANGUAGES
from p2pcards.translator import Translator


def best_language(wanted: str) -> str:
    """Choose a language from a browser's list, like ``ru-RU,en``."""
    codes = (tag[:2].lower() for tag in wanted.split(","))
    return next((code for code in codes if code in LANGUAGES), "en")


def changed_parts(whole: dict[str, Any], shown: dict[str, Any]) -> dict[str, Any]:
    return {name: part for name, part in whole.items() if shown.get(name, ...) != part}


class Viewer:
    """A `Viewer` obeys one page's commands, and gives it the changed parts of the view model."""

    def __init__(self, device: Device, languages: str) -> None:
        self._device, self._browser_language = device, best_language(languages)
        self._shown: dict[str, Any] = {}

    def news(self) -> dict[str, Any]:
        whole, shown = json_values(view_model(self._device, self._translator())), self._shown
        self._shown = whole
        return changed_parts(whole, shown)

    async def obey(self, message: str | bytes) -> dict[str, Any] | None:
        """Carry out a command, and return what only this page should be told, if anything."""
        try:
            return await read_command(message).carry_out(self._device)
        except P2PCardsError as error:
            return {"refusal": self._translator()(error.text)}

    def _translator(self) -> Translator:
        return translator(self._device, self._browser_language)
