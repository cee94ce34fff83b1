"""This module holds the checks that every game must pass.

A plug-in's tests call ``check_game(TheGame)``.
"""

import json
import random
import string
from collections import Counter
from collections.abc import Iterator
from typing import Any

from p2pcards.bots.built_in import ask_games_bot
from p2pcards.bots.values import own_values
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.crypto.group import random_scalar
from p2pcards.crypto.signing import Identity
from p2pcards.errors import BrokenRules
from p2pcards.games import engine, parts
from p2pcards.games.ahead import chance_in
from p2pcards.games.boards import Frame, Held
from p2pcards.games.contract import Game
from p2pcards.games.extras import PLAIN, extras_of
from p2pcards.games.forms import HIDDEN, by_verb, mistake_in
from p2pcards.games.lessons import check_lesson, read_lessons
from p2pcards.games.moves import Move
from p2pcards.games.options import Options
from p2pcards.games.page_files import read_page_folder
from p2pcards.games.places import read_own_order
from p2pcards.games.puzzles import read_outcomes
from p2pcards.games.registry import as_if_installed, fewest_seats, find_game
from p2pcards.games.simulator import Simulator
from p2pcards.games.translations import read_translations
from p2pcards.games.view import View
from p2pcards.match.charter import MAX_SEATS, Member, draw_up
from p2pcards.match.messages import MAX_STEPS
from p2pcards.match.referee import Referee
from p2pcards.match.seat import Seat
from p2pcards.text import LANGUAGES, placeholders
from p2pcards.translator import Translator

__all__ = ["check_game"]

_ENCRYPTED_MOVES = 150
_SOLVER_EFFORT = 1000
_MOVES_BETWEEN_BOTS = 40
"""A bot that searches is too slow to ask at every move."""
_FREE_KEYS = set(string.ascii_uppercase) - {"C", "H"}
"""The page has those two for the chat and a hint."""


def check_game(name: str | type[Game], *, seed: int = 0, matches: int = 3) -> None:
    """Play a game at random, and raise AssertionError if it breaks the contract.

    It takes an installed game's name, or a class, which need not be installed.

    For each seat count: `matches` matches on the plain dealer, with options drawn at random, and
    one on the encrypted dealer, which the plain one must then repeat view for view. A value that
    `Option.since` names gets one of each to itself. An error in the game's `Extras`, which a table
    would only pass over, is raised as it is.
    """
    game = find_game(name) if isinstance(name, str) else name
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise TypeError("check_game takes a game's name, or a subclass of Game")
    try:
        with as_if_installed(game):
            _check(game, random.Random(seed), matches)
    except BrokenRules as broken:
        raise AssertionError(broken.mistake) from broken


def _check(game: type[Game], rng: random.Random, matches: int) -> None:
    _require(game.summary and game.forms, "a game needs a summary and its forms")
    if mistake := mistake_in(game.forms):
        raise AssertionError(mistake)
    _require(set(game.seat_counts) <= set(range(2, MAX_SEATS + 1)), "a table seats 2 to 8")
    for preset in game.presets.values():
        game(fewest_seats(game, preset), preset)
    if extras_of(game) is not PLAIN:
        _check_extras(game)
    for seats in game.seat_counts:
        for _ in range(matches):
            _play_plain(game, seats, _any_options(game, seats, rng), rng)
        _play_encrypted(game, seats, _any_options(game, seats, rng), rng)
    for option in game.house_rules:
        for value in option.since:
            _require(value in option.values[1:], "since may name only values that aren't defaults")
            seats, options = _table_with(game, {option.name: value}, rng)
            _play_plain(game, seats, options, rng)
            _play_encrypted(game, seats, options, rng)


def _require(condition: object, rule: str) -> None:
    if not condition:
        raise AssertionError(rule)


def _any_options(game: type[Game], seats: int, rng: random.Random) -> Options:
    return _options_with(game, seats, {}, rng) or game(seats).options


def _table_with(game: type[Game], wanted: Options, rng: random.Random) -> tuple[int, Options]:
    for seats in game.seat_counts:
        if options := _options_with(game, seats, wanted, rng):
            return seats, options
    raise AssertionError(f"some table must allow {wanted}")


