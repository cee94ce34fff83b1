"""The two line-ups. Once the faults have stopped, neither may wait for ever."""

import trio

from p2pcards.audit.score import Played, Score
from p2pcards.audit.verdict import judge
from p2pcards.net.tasks import background
from p2pcards.peer import interrupted, list_unfinished
from p2pcards.peer.finder import _ask
from p2pcards.persistence.returning import place_to_return_to
from p2pcards.table import HostUnreachable, TableRefused, Terms
from p2pcards.table.lobby.session import NOT_AS_SHOWN
from tests.peer.simulation.checks import Checks
from tests.peer.simulation.faults import Storm
from tests.peer.simulation.people import Person
from tests.peer.steps import rows

CALM_SECONDS = 1200
"""The longest honest wait is well under this."""
LOST_SECONDS = 100
"""With no match for so long, a person looks for the table afresh, as by scanning its code."""


class AnyTable(Storm):
    def __init__(self, seed):
        super().__init__(seed)
        rng = self.rng
        self.game = "durak" if rng.random() < 0.02 else "shed"
        self.restlessness = rng.choice([0.05, 0.15, 0.4])
        self.forfeit_after = rng.choice([5, 30])
        self.is_fine = rng.random() < 0.15
        """Only whims and lies go wrong."""
        self.is_over, self.latecomers = False, []

    def gather(self, kinds, liars):
        self.set_up(len(kinds), 0 if self.is_fine else self.rng.choice([1, 3, 10]))
        pairs = zip(self.disks, kinds, strict=True)
        self.people = [Person(self, *pair, self.rng.random() < liars) for pair in pairs]
        self.checks = Checks(self)
        self.overhear, self.upset = self.checks.overhear, self.checks.upset

    def offer(self, seats, **terms):
        options = {"deck": 24} if self.game == "durak" else {}
        options |= {"clock": self.rng.choice(["off", 5])}
        options |= {"spectators": self.rng.choice(["no", "yes"])}
        return Terms(self.game, seats, options, **terms)

    async def play(self):
        with self.checks.watching():
            async with background() as nursery:
                try:
                    for person in self.people:
                        nursery.start_soon(person.live)
                    nursery.start_soon(self.keep_checking)
                    await (trio.sleep(self.calm_at) if self.is_fine else self.weather())
                    await self.until_settled()
                finally:
                    self.is_over = True

    async def keep_checking(self):
        while True:
            self.checks.tick()
            await trio.sleep(1)

    async def until_settled(self):
        before = {each.charter.id for person in self.people for each in person.home.matches()}
        deadline = trio.current_time() + CALM_SECONDS
        while not self.is_settled(before):
            assert trio.current_time() < deadline, "a table waits for ever"
            await trio.sleep(2)

    async def join(self, host, person, peer):
        tables = await _ask(peer.network, host.table.hosted.invite.addresses, host.key, b"")
        return peer.join(tables[0], person.options) if tables else None

    def note_error(self, person, error):
        was_lied_to = any(each.is_a_liar for each in self.people)
        assert error.text != NOT_AS_SHOWN or was_lied_to, error
        if isinstance(error, TableRefused | HostUnreachable):
            person.home.set("sitting at", b"")


