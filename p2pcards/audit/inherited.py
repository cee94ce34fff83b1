"""This module decides which transcripts a home takes as the past matches of its earlier keys."""

from p2pcards.audit.verdict import Findings
from p2pcards.store.known_keys import KnownKeys


def is_inherited(found: Findings, known: KnownKeys) -> bool:
    """Say whether an audited match has an ending, and a key of the user's had a part in it."""
    if found.charter is None:
        return False
    took_part = [*(found.charter.keys[seat] for seat in found.signers), *found.charter.relay_keys]
    has_ended = found.losers is not None or found.forfeit or found.culprits
    return bool(has_ended) and known.own_seat(took_part) is not None