def _options_with(
    game: type[Game], seats: int, wanted: Options, rng: random.Random
) -> Options | None:
    for _ in range(100):
        drawn = {option.name: rng.choice(option.values) for option in game.house_rules}
        try:
            return game(seats, {**drawn, **wanted}).options
        except ValueError:
            continue
    return None


def _play_plain(game: type[Game], seats: int, options: Options, rng: random.Random) -> None:
    sim = Simulator(game, seats, options, seed=rng.getrandbits(32))
    parts.read_rulebook(game, options, Translator())
    out: set[int] = set()
    told = 0
    for moves in range(MAX_STEPS):
        _check_what_was_asked(sim._game, told)
        told = len(sim._game.history)
        if extras_of(game) is not PLAIN:
            _draw_boards(sim, moves)
        if sim.due is None:
            break
        _require(sim.due in set(range(seats)) - sim._game.out, "the seat to move must be in")
        view, before = sim.view(sim.due), _fingerprint(sim._game)
        _check_cards(sim)
        _check_moves(view, rng)
        if len(view.legal) > 1:
            parts.own_reason(view, *random.Random(moves).sample(view.legal, 2))
        if moves % _MOVES_BETWEEN_BOTS == 0:
            _ask_bots(view)
        _require(_fingerprint(view._state) == before, "asking about moves must change nothing")
        sim.play(_any_move(view, rng))
        _require(_fingerprint(view._state) == before, "a copy must share no mutable state")
        _require(out <= sim._game.out, "a seat that is out must stay out")
        _require(not out or sim._game.stock == view._state.stock, "no dealing once a seat is out")
        out = set(sim._game.out)
    _require(sim.losers is not None, "a match must end")
    _require(set(sim.losers or ()) <= set(range(seats)), "losers must be seats")
    with_partners = {each for seat in sim.losers or () for each in engine.side(sim._game, seat)}
    _require(with_partners == set(sim.losers or ()), "a team must lose together")
    read_own_order(sim._game)
    game(seats, sim._game.rematch())


def _check_what_was_asked(game: Game, told: int) -> None:
    """Catch the slips that a table lets pass, so that older plug-ins still play."""
    repeated = " ".join(game._shuffled_twice)
    _require(not repeated, f"shuffle was given a repeated card: {repeated}")
    for event in game.history[told:]:
        template, values = event.text.template, event.text.values
        unknown = ", ".join(sorted(placeholders(template) - {*values, "p2pcards"}))
        _require(not unknown, f"the line {template!r} has an unknown placeholder: {unknown}")


def _check_extras(game: type[Game]) -> None:
    extras = extras_of(game)
    verbs = {form.split()[0] for form in game.forms}
    for verb in (*extras.synonyms.values(), *extras.primary, *extras.keys):
        _require(verb in verbs, f"{verb} is not a verb of the game's forms")
    _require(set(extras.keys.values()) <= _FREE_KEYS, "a key must be a capital, and not C or H")
    _require(extras.about_presets.keys() <= game.presets.keys(), "about_presets must name presets")
    for lesson in read_lessons(game):
        check_lesson(game, lesson)
    read_page_folder(game)
    for language in LANGUAGES:
        for english, translated in read_translations(game, language).items():
            same = placeholders(english) == placeholders(translated)
            _require(same, f"the translation of {english!r} must keep its values")
    parts.page_details(game(game.seat_counts[0]), Translator())  # The page asks before the deal.


def _draw_boards(sim: Simulator, moves: int) -> None:
    game, tr = sim._game, Translator()
    views = [sim.view(seat) for seat in range(game.seats)]
    for view in (views[moves % game.seats], View(game, None)):
        parts.terminal_board(view, tr)
    hands = [Held(view.hand, 0) for view in views]
    frame = Frame(0, moves, game.history[-1:], hands, game.table(), sim.scores, sim.due)
    parts.replay_scene(type(game), frame, tr)
    parts.page_details(game, tr)
    for view in views:
        chance_in(view)


