"""One match on this peer: its ledger, its links, and the seats that we play."""

import secrets
from collections.abc import Mapping

import trio

from p2pcards import wire
from p2pcards.errors import IllegalMove, P2PCardsError
from p2pcards.games.moves import RESIGN, Move
from p2pcards.games.view import View
from p2pcards.match.asides import Again, Chat
from p2pcards.match.seat import Seat
from p2pcards.net.mesh import Mesh
from p2pcards.net.network import Network
from p2pcards.net.tasks import Signal, background
from p2pcards.node.frames import Attach, SeatInfo, Start, TableInfo
from p2pcards.node.ledger import Ledger
from p2pcards.node.plan import Fixture
from p2pcards.node.players import Player
from p2pcards.store.home import Home
from p2pcards.store.transcript import Transcript
from p2pcards.text.safety import made_plain
from p2pcards.translator import told_apart

_GATHER_SECONDS = 0.05


class Session:
    def __init__(self, fixture: Fixture, home: Home, changed: Signal) -> None:
        self.charter, self.plan = charter, plan = fixture
        self.seat = plan.seat
        """The user's own seat. None for a spectator."""
        self.names = told_apart(charter.names)
        self.changed = changed
        self.ledger = Ledger(charter, home if plan.local else None, changed)
        self.referee = self.ledger.referee
        keys = home.deck_keys(charter.id) if plan.local else {}
        self._seats: dict[int, Seat] = {}
        for local in plan.local:
            identity = home.identity.derive(local.sibling) if local.sibling else home.identity
            if local.seat not in keys:
                raise home.damaged()
            self._seats[local.seat] = Seat(
                self.referee, local.seat, identity, keys[local.seat], secrets.SystemRandom()
            )
        self.remote = set(range(len(charter.members))) - self._seats.keys()
        self.mesh = Mesh(self.ledger, charter.keys, self._seats, plan.contacts, changed)
        self.resigning = False
        self._resumed = False
        self._view: tuple[int, View] | None = None
        self._progress = (0, trio.current_time())

    # What screens read.

    @property
    def view(self) -> View:
        if self._view is None or self._view[0] != self.referee.step:
            own = None if self.seat is None else self._seats[self.seat]
            self._view = self.referee.step, own.view() if own else View(self.referee.game, None)
        return self._view[1]

    @property
    def my_turn(self) -> bool:
        return self.seat is not None and self._must_move(self.seat)

    @property
    def catching_up(self) -> bool:
        """Back from a crash, we hear from another seat before we sign anything."""
        anyone_to_ask = self.remote - self.referee.seals.keys() and self.referee.current
        return self._resumed and not self.mesh.caught_up and bool(anyone_to_ask)

    @property
    def awaited(self) -> list[int]:
        if self.is_over:
            return []
        return sorted(self.remote) if self.catching_up else self.referee.awaited

    @property
    def waited(self) -> float:
        """Seconds since the log last grew."""
        length, since = self._progress
        return trio.current_time() - since if length == len(self.referee.record) else 0

    @property
    def is_over(self) -> bool:
        return self.ledger.verdict != "unfinished"

    @property
    def left_early(self) -> set[int]:
        return {seat for seat, seal in self.referee.seals.items() if seal.losers is None}

    @property
    def losses(self) -> tuple[int, ...]:
        """By seat, at this table, with this match counted once it is sealed."""
        lost = self.referee.result or () if self.referee.sealed else ()
        return tuple(count + (seat in lost) for seat, count in enumerate(self.plan.losses))

    def transcript(self) -> Transcript:
        """Only what was stored, since a file is one more way of sending."""
        return Transcript.of(self.charter, self.ledger.stored_messages())

    def table_info(self) -> TableInfo:
        charter, bots = self.charter, {local.seat for local in self.plan.local if local.sibling}
        players = tuple(SeatInfo(m.name, m.key, n in bots) for n, m in enumerate(charter.members))
        terms = charter.game, charter.rules, charter.options, len(players), self.plan.games
        return TableInfo(self.plan.table, *terms, players, started=True)

    def start_frame(self) -> Start:
        return Start(self.charter, tuple(self.mesh.contacts), self.plan.number)

    # What the user does.

    def play(self, move: Move | str) -> None:
        """Raises `IllegalMove`, with the reason, if the move can't be made now."""
        if not self.my_turn:
            raise IllegalMove("It is not your turn.")
        self.ledger.add_own(self._own_seat().play(move))

    def resign(self) -> None:
        """At once if it is our turn, and otherwise at our next."""
        self._own_seat()
        self.resigning = True
        self.changed.notify()

    def say(self, line: str) -> None:
        seat = self._own_seat()
        if line := made_plain(line):
            chat = Chat(self.referee.match, seat.number, secrets.randbits(31), line)
            self.ledger.take(wire.encode(seat.sign(chat)))

    def ask_rematch(self) -> None:
        """For our own seat and for our bots."""
        for seat in self._seats.values():
            self.ledger.take(wire.encode(seat.sign(Again(self.referee.match, seat.number))))

    def view_for_hint(self) -> View:
        """A bot may advise the user only against bots that run here."""
        if self.remote:
            raise P2PCardsError("Hints are only for games against your own bots.")
        if not self.my_turn:
            raise IllegalMove("It is not your turn.")
        return self.view

    def _own_seat(self) -> Seat:
        if self.seat is None:
            raise P2PCardsError("You are only watching this table.")
        return self._seats[self.seat]

    # Running.

    async def load(self) -> None:
        await self.ledger.load()
        self._resumed = bool(self.referee.record)

    async def run(self, network: Network, players: Mapping[int, Player]) -> None:
        """Until cancelled. The links outlive that just long enough to say goodbye."""

        async def keep_links() -> None:
            with links:
                attach = self.referee.match, self.plan.secret
                await self.mesh.run(network, lambda: Attach(*attach, network.addresses))

        links = trio.CancelScope(shield=True)
        async with background() as nursery:
            nursery.start_soon(keep_links)
            for seat, player in players.items():
                nursery.start_soon(self._play_for, seat, player)
            try:
                await self._act_automatically()
            except trio.Cancelled:
                self._leave()
                with trio.CancelScope(shield=True):
                    await self.mesh.say_goodbye()
                raise
            finally:
                links.cancel()

    def _must_move(self, seat: int) -> bool:
        return self._seats[seat].must_move and not self.catching_up

    async def _act_automatically(self) -> None:
        while True:
            change = self.changed.next()
            if self.ledger.failure:
                raise self.ledger.failure
            if self.resigning and self.my_turn:
                self.play(RESIGN)
            for seat in () if self.catching_up else self._seats.values():
                if signed := seat.act_automatically():
                    self.ledger.add_own(signed)
                    self.ledger.commit()
                    await self.mesh.flush()
                    break
            await self._commit_with_the_rest_of_the_step()
            if len(self.referee.record) != self._progress[0]:
                self._progress = len(self.referee.record), trio.current_time()
            await change.wait()

    async def _commit_with_the_rest_of_the_step(self) -> None:
        """Several seats' entries tend to come together, and one write to disk does for all."""
        referee, step = self.referee, self.referee.step
        part_way = referee.current is not None and len(referee.awaited) < len(referee.current.due)
        if part_way and not self.ledger.is_stored and self.remote.issuperset(referee.awaited):
            with trio.move_on_after(_GATHER_SECONDS):
                await self.changed.until(lambda: referee.step > step)
        self.ledger.commit()

    async def _play_for(self, number: int, player: Player) -> None:
        seat = self._seats[number]
        while True:
            await self.changed.until(lambda: self._must_move(number))
            step = self.referee.step
            move = await player.choose(seat.view())
            if step == self.referee.step and self._must_move(number):
                self.ledger.add_own(seat.play(move))

    def _leave(self) -> None:
        if self.ledger.failure:
            return
        for seat in self._seats.values():
            if signed := seat.leave():
                self.ledger.add_own(signed)
        self.ledger.commit()
