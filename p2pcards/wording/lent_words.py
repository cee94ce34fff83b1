"""This module says who holds the hands of a table's lent seats, for the terminal and the page."""

from p2pcards.table import Table
from p2pcards.translator import Translator
from p2pcards.wording.seat_names import is_lent, shown_names, unmarked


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
    """Tell of the lent seats in the match, and of those that wait for one."""
    held: dict[bytes, tuple[str, str]] = {}  # The holder's name and the player's, by the latter.
    if lobby := table.session and table.session.lobby:
        [host] = shown_names([lobby.info.host.name], tr)
        held |= {p.key: (host, p.name) for p in lobby.people if p.is_here and is_lent(p.name)}
    if table.match and not table.match.is_over:
        lent = [member for member in table.match.charter.members if is_lent(member.name)]
        held |= {member.key: (holder_in_match(table, tr), member.name) for member in lent}
    told = []
    if own := held.pop(table.own_key, None):
        told.append(tr("{name}'s laptop holds your hand, and its owner could see it.", name=own[0]))
    for holder in dict.fromkeys(holder for holder, _ in held.values()):
        names = sorted(unmarked(name) for each, name in held.values() if each == holder)
        told.append(
            tr(
                "{name}'s laptop holds the {n|hand|hands} of {names}, and its owner could see "
                "{n|it|them}.",
                name=holder,
                names=", ".join(shown_names(names, tr)),
                n=len(names),
            )
        )
    return told
