"""Tonight's score, by key."""

from collections.abc import Sequence

from msgspec.structs import replace

from p2pcards import wire
from p2pcards.table.evening.frames import Deal, DealOutcome, Tally
from p2pcards.wire import Count, Record, Word

Score = tuple[Tally, ...]


class PastEvening(Record, frozen=True):
    """What the history keeps. Stored, so a new field goes last and has a default."""

    game: Word
    deals: Count
    score: Score


def recounted(score: Score, deal: Deal, outcome: DealOutcome) -> Score:
    """With this outcome in place of any that the deal had, since a late seal can change one."""
    tallies = {tally.key: tally for tally in score}
    earlier = deal.outcome or DealOutcome()
    for seat, member in enumerate(deal.charter.members):
        if deal.outcome and member.key not in tallies:
            continue  # It has been joined to another key's since.
        tally = tallies.get(member.key, Tally(member.name, member.key))
        lost = (seat in (outcome.losers or ())) - (seat in (earlier.losers or ()))
        forfeited = (seat in outcome.forfeit) - (seat in earlier.forfeit)
        tallies[member.key] = Tally(
            member.name,
            member.key,
            tally.deals + (deal.outcome is None),
            max(0, tally.losses + lost),
            max(0, tally.forfeits + forfeited),
        )
    return tuple(tallies.values())[-wire.MAX_ITEMS :]


def joined(score: Score, old: Tally, name: str, key: bytes) -> Score:
    """For somebody who has come back under a new key."""
    new = next((tally for tally in score if tally.key == key), Tally(name, key))
    both = replace(
        new,
        deals=new.deals + old.deals,
        losses=new.losses + old.losses,
        forfeits=new.forfeits + old.forfeits,
    )
    return tuple(both if tally == old else tally for tally in score if tally.key != key)


def best_first(score: Sequence[Tally]) -> list[Tally]:
    return sorted(score, key=lambda tally: (tally.losses + tally.forfeits, -tally.deals))
