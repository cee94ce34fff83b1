"""This module keeps the address at which somebody hosts the app. There is no default."""

import os
import re

from p2pcards.errors import BadInput
from p2pcards.store.home import Home

VARIABLE = "P2PCARDS_APP"
_SETTING = "app"
_LONGEST = 200
_ADDRESS = re.compile(
    r"""(?P<origin>
          (?: https://(?: [a-z0-9][a-z0-9.-]* | \[[0-9a-f:]+\] )
            | http://(?: 127\.0\.0\.1 | localhost | \[::1\] ) )
          (?: :\d{1,5} )? )
        (?P<folder> (?: /[\w.~%@+,=:()-]* )* )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def app_address(home: Home | None) -> str | None:
    """Return the address from the environment, or else from the home. It ends in a slash.

    A bad one counts as none, since it must not spoil a report. A command refuses it at its start.
    """
    given = os.environ.get(VARIABLE) or (home and home.setting(_SETTING))
    return _as_folder(str(given or ""))


def set_app_address(home: Home, address: str | None) -> None:
    home.set(_SETTING, checked_address(address) if address else "")


def use_in_this_process(address: str) -> None:
    """Take the address that a browser's page was given, unless it is none that we would link to."""
    if checked := _as_folder(address):
        os.environ[VARIABLE] = checked


def checked_address(given: str) -> str:
    """Accept only what a browser treats as secure, since anybody could alter the app elsewhere."""
    if address := _as_folder(given):
        return address
    raise BadInput(
        "{given} is no address for the app. It must start with https://, or with "
        "http://127.0.0.1, and end with the app's folder.",
        given=repr(given[:_LONGEST]),
    )


def _as_folder(address: str) -> str | None:
    found = len(address) <= _LONGEST and _ADDRESS.fullmatch(address.strip())
    if not found:
        return None
    return f"{found['origin'].lower()}{found['folder'].removesuffix('/index.html').rstrip('/')}/"
