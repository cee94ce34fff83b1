"""This module puts a night's record into words: its rounds, its overrides and its faults."""

from p2pcards.club import record
from p2pcards.club.night import Night, Override, Round
from p2pcards.club.ranking import Fault
from p2pcards.text import Text
from p2pcards.translator import Translator
from p2pcards.wording.club_words import name_of

RULES = Text(
    "First place scores 3 and last place 0, with even steps between, and a bye scores 1.5. The "
    "final decides the top places. Other ties go by the opponents' average points, then by wins, "
    "then by who checked in first."
)

_WHY_OUT = {
    "left": Text("{name} left."),
    "absent": Text("{name} did not come to their table."),
    "dropped": Text("The organiser dropped {name}."),
}
_FAULTS = {
    "missing": Text("The transcript of match {match} is missing, so it is not counted."),
    "other": Text("Match {match} is not the one that the record describes, so it is not counted."),
    "replayed": Text("Match {match} replays a table that had a result, so it is not counted."),
    "unlisted": Text("Match {match} was played on this night, and the record leaves it out."),
}


def round_title(each: Round, tr: Translator) -> str:
    return tr("The final") if each.is_final else tr("Round {round}", round=each.number)


def fault(found: Fault, tr: Translator) -> str:
    said, deal = tr(_FAULTS[found.kind].template, match=found.match.hex()[:8]), found.deal
    if deal is None:
        return said
    return f"{tr('Round {round}, table {table}', round=deal.round, table=deal.table)}. {said}"


def overrides(night: Night, tr: Translator) -> list[str]:
    return [
        f"{round_title(night.rounds[each.round - 1], tr)}. {_override(each, night, tr)}"
        for each in night.overrides
    ]


def _override(override: Override, night: Night, tr: Translator) -> str:
    def name(key: bytes) -> str:
        return name_of(night.entrants[key].name, tr)

    match override.event:
        case record.CheckedOut(key, why):
            return tr(_WHY_OUT[why].template, name=name(key))
        case record.Moved(key, record.BYE, True):
            return tr("The organiser gave {name} a bye.", name=name(key))
        case record.Moved(key, record.BYE, False):
            return tr("{name} got a bye, since too few were left at their table.", name=name(key))
        case record.Moved(key, table):
            return tr("The organiser seated {name} at table {n}.", name=name(key), n=table)
        case record.Replayed(table):
            return tr("Table {n} was to be dealt again.", n=table)
        case record.Relinked(old, None):
            return tr("The link to a new key of {name} was undone.", name=name(old))
        case record.Relinked(old):
            return tr("{name} went on under a new key.", name=name(old))
