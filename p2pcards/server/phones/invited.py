"""This module remembers to which tables a home has invited phones, so that a restart keeps that."""

from p2pcards.peer import TableDriver
from p2pcards.store.home import Home
from p2pcards.table import State

_SETTING = "phones at"
_TABLES_REMEMBERED = 16


def note_invited(home: Home, table: bytes) -> None:
    invited = dict.fromkeys([table.hex(), *_invited(home)])
    home.set(_SETTING, " ".join(list(invited)[:_TABLES_REMEMBERED]))


def was_invited(home: Home, table: bytes) -> bool:
    return table.hex() in _invited(home)


async def until_host_of_phones(driver: TableDriver) -> bool:
    """Return True once we have taken over an evening that has phones, or False if it closes."""
    table = driver.table

    def has_inherited() -> bool:
        return bool(table.hosted and table.hosted.lobby.phones and table.hosted.lobby.term)

    await driver.changed.until(lambda: table.state is State.CLOSED or has_inherited())
    return table.state is not State.CLOSED


def _invited(home: Home) -> list[str]:
    return str(home.setting(_SETTING) or "").split()
