"""Pairs of legal moves from seeded games, and a check of every reason that is given for them."""

import random
from collections import Counter
from types import SimpleNamespace

from p2pcards import Simulator
from p2pcards.bots import load
from p2pcards.games.parts import own_reason
from p2pcards.text import Text, has_words
from tests.support import ROOT
from tests.test_catalogues import templates_in


def any_move(view, rng):
    verb = rng.choice(sorted({move.verb for move in view.legal}))
    return rng.choice([move for move in view.legal if move.verb == verb])


def cases(game, tables, seeds, pairs, careless):
    """Each case has the true cards in `match`, which the reason never saw."""
    for seed in seeds:
        seats, options = tables[seed % len(tables)]
        match, rng = Simulator(game, seats, options, seed=seed), random.Random(seed)
        bot = load("greedy", seed)
        while match.due is not None:
            view = match.view(match.due)
            drawn = [(any_move(view, rng), any_move(view, rng)) for _ in range(pairs)]
            for better, worse in dict.fromkeys(drawn):
                if better != worse and (reason := own_reason(view, better, worse)):
                    case = SimpleNamespace(match=match, view=view, better=better, worse=worse)
                    yield case, reason
            match.play(any_move(view, rng) if rng.random() < careless else bot.choose(view))


def assert_all_true(game, found, checks, most):
    """`checks` has a check for some words of each sentence, and each sentence must come up."""
    sentences = filter(has_words, templates_in(ROOT / "p2pcards" / "games" / game / "reasons.py"))
    check_of = {}
    for sentence in sentences:
        [check_of[sentence]] = [check for words, check in checks.items() if words in sentence]
    seen = Counter()
    for case, reason in found:
        parts = [value for value in reason.values.values() if isinstance(value, Text)]
        for part in parts or [reason]:
            seen[part.template] += 1
            if seen[part.template] <= most:
                said = SimpleNamespace(**part.values)
                assert check_of[part.template](case, said), (part, case, case.view.to_json())
    assert seen.keys() == check_of.keys()
