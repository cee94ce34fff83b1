"""Who takes a table over from its keeper. Everybody works that out alike, from one record."""

from p2pcards.table.evening.frames import Evening, Person

SILENCE_SECONDS = 10.0
"""A keeper that has lost its links for less than this keeps its table."""
TURN_SECONDS = 5.0
"""How long each heir has to take over, before the next one does."""


def heirs(evening: Evening) -> list[Person]:
    """A seat of the latest deal comes first, since only it can relay that deal to the phones."""
    in_the_deal = evening.deal.charter.keys if evening.deal else []
    laptops = [
        person
        for person in evening.people
        if person.addresses and person.kind != "bot" and person.key != evening.info.keeper.key
    ]
    return sorted(
        laptops, key=lambda p: (p.status == "away", p.key not in in_the_deal, p.kind != "person")
    )


def seconds_before_taking_over(evening: Evening, key: bytes, was_handed_over: bool) -> float:
    line = [heir.key for heir in heirs(evening)]
    place = line.index(key) if key in line else len(line)
    return place * TURN_SECONDS + (0 if was_handed_over else SILENCE_SECONDS)


def precedence(evening: Evening) -> tuple[int, int, int, bytes]:
    """Of two keepers of one table, the greater stays. A laptop that was cut off alone is less."""
    here = sum(person.status != "away" and person.kind != "bot" for person in evening.people)
    return evening.info.deals, here, evening.term, evening.info.keeper.key
