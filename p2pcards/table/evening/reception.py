"""The keeper's links: who is let in, what they say, and what they are told."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from p2pcards.net import limits
from p2pcards.net.addresses import Address
from p2pcards.net.errors import Violation
from p2pcards.table.evening.company import Attendee
from p2pcards.table.evening.frames import DealOutcome, Ended, Evening, Ready, Remark
from p2pcards.table.evening.talk import Talk
from p2pcards.table.frames import Bye, ChooseSeat, DrawLots, Sit, Start, TableInfo
from p2pcards.table.outputs import LinkEnd, Outputs
from p2pcards.table.seating import teams_at
from p2pcards.wire import Record

if TYPE_CHECKING:
    from p2pcards.table.evening.keeper import Keeper


@dataclass
class _Told:
    news: Evening | TableInfo | None = None
    last_remark: Remark | None = None


class Reception:
    def __init__(self, keeper: "Keeper", talk: Talk, out: Outputs) -> None:
        self._keeper, self._talk, self._out = keeper, talk, out
        self._told: dict[LinkEnd, _Told] = {}
        self._reports: dict[bytes, Ended] = {}

    @property
    def has_a_1_0_peer(self) -> bool:
        return any(link.version == 1 for link in self._told)

    def reported_outcome(self) -> DealOutcome | None:
        """The first seat's, once all that are here have given one, or asked for the next deal."""
        deal = self._keeper.evening.deal
        assert deal is not None
        seats = filter(None, map(self._keeper.company.get, deal.charter.keys))
        here = [each for each in seats if each.link]
        reports = {k: each for k, each in self._reports.items() if each.match == deal.charter.id}
        if not (here and all(each.key in reports or each.is_ready for each in here)):
            return None
        given = (reports[each.key].outcome for each in here if each.key in reports)
        return next(given, DealOutcome())

    def seat_guest(self, link: LinkEnd, sit: Sit, addresses: tuple[Address, ...]) -> None:
        keeper = self._keeper
        known = keeper.company.get(link.key)
        if reason := self._why_not(link, known):
            return self._out.refuse(link, reason)
        if known and known.link:
            # It has dialled again, so its earlier link is dead. If not, that is its twin's.
            self.refuse(known.link, None if known.last_nonce == sit.nonce else "shared key")
        attendee = known or Attendee(sit.name, link.key)
        attendee.name, attendee.addresses, attendee.link = sit.name, addresses, link
        attendee.last_nonce = sit.nonce
        attendee.nonce = sit.nonce if link.version == 1 else None
        keeper.company.add(attendee)
        link.holds_a_seat = True
        self._told[link] = _Told()
        return None

    def admit_spectator(self, link: LinkEnd) -> None:
        info = self._keeper.info
        if not info.allows_spectators:
            self._out.refuse(link, "no spectators")
        elif link.version == 1 and not info.suits_release_1_0:
            self._out.refuse(link, "version")
        elif sum(not each.holds_a_seat for each in self._told) >= limits.SPECTATORS:
            self._out.refuse(link, "full")
        else:
            self._told[link] = _Told()

    def refuse(self, link: LinkEnd, reason: str | None) -> None:
        del self._told[link]
        if reason is None:
            self._out.hang_up(link)
        else:
            self._out.refuse(link, reason)

    def tell_everybody(self, evening: Evening) -> None:
        for link, told in list(self._told.items()):
            if link.version == 1 and evening.deal:
                self.refuse(link, "version")
                self._keeper.see_off(link.key)
                continue
            news = evening.info.for_link_1() if link.version == 1 else evening
            if news and news != told.news:
                told.news = news
                self._out.send(link, news)
            for remark in self._talk.since(told.last_remark) if link.version > 1 else ():
                told.last_remark = remark
                self._out.send(link, remark)
        self._talk.unconfirmed.clear()

    def start_as_an_ordinary_table(self, start: Start) -> None:
        for link in self._told:
            if link.holds_a_seat and link.key not in start.charter.keys:
                self._out.refuse(link, "full")
            else:
                self._out.hang_up(link, start)
        self._told.clear()

    def close(self, reason: str | None) -> None:
        """With no reason, everybody keeps dialling us."""
        for link in list(self._told):
            self.refuse(link, "gone" if link.version == 1 else reason)

    def link_made(self, link: LinkEnd) -> None:
        raise AssertionError("a reception dials nobody")

    def frame_came(self, link: LinkEnd, frame: Record) -> None:
        keeper = self._keeper
        guest, evening = keeper.company.on(link), keeper.evening
        if isinstance(frame, Bye):
            self.refuse(link, None)
            if guest:
                keeper.see_off(guest.key)
        elif guest is None or link.version == 1:
            raise Violation("a frame is out of place")
        elif isinstance(frame, Ready):
            guest.kind, guest.last_nonce = "person" if frame.by_hand else "headless", frame.nonce
            if frame.edition == evening.edition and not _is_spent(frame.nonce, evening):
                guest.nonce = frame.nonce
        elif isinstance(frame, Ended):
            if evening.deal and evening.deal.has_the_seats_of(frame.outcome):
                self._reports[guest.key] = frame
        elif isinstance(frame, Remark):
            self._talk.hear(frame, only_from=(guest.key, guest.name))
        elif not isinstance(frame, ChooseSeat | DrawLots):
            raise Violation("a frame is out of place")
        elif not teams_at(evening.info):
            pass  # The rules have changed under it.
        elif isinstance(frame, ChooseSeat):
            keeper.choose_seat(frame, guest.key)
        else:
            keeper.draw_lots()

    def link_lost(self, link: LinkEnd, refusal: str | None) -> None:
        del self._told[link]
        if guest := self._keeper.company.on(link):
            guest.link = guest.nonce = None
            if link.version == 1:  # It can't say goodbye.
                self._keeper.see_off(guest.key)

    def _why_not(self, link: LinkEnd, known: Attendee | None) -> str | None:
        keeper = self._keeper
        info = keeper.info
        if link.key in keeper.keeping.turned_away:
            return "turned away"
        if link.key == info.keeper.key or (known and known.is_ours):
            return "shared key"
        if link.version == 1 and not info.suits_release_1_0:
            return "version"
        if known:
            return None
        if link.version == 1 and not keeper.has_a_free_chair:
            return "full"
        return None if keeper.company.make_room([each.key for each in info.players]) else "full"


def _is_spent(nonce: bytes, evening: Evening) -> bool:
    members = evening.deal.charter.members if evening.deal else ()
    return any(member.nonce == nonce for member in members)
