"""This module says whose keys sat at a match.

Anyone can type a name, so a verdict is about keys.
"""

from pathlib import Path
from typing import NamedTuple

from p2pcards.audit.verdict import Findings
from p2pcards.crypto.signing import fingerprint
from p2pcards.errors import P2PCardsError
from p2pcards.match.charter import Charter, Member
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
    if (charter := findings.charter) is None:
        return []
    try:
        return [
            Signer(
                member.name,
                fingerprint(member.key),
                _standing(member, charter, home) if home else None,
                home.known_keys.name_of(member.key) if home else None,
                seat in findings.signers,
            )
            for seat, member in enumerate(charter.members)
        ]
    except P2PCardsError:
        return signers(findings, None)


def _standing(member: Member, charter: Charter, home: Home) -> KeyStanding:
    """A host's word on keys counts for a match of ours at its table, and for no other file."""
    known = home.known_keys
    if charter.id not in known.regulars:
        return known.standing(member.name, member.key)
    if member.key in known.earlier_keys() | known.imported:
        return "you"
    return known.standing(member.name, member.key, [charter.host_key])
