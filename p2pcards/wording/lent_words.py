"""This module says who holds the hands of a table's lent seats, for the terminal and the page."""

from p2pcards.names import is_lent, unmarked
from p2pcards.table import Table
from p2pcards.translator import Translator
from p2pcards.wording.evening_words import host_name
from p2pcards.wording.seat_names import shown_names


def holder_in_match(table: Table, tr: Translator) -> str:
    """Name the host that dealt the table's match. It may have no seat, or have left since."""
    match, lobby = table.match, table.session and table.session.lobby
    assert match is not None
    place = match.setup.host_place
    if place < len(match.names):
        return shown_names(match.charter.names, tr)[place]
    person = lobby and lobby.person(match.setup.peers[place])
    return shown_names([person.name], tr)[0] if person else tr("the host")


def who_holds_hands(table: Table, tr: Translator) -> list[str]:
    """Tell of the lent seats in the match or, between matches, of all that are at the table."""
    match, lobby = table.match, table.session and table.session.lobby
    if match and not match.is_over:
        holder = holder_in_match(table, tr)
        players = [(each.key, each.name) for each in match.charter.members]
    elif lobby:
        holder = host_name(lobby, tr)
        players = [(p.key, p.name) for p in lobby.people if p.is_here and p.kind != "node"]
    else:
        return []
    shown = shown_names([unmarked(name) for _, name in players], tr)
    lent = {key: shown[place] for place, (key, name) in enumerate(players) if is_lent(name)}
    told = []
    if lent.pop(table.own_key, None):
        told.append(tr("{name}'s laptop holds your hand, and its owner could see it.", name=holder))
    if lent:
        told.append(
            tr(
                "{name}'s laptop holds the {n|hand|hands} of {names}, and its owner could see "
                "{n|it|them}.",
                name=holder,
                names=", ".join(sorted(lent.values())),
                n=len(lent),
            )
        )
    return told
