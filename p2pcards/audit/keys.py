"""This module says whose keys sat at a match.

Anyone can type a name, so a verdict is about keys.
"""

from pathlib import Path
from typing import NamedTuple

from p2pcards.audit.verdict import Findings
from p2pcards.crypto.signing import fingerprint
from p2pcards.errors import P2PCardsError
from p2pcards.store.home import Home
from p2pcards.store.known_keys import KeyStanding


class Signer(NamedTuple):
    """A `Signer` is one seat's name and key, with what the auditor's home knows of them."""

    name: str
    fingerprint: str
    standing: KeyStanding | None
    """It is None if there was no home to ask."""
    known_as: str | None
    """The home last met this key under this name."""
    signed: bool


def home_if_readable(folder: Path | None) -> Home | None:
    """An audit of files must not depend on the state of a home."""
    try:
        return Home.peek(folder)
    except P2PCardsError:
        return None


def signers(findings: Findings, home: Home | None) -> list[Signer]:
    members = findings.charter.members if findings.charter else ()
    try:
        return [
            Signer(
                member.name,
                fingerprint(member.key),
                home.known_keys.standing(member.name, member.key) if home else None,
                home.known_keys.name_of(member.key) if home else None,
                seat in findings.signers,
            )
            for seat, member in enumerate(members)
        ]
    except P2PCardsError:
        return signers(findings, None)