def _ask_bots(view: View) -> None:
    extras = extras_of(view.rules)
    for reference in filter(None, (extras.greedy, extras.search, extras.expert)):
        ask_games_bot(reference, view, random.Random(0))
    own_values(view, random.Random(0))
    read_outcomes(view, _SOLVER_EFFORT)


def _check_cards(sim: Simulator) -> None:
    game = sim._game
    piles = [sim._piles[pile.number] for pile in game._deal_piles if pile.state == "down"]
    hidden = Counter(card for place in (sim._stock, *sim._hidden, *piles) for card in place)
    known = Counter(card for hand in game.hands for card in hand.known)
    _require(hidden == Counter(game.unseen), "each unseen card must be in one place")
    _require(set((hidden + known).values()) <= {1}, "no card may be in two places")
    _require(known.keys() <= set(game.deck), "a hand may hold only cards of the deck")
    counts = [hand.hidden for hand in game.hands]
    _require(counts == list(map(len, sim._hidden)), "hands must count their hidden cards")


def _check_moves(view: View, rng: random.Random) -> None:
    _require(view.legal, "some move must always be legal")
    _require(len(set(view.legal)) == len(view.legal), "candidates must not repeat a move")
    for move in rng.sample(view.legal, min(5, len(view.legal))):
        _require(view.complete(str(move)) == move, f"{move} must read back from its notation")
    for move in _probes(view, rng):
        allowed = engine.refusal(view._state, move, view._hidden) is None
        _require(allowed == (move in view.legal), f"candidates must offer the legal {move}")
    json.dumps(view.to_json())


def _probes(view: View, rng: random.Random) -> Iterator[Move]:
    """Yield moves of each form, most of them wrong. Refusing one must never crash."""
    for form in (form for forms in by_verb(tuple(view.rules.forms)).values() for form in forms):
        pool = rng.choice([view.hand, view.deck]) or view.deck
        words = {
            "CARD": rng.choice(pool),
            "CARDS": " ".join(rng.sample(pool, rng.randint(1, min(2, len(pool))))),
            "N": str(rng.randrange(12)),
        }
        if form.hides:
            words[HIDDEN] = " ".join(rng.sample(pool, rng.randint(1, min(4, len(pool)))))
        if len(form.words) > 1:
            words["SUIT"] = words["|".join(form.words)] = rng.choice(form.words)
        yield Move.parse(" ".join(words.get(part, part) for part in form.parts))


def _any_move(view: View, rng: random.Random) -> Move:
    """Choose by verb first, so that a verb with many moves doesn't drown the others."""
    verb = rng.choice(sorted({move.verb for move in view.legal}))
    return rng.choice([move for move in view.legal if move.verb == verb])


def _fingerprint(game: Game) -> str:
    return repr([(k, sorted(v) if isinstance(v, set) else v) for k, v in _state(game)])


def _state(game: Game) -> Iterator[tuple[str, Any]]:
    return ((k, len(v) if k == "history" else v) for k, v in vars(game).items())


def _play_encrypted(game: type[Game], count: int, options: Options, rng: random.Random) -> None:
    identities = [Identity(rng.randbytes(32)) for _ in range(count)]
    members = tuple(Member("Seat", identity.key, rng.randbytes(32)) for identity in identities)
    referee = Referee(draw_up(game(count, {**options, "reveal": "after"}), members))
    seats = [
        Seat(referee, number, identity, SecretKey(random_scalar(rng)), rng)
        for number, identity in enumerate(identities)
    ]
    seen: list[tuple[dict[str, Any], Move]] = []
    while True:
        while any(seat.act_automatically() for seat in seats):
            pass
        if referee.current is None:
            break
        mover = seats[referee.awaited[0]]
        view = mover.view()
        move = _any_move(view, rng) if len(seen) < _ENCRYPTED_MOVES else Move("resign")
        seen.append((view.to_json(), engine.split(referee.game, move)[0]))
        mover.play(move)

    sim = Simulator(game, count, referee.game.options, deals=referee.opened_deals())
    for shown, logged in seen:
        _require(sim.view(shown["seat"]).to_json() == shown, "both dealers must give one game")
        sim.play(logged)
    ends = [(each.losers, each.scores) for each in (sim, referee.game)]
    _require(ends[0] == ends[1], "both dealers must give one result")
