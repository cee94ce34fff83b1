"""A club night on the pretend network, and records that are made up without any play."""

import itertools
import random

import trio

from p2pcards.audit.score import Played
from p2pcards.club import record
from p2pcards.club.night import Night
from p2pcards.club.ranking import rank
from p2pcards.club.service import Club, ClubSettings
from p2pcards.club.tables import TableShapes
from p2pcards.crypto.signing import Identity
from p2pcards.games import engine
from p2pcards.games.registry import find_game
from p2pcards.table import SeatInfo, TableInfo, Terms
from p2pcards.table.lobby.dealing import Rules
from tests.peer.world import AT_A_PAGE

CLUB = Identity(b"c" * 32)
QUICK = {"deck": 24}


class Running:
    """A club that runs until it is stopped or killed."""

    def __init__(self, room, peer, settings):
        self.room, self.settings, self.scope = room, settings, trio.CancelScope()
        self.club, self.ended = Club(peer, settings), trio.Event()

    def __getattr__(self, name):
        return getattr(self.club, name)

    async def run(self):
        with self.scope:
            await self.club.run()
        self.ended.set()

    async def do(self, command, *values, then=2):
        self.club.command(lambda: getattr(self.director, command)(*values))
        await trio.sleep(then)

    async def play_round(self):
        rounds = len(self.night.rounds)
        await self.do("pair", rounds)
        await self.do("start", rounds + 1, then=5)

    async def until(self, condition):
        await self.changed.until(condition)

    @property
    def states(self):
        return [self.director.state_of(table) for table in self.director.tables]

    @property
    def points(self):
        return {row.name: float(row.points) for row in self.director.ranking.rows}

    async def kill(self):
        self.peer.network.silent = True
        for driver in (self.driver, *self.relays.drivers.values()):
            driver.table.fail(None)
            driver.links.cut_all()
        self.peer.scope.cancel()
        self.scope.cancel()
        await self.ended.wait()

    async def restart(self, settings=None):
        peer = await self.room.peer(self.peer.name, self.peer.home)
        peer.out = self.peer.out
        return await start(self.room, peer, settings or self.settings)


async def start(room, peer, settings):
    running = Running(room, peer, settings)
    room.nursery.start_soon(running.run)
    await trio.sleep(1)
    return running


async def open_club(room, seats=2, game="durak", options=QUICK, out=None, **settings):
    peer = await room.peer("Club")
    peer.out = out
    return await start(room, peer, ClubSettings(game, seats, options, **settings))


async def arrive(room, *names, how=AT_A_PAGE):
    members = {}
    for name in names:
        members[name] = await room.join("Club", await room.peer(name), **how)
    await trio.sleep(1)
    return members


def notice(member):
    return member.session.lobby.club


def key_of(member):
    return member.own_key


class Invented:
    """A night whose matches are never played: their places are drawn by lot, or given."""

    def __init__(self, players, seats=4, game="durak", options=None, rounds=3, final=False, seed=0):
        self.rng, self.played, self._ids = random.Random(seed), [], itertools.count()
        terms = Terms(game, seats, options or {}).as_listed()
        opened = record.Opened(CLUB.key, "Club", b"nite", 0, *terms, seats, rounds, final)
        self.night = Night.open(opened, CLUB)
        host = SeatInfo("Club", CLUB.key, False)
        info = TableInfo(b"nite", *terms, seats, 1, (), False, host, "club", "play on", 0, ())
        self.shapes = TableShapes(Rules(info), seats)
        self.keys = [n.to_bytes(32) for n in range(1, players + 1)]
        for n, key in enumerate(self.keys):
            self.add(record.CheckedIn(key, f"P{n}"))
        for team in self.shapes.new_teams(self.night):
            self.add(record.Teamed(team))

    def add(self, event):
        self.night.add(event, CLUB)

    @property
    def ranking(self):
        return rank(self.night, self.played)

    def pair(self, tables=None):
        tables = tables or self.shapes.pairing(self.night, self.ranking, self.rng)
        is_final = self.night.next_round_is_final
        self.add(record.Paired(is_final))
        for number, keys in enumerate(tables, start=1):
            self.add(record.Seated(number, tuple(keys)))
        for each in () if is_final else self.night.players:
            if not self.night.round.has_placed(each.key):
                self.add(record.Seated(record.BYE, (each.key,)))
        self.add(record.Started())
        return tables

    def play(self, number, order=None, has_a_result=True):
        """With an `order`, the players sit as they were paired, and take those places."""
        night, opened = self.night, self.night.opened
        keys = night.round.tables[number].keys
        keys = list(keys) if order else self.shapes.seating(keys, night, self.rng)
        order = order or self.rng.sample(range(1, len(keys) + 1), len(keys))
        match = next(self._ids).to_bytes(32)
        self.add(record.Dealt(number, match, tuple(keys)))
        teams = engine.teams(find_game(opened.game)(len(keys), opened.options))
        seats = opened.game, [night.entrants[key].name for key in keys], keys, teams
        outcome = list(range(len(keys))), () if has_a_result else None, None, [], None
        where = {"match": match, "table": opened.table, "number": night.deals[-1].number}
        self.played.append(Played(*seats, *outcome, **where, order=tuple(order)))
        return self.played[-1]

    def play_round(self):
        tables = self.pair()
        for number in range(1, len(tables) + 1):
            self.play(number)
        return tables
