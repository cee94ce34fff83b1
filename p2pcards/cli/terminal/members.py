"""This module tells of new keys at a table, and carries out ``link`` and ``unlink``."""

from collections.abc import Sequence

from p2pcards.cli.terminal.news import News
from p2pcards.cli.terminal.screen import Screen
from p2pcards.crypto.signing import fingerprint
from p2pcards.errors import BadInput
from p2pcards.members.regulars import Regular
from p2pcards.names import as_read, unmarked, visible
from p2pcards.table import Person, Returning, SeatInfo, Table, TableMembers
from p2pcards.wording import member_words
from p2pcards.wording.member_words import short_key

COMMANDS = ("link", "unlink")
_FEWEST_DIGITS = 4


class MembersTeller:
    """A `MembersTeller` tells who has come back under a new key, and what became of that."""

    def __init__(self, table: Table, screen: Screen, typing: bool) -> None:
        self._table, self._screen, self._typing = table, screen, typing
        self._news = News()

    def not_asked_about(self, namesakes: Sequence[SeatInfo]) -> list[SeatInfo]:
        """Leave out those whom the host is asked about, which is warning enough."""
        members = self._table.members if self._typing and namesakes else None
        asked = [each.person.key for each in members.returning] if members else []
        return [each for each in namesakes if each.key not in asked]

    def catch_up(self) -> None:
        members, screen, is_new = self._table.members, self._screen, self._news.is_new
        if members is None:
            return
        returning = members.returning if self._typing else []
        for each in returning:
            if is_new(f"back {each.person.key.hex()}", True):
                self._ask(each, is_the_only_one=len(returning) == 1)
        for link in members.news:
            if is_new(link.id.hex(), True):
                screen.say(member_words.news(link, members), style="green")
                if self._typing:
                    name = visible(link.statement.name)
                    screen.say("If that is wrong, type: unlink {name}", "dim", name=name)
        for link in members.links:
            if link.voucher not in (None, members.own_key) and is_new(link.id.hex(), True):
                screen.say(member_words.about(link, members.own_key), style="dim")
        for link in members.contested:
            if is_new(f"contested {link.id.hex()}", True):
                screen.say(member_words.contested(link), style="yellow")
        if members.offer and self._typing and is_new("offer", members.offer):
            screen.say(member_words.offered(members.offer), style="cyan")
            screen.say("To agree, type: link me", "dim")

    def _ask(self, returning: Returning, is_the_only_one: bool) -> None:
        screen, (person, regulars) = self._screen, returning
        said = member_words.question(returning), member_words.EFFECT
        screen.write(" ".join(map(screen.tr, said)), "cyan")
        for regular in regulars:
            if len(regulars) > 1:
                whom = f"{short_key(regular.key)} {short_key(person.key)}"
            else:
                whom = "" if is_the_only_one else visible(unmarked(person.name))
            typed = f"{screen.tr.word('link')} {whom}".rstrip()
            record = member_words.record_of(regular)
            screen.say("{what}. To confirm, type: {typed}", "cyan", what=record, typed=typed)


def obey(command: str, rest: str, table: Table, screen: Screen) -> None:
    """Carry out one of `COMMANDS`."""
    members = table.members
    if members is None:
        raise BadInput("This match has outlasted its table, so only its moves are left.")
    if command == "unlink":
        _unlink(rest, members, screen)
    elif members.offer and rest.lower() in ("me", screen.tr.word("me")):
        members.answer_offer(is_ours=True)
    elif table.hosted is None:
        raise BadInput("Only the host can confirm a new key, and only of somebody here.")
    else:
        members.vouch(*_old_and_new(rest, members))


def _old_and_new(typed: str, members: TableMembers) -> tuple[bytes, bytes]:
    """Find the two keys that are meant. One name will do if it is the same, and none if asked."""
    pairs = [
        (regular.key, person.key)
        for person, regulars in members.returning
        for regular in regulars
        if not typed or _means(typed, person)
    ]
    words = typed.split()
    halves = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words))]
    pairs = pairs or [
        (old.key, new.key)
        for old_words, new_words in [(typed, typed), *halves]
        for new in members.here
        if _means(new_words, new)
        for old in members.absent_regulars(new.key)
        if _means(old_words, old)
    ]
    if not pairs:
        raise BadInput("Only the score of somebody who is away can go to somebody here.")
    if len(pairs) > 1:
        choices = "; ".join(f"link {short_key(old)} {short_key(new)}" for old, new in pairs)
        raise BadInput("That could mean several keys. Type one of: {choices}", choices=choices)
    return pairs[0]


def _means(typed: str, who: Person | Regular) -> bool:
    is_its_key = len(typed) >= _FEWEST_DIGITS and fingerprint(who.key).startswith(typed.lower())
    return is_its_key or as_read(typed) in (as_read(who.name), as_read(unmarked(who.name)))


def _unlink(name: str, members: TableMembers, screen: Screen) -> None:
    """Undo the latest link under this name, which is the likeliest to be wrong."""
    ours = dict.fromkeys([*members.news, *members.links])
    meant = [
        link
        for link in ours
        if link.may_be_undone_by(members.own_key)
        and as_read(name) in ("", as_read(link.statement.name))
    ]
    if not meant:
        raise BadInput(
            "No link of anybody here is yours to undo.",
            in_terminal="See all that are with: {p2pcards} links",
        )
    if len({as_read(link.statement.name) for link in meant}) > 1:
        raise BadInput("That could mean several players. Add a name, or have one change it.")
    link = max(meant, key=lambda each: each.statement.made)
    members.undo(link.id)
    screen.say("The link of {name}'s keys is undone.", name=visible(link.statement.name))
