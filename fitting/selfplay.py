"""Many games of Durak side by side, so that a network answers for all of them at once."""

import random
from dataclasses import dataclass, field

import numpy as np

from fitting.learner import Floats, forward
from p2pcards.games.durak import Durak
from p2pcards.games.durak.bots import features
from p2pcards.games.durak.bots.memory import Memory
from p2pcards.games.durak.bots.position import Position, Rules
from p2pcards.games.durak.rules import HAND
from p2pcards.games.options import Options

LEARNER, EARLIER, GREEDY, CARELESS = range(4)
"""Who may play a seat: the policy, an earlier self, the greedy bot, and that with lapses."""
POOL = {LEARNER: 70, EARLIER: 12, GREEDY: 14, CARELESS: 4}
LAPSES = 0.15
LONGEST_GAME = 400
"""Choices. Early on, a policy may take and take. Such a game counts as drawn."""

_DEFAULTS = Durak(2, {}).options


@dataclass(slots=True)
class Choice:
    """One that the learner made."""

    policy_row: int
    judge_row: int
    open_slots: int
    rivals_hand: int
    """A plane, of the hidden cards only."""
    slot: int
    chance: float


@dataclass(slots=True)
class Game:
    position: Position
    memory: Memory
    players: list[int]
    layout: features.Layout
    made: list[list[Choice]]
    """By seat."""
    choices: dict[int, int] = field(default_factory=dict)

    def result(self, seat: int) -> int:
        if not self.position.losers:
            return 0
        return -1 if seat in self.position.losers else 1


def random_table(crowded: bool, rng: random.Random) -> tuple[int, Options]:
    """Every house rule comes up, and the common ones most."""

    def pick(weights: dict[str | int, int]) -> str | int:
        return rng.choices(list(weights), list(weights.values()))[0]

    seats = int(pick({3: 25, 4: 55, 5: 8, 6: 12})) if crowded else 2
    options = {
        "variant": pick({"podkidnoy": 70, "perevodnoy": 30}),
        "deck": pick({36: 90, 24: 5 * (seats <= 4), 52: 5}),
        "throwers": pick({"all": 89, "neighbours": 4, "attacker": 2, "none": 5}),
        "limit": pick({6: 90, "5-first": 5, "hand": 5}),
        "swap": pick({"no": 90, "yes": 10}),
    }
    if options["variant"] == "perevodnoy":
        options["showing"] = pick({"no": 80, "yes": 20})
        options["transfers"] = pick({"always": 90, "after-first": 10})
    if seats in (4, 6):
        options["teams"] = pick({"no": 35, "yes": 65})
    return seats, {**_DEFAULTS, **options}


def deal(seats: int, options: Options, opponent: int, rng: random.Random) -> Game:
    """The learner has one side, and `opponent` the rest. In a crowd it may have more."""
    rules = Rules(options, "S")
    cards = rng.sample(list(rules.deck.card), len(rules.deck.card))
    # With trumps fixed, it is the turned-up card that has to follow.
    turned_up = rng.choice([card for card in cards if card & rules.deck.trumps])
    cards.remove(turned_up)
    cards.insert(0, turned_up)
    hands = [sum(cards.pop() for _ in range(HAND)) for _ in range(seats)]
    trumps = sum(hands) & rules.deck.trumps
    lowest = trumps & -trumps
    leader = next((seat for seat in range(seats) if hands[seat] & lowest), 0)
    position = Position(rules, hands, cards, leader)
    first = rng.randrange(2)
    players = [LEARNER if seat % 2 == first else opponent for seat in range(seats)]
    memory, layout = Memory(seats, turned_up | lowest), features.layout_of(rules.deck)
    return Game(position, memory, players, layout, [[] for _ in range(seats)])


def play(games: list[Game], policies: dict[int, list[Floats]], rng: random.Random) -> None:
    """To their ends. `policies` has the matrices of `LEARNER` and `EARLIER`."""
    noise = np.random.default_rng(rng.getrandbits(64))
    for _ in range(LONGEST_GAME):
        games = [game for game in games if _awaits_a_network(game, rng)]
        if not games:
            return
        due = [game.players[game.position.turn] for game in games]
        for player, matrices in policies.items():
            theirs = [game for game, who in zip(games, due, strict=True) if who == player]
            if theirs:
                _move(theirs, matrices, player == LEARNER, noise)


def _awaits_a_network(game: Game, rng: random.Random) -> bool:
    """Makes the moves that need none. False if the game is over."""
    position = game.position
    while position.losers is None:
        player = game.players[position.turn]
        if player == CARELESS and rng.random() < LAPSES:
            move = rng.choice(position.moves())
        elif player in (GREEDY, CARELESS):
            move = position.greedy()
        else:
            game.choices = game.layout.choices(position)
            if len(game.choices) > 1:
                return True
            [move] = game.choices.values()
        game.memory.play(position, move)
    return False


def _move(
    games: list[Game], matrices: list[Floats], is_noted: bool, noise: np.random.Generator
) -> None:
    rows = [game.layout.for_policy(game.position, game.memory) for game in games]
    open_slots = [sum([1 << slot for slot in game.choices]) for game in games]
    outputs = forward(matrices, unpacked(rows, len(matrices[0]) - 1))[-1]
    chances = chances_of(outputs, unpacked(open_slots, features.SLOTS))
    sums = chances.cumsum(1)
    slots = (sums > noise.random((len(games), 1)) * sums[:, -1:]).argmax(1)
    picked = chances[np.arange(len(games)), slots]
    for game, row, is_open, slot, chance in zip(
        games, rows, open_slots, slots.tolist(), picked.tolist(), strict=True
    ):
        position, memory, layout = game.position, game.memory, game.layout
        if is_noted:
            hidden = layout.widened(position.hands[features.rival_of(position)] & ~memory.seen)
            judge_row = layout.for_judge(position, memory, row)
            game.made[position.turn].append(Choice(row, judge_row, is_open, hidden, slot, chance))
        memory.play(position, game.choices[slot])


def unpacked(rows: list[int], width: int) -> Floats:
    size = -(-width // 8)
    packed = np.frombuffer(b"".join([row.to_bytes(size, "little") for row in rows]), np.uint8)
    bits = np.unpackbits(packed.reshape(-1, size), 1, width, "little")
    return bits.astype(np.float32)


def chances_of(outputs: Floats, open_slots: Floats) -> Floats:
    scores = outputs[:, : features.SLOTS] - 1000 * (1 - open_slots)
    weights = np.exp(np.maximum(scores - scores.max(1, keepdims=True), -30)) * open_slots
    return weights / weights.sum(1, keepdims=True)
