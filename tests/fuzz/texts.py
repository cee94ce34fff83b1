"""What people type, pages send and files hold. A parser may only accept it or raise our error."""

import contextlib
import io
import json
import random
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from p2pcards import wire
from p2pcards.bots import spec
from p2pcards.browser.offer import read_link, read_offer, spell_code, spell_offer
from p2pcards.cli.terminal.simulated import replay_simulated
from p2pcards.cli.terminal.typed import interpret
from p2pcards.errors import P2PCardsError
from p2pcards.games.moves import Move
from p2pcards.games.registry import find_game
from p2pcards.games.saved import Recorder
from p2pcards.names import checked_name
from p2pcards.net.addresses import Address, split_host_port
from p2pcards.node.config_file import read_config
from p2pcards.page.commands.decoder import read_command
from p2pcards.page.settings import Settings
from p2pcards.store.home import Home
from p2pcards.table import Found, Invite, MatchSetup, SavedSeat
from tests.fuzz.mutating import mutated, mutated_json, mutated_words
from tests.fuzz.records import lobby_after, vector
from tests.support import ROOT
from tests.table import Table

RELEASED = ROOT / "tests" / "releases" / "1.0"
COMMANDS = [
    {"do": "rename", "name": "Ann"},
    {"do": "configure", "changes": {"language": "ru", "presets": {"durak": "classic"}}},
    {"do": "draft", "game": "durak", "seats": 4, "options": {"deck": 36}, "language": "en"},
    {"do": "host", "game": "durak", "seats": 2, "bots": ["easy"]},
    {"do": "accept", "name": "Ann", "key": "00"},
    {"do": "resume", "id": "00"},
    {"do": "play", "move": "beat 7S with 9S", "head": "00"},
    {"do": "choose", "move": "attack 6S 6H", "match": "00", "step": 9},
    {"do": "takeback", "card": "6S"},
    {"do": "explain", "cards": ["6S", "10H"]},
    {"do": "say", "line": "hello"},
    {"do": "goon", "match": "00", "absent": [1]},
    {"do": "swap", "seated": [], "seats": [0, 1]},
    {"do": "calloff", "match": "00"},
    {"do": "scan", "link": "http://10.0.0.1:25235/?00#AAAA"},
    {"do": "letbackin", "key": "00"},
    {"do": "leave", "table": "00", "how": "close"},
    {"do": "ready", "deals": 1, "terms": "00"},
]


def typed(parse):
    """As a terminal or the command line hands it over."""
    return lambda data: parse(data.decode(errors="surrogateescape"))


def in_a_file(path, read):
    def parse(data):
        path.write_bytes(data)
        with contextlib.redirect_stdout(io.StringIO()):
            read(path)

    return parse


def saved_game(path):
    game = Recorder(find_game("durak"), 2, {"deck": 24}, seed=1)
    for _ in range(8):
        game.play(game.view(game.due).legal[0])
    game.saved(["greedy", "random"]).write(path)
    return path.read_bytes()


def samples(folder):
    """Each is a name, a parser, a way to spoil its input, and a valid input."""
    table = Table().run_to("move")
    view, key = table.mover.view(), table.charter.keys[0]
    invite = Invite(key, b"abcd", bytes(16), (Address("10.0.0.1", 80),))
    charter = vector("fair-at-a-table").charter
    lobby = lobby_after(charter)
    info = lobby.info
    for name, parse, *valid in (
        ("move", Move.parse, "beat 7S with 9S", "bet 2", "wild 8S hearts"),
        ("typed move", lambda line: interpret(line, view), f"{view.legal[0]}", "1", "a 6s 6♥"),
        ("invite", Invite.find_in, f"Come to {invite.spelled()} tonight"),
        ("address", split_host_port, "10.0.0.1:25236", "[fe80::1]:80", "house.local:80"),
        ("link", read_link, f"http://10.0.0.1:25235/?00#{spell_code(*[bytes(21)] * 4)}"),
        ("offer", read_offer, spell_offer(Found(info, invite))),
        ("name", checked_name, "Ann of the North"),
        ("bot", spec.parse, "greedy", "my.bots:Shark", "cd . && bot.py:Shark", "./bot --deep 2"),
    ):
        yield from ((name, typed(parse), mutated_words, each.encode()) for each in valid)

    yield from (
        ("order", read_command, mutated_json, json.dumps(each).encode()) for each in COMMANDS
    )
    yield "settings", Settings.decode, mutated_json, Settings().encode().encode()
    config = in_a_file(folder / "node.toml", read_config)
    yield from [("configuration", config, mutated_words, (RELEASED / "node.toml").read_bytes())] * 4
    replay = in_a_file(folder / "game", lambda path: replay_simulated(path, lambda *_: None))
    yield from [("simulated game", replay, mutated_json, saved_game(folder / "game"))] * 2

    seated = SavedSeat(invite, info, charter.members[0], lobby=lobby, match=charter.id)
    for saved_seat in (SavedSeat(invite, info, None), seated):
        yield "ticket", SavedSeat.decode, mutated, wire.encode(saved_seat)
    with Home.peek(shutil.copytree(RELEASED / "host", folder / "home")) as home:
        stored = home.matches()[0]
    yield "setup", lambda data: MatchSetup.decode(stored.charter, data), mutated, stored.setup


def fuzz(rounds, seed=0):
    rng, count = random.Random(seed), Counter()
    with tempfile.TemporaryDirectory() as folder:
        valid = list(samples(Path(folder)))
        for _ in range(rounds):
            name, parse, spoil, data = rng.choice(valid)
            data = spoil(data, rng)
            try:
                parse(data)
            except (P2PCardsError, wire.Malformed):
                count["refused"] += 1
            except Exception as error:
                raise AssertionError(f"{name}: {data[:2000]!r}") from error
            else:
                count["valid"] += 1
    return count