class OpenTable(AnyTable):
    """All who are left must play one more match together, and agree on the score."""

    def __init__(self, seed):
        super().__init__(seed)
        rng = self.rng
        people = rng.choice([2, 3, 3, 3, 4, 4, 5])
        first = rng.choice(["page", "page", "headless", "node" if people > 2 else "page"])
        others = rng.choices(["page", "phone", "headless"], k=people - 2)
        self.gather([first, "page", *others], liars=0.2)
        self.latecomers = [each for each in self.people[2:] if rng.random() < 0.4]
        self.last_dealt = {}
        self.count["open line-ups"] += 1

    def may_go(self, person):
        """Two players must stay, and one of them at a page, to set the pace."""
        others = [each for each in self.people if each is not person and not each.is_gone]
        kinds = [each.kind for each in others if each.kind != "node"]
        return len(kinds) >= 2 and "page" in kinds

    @property
    def largest(self):
        hosts = [each for each in self.people if each.hosts]
        return max(hosts, key=lambda e: (len(e.table.session.lobby.people), e.key), default=None)

    async def find_a_seat(self, person, peer):
        if place := place_to_return_to(peer.home):
            return peer.resume(place, person.options)
        if self.largest and person.kind != "node":
            return await self.join(self.largest, person, peer)
        laptops = [each for each in self.people if each.kind != "phone" and not each.is_gone]
        if not self.largest and person is laptops[0]:
            terms = self.offer(2, evening="play on", host_plays=person.kind != "node")
            return peer.host(terms, person.options)
        return None

    def sends_away(self, person):
        """People go and look if their table has split, or its host is at an address nobody has.

        They never leave a table whose host they can reach and that is the only one.
        """
        table, now = person.table, trio.current_time()
        scheduled = table.session and table.session.lobby and table.session.lobby.scheduled
        if self.last_dealt.get(person, [None])[0] != (table, scheduled):
            self.last_dealt[person] = (table, scheduled), now
        is_idle = now - self.last_dealt[person][1] > LOST_SECONDS
        if table.session is None:
            goes = table.match and (table.match.is_over or table.match.is_sealing) and is_idle
        else:
            elsewhere = self.largest is None or self.largest.table.id != table.id
            is_lost = table.session.has_lost_the_host and person.kind == "phone"
            is_late = now > self.calm_at + 3 * LOST_SECONDS
            goes = table.session.has_closed or (elsewhere and is_late) or (is_lost and is_idle)
            goes = goes and (table.session.is_free or is_lost)
            was_lied_to = any(each.is_a_liar for each in self.people)
            if table.results.closed and was_lied_to and is_late and not elsewhere:
                # A host signed a closing and played on. Whoever holds that rightly stays away.
                self.largest.table.close_for_everybody()
        if goes:
            self.count["people who had to find the table afresh"] += 1
            person.home.set("sitting at", b"")
            person.leave(table.leave)
        return goes

    @property
    def staying(self):
        return [each for each in self.people if not each.is_gone and each.kind != "node"]

    def is_settled(self, before):
        tables = [each.table for each in self.staying]
        if not all(table and table.session and table.session.lobby for table in tables):
            return False
        views = {(t.id, t.session.info.host.key, t.results.score.tallies) for t in tables}
        self.score = rows(tables[0].results.score.tallies)
        self.counted = set(tables[0].results.held)
        return len(views) == 1 and all(
            any(m.verdict == "fair" and m.charter.id not in before for m in each.home.matches()[:3])
            for each in self.staying
        )

    def check(self):
        """The score is what `standings` makes of the files, unless some have left with theirs."""
        audits = self.checks.check_homes()
        if not any(each.is_gone or each.is_a_liar for each in self.people):
            found = [audits[match] for match in self.counted]
            played = (Played.of(f.charter, f.signers, f.losers, f.forfeit) for f in found)
            counted = rows(Score(played).tallies)
            assert _scored(counted) == _scored(self.score), "the score is not the standings"
            self.count["scores compared with the standings"] += 1


def _scored(score):
    return {name: row for name, row in score.items() if any(row)}


class FixedTable(AnyTable):
    """Everybody must get up with nothing unfinished. The patient must have played every match."""

    def __init__(self, seed):
        super().__init__(seed)
        rng = self.rng
        seats = rng.choice([2, 2, 3, 3, 4])
        self.is_patient = rng.random() < 0.5
        if self.is_patient:
            self.restlessness, self.forfeit_after = 0, None
        if seats == 2 and rng.random() < 0.03:
            self.game = "daupun"
        self.terms = self.offer(seats, games=rng.choice([1, 2, 3]))
        kinds = rng.choices(["page", "headless"], k=seats)
        self.gather(kinds, liars=0 if self.is_patient else 0.2)
        self.count["fixed line-ups"] += 1

    def may_go(self, person):
        return not self.is_patient and all(each.home.matches() for each in self.people)

    async def find_a_seat(self, person, peer):
        if any(each.needs_its_player for each in list_unfinished(peer.home)):
            return peer.resume(interrupted(peer.home, None), person.options)
        host = self.people[0]
        if peer.home.matches() or host.is_gone:
            return None
        if person is host:
            return peer.host(self.terms, person.options)
        return await self.join(host, person, peer) if host.hosts else None

    def sends_away(self, person):
        """Somebody at a page gets up when it is over, or when they wait for one who has gone."""
        table, match = person.table, person.table.match
        others = [each for each in self.people if each is not person]
        has_left = any(each.is_gone or self.is_done(each) for each in others)
        if not (match and (match.is_over or match.is_sealing)):
            goes = has_left and not (match and match.holds_a_hand)
        elif match.setup.number < self.terms.games and match.standing.losers is not None:
            goes = has_left or (match.is_over and not match.allows_rematch)
        else:
            goes = table.session is None or table.session.is_through or has_left
        if goes:
            person.leave(table.go_home)
        return goes

    def is_done(self, person):
        is_needed = any(each.needs_its_player for each in list_unfinished(person.home))
        has_played = person.home.matches() or self.people[0].home.matches()
        return bool(person.table is None and has_played and not is_needed)

    def is_settled(self, before):
        if self.is_patient and any(each.home.matches(only_open=True) for each in self.people):
            return False
        return all(each.is_gone or self.is_done(each) for each in self.people)

    def check(self):
        self.checks.check_homes()
        if not self.is_patient:
            return
        homes = [each.home for each in self.people]
        histories = [[home.transcript(m.charter) for m in home.matches()] for home in homes]
        assert {len(history) for history in histories} == {self.terms.games}
        for copies in zip(*histories, strict=True):
            found = [judge(copy) for copy in {frozenset(c.messages): c for c in copies}.values()]
            assert len({(f.charter.id, f.head, f.losers) for f in found}) == 1
            assert {f.verdict for f in found} == {"fair"}
