"""This module finds the messages that a match's other seats accepted. It knows no rules.

Those seats checked each one with the rules that they had then. If a plug-in's rules refuse it now,
the rules have changed, and its signer is not to blame.
"""

from collections.abc import Iterator, Sequence

from p2pcards.audit.tree import Node, grow
from p2pcards.match.charter import Charter
from p2pcards.match.messages import EarlySeal, Entry, Message, Seal


def accepted_by_the_rest(charter: Charter, messages: Sequence[Message]) -> frozenset[bytes]:
    """Return the payloads of these distinct messages that the others built on, or sealed alike."""
    nodes = [grow(charter.id, messages)]
    for node in nodes:  # It grows as we go, so parents come first.
        nodes += node.children
    gone_since = {seal.seat: seal.step for seal in _leaving(messages)}

    def are_the_rest(seats: set[int], signer: int, step: int) -> bool:
        present = {n for n in range(len(charter.members)) if gone_since.get(n, step + 1) > step}
        return bool(seats - {signer}) and seats | {signer} >= present

    accepted = set()
    # For each head: who names it or a later one, who has an entry there, and who seals a result.
    builders: dict[Node, set[int]] = {}
    players: dict[Node, set[int]] = {}
    finishers: dict[Node, set[int]] = {}
    for node in reversed(nodes):
        here = [said for said, _ in node.said]
        results = [said for said in here if isinstance(said, Seal) and said.losers is not None]
        entries = [said for said in here if isinstance(said, Entry)]
        for seats, said_here in ((builders, here), (players, entries), (finishers, results)):
            seats[node] = {said.seat for said in said_here}
            seats[node].update(*(seats[child] for child in node.children))

        for said, signed in node.made_of:
            if are_the_rest(builders[node], said.seat, node.step - 1):
                accepted.add(signed.payload)
        alike: dict[tuple[int, ...] | None, set[int]] = {}
        for seal in results:
            alike.setdefault(seal.losers, set()).add(seal.seat)
        for said, signed in node.said:
            if not isinstance(said, Seal) or said.seat in players[node]:
                continue
            agreeing = finishers[node] if said.losers is None else alike[said.losers]
            # Without digests, one loser who walks away must not leave the sealers to be framed.
            has_a_second = said.losers is not None and len(agreeing) > 1
            if are_the_rest(agreeing, said.seat, node.step) or (
                has_a_second and not charter.has_witnesses
            ):
                accepted.add(signed.payload)
    return frozenset(accepted)


def _leaving(messages: Sequence[Message]) -> Iterator[EarlySeal | Seal]:
    for said, _ in messages:
        if isinstance(said, EarlySeal) or (isinstance(said, Seal) and said.losers is None):
            yield said
