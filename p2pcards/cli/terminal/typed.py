"""This module reads moves as people type them: ``7s``, ``th``, ``7♠``, ``b 9 h``, ``беру``."""

import re
from collections.abc import Callable, Sequence
from itertools import permutations

from p2pcards.cards import PACK, RANKS, SUIT_NAMES, Card
from p2pcards.errors import IllegalMove
from p2pcards.games.extras import extras_of
from p2pcards.games.forms import Form, by_verb
from p2pcards.games.moves import Move
from p2pcards.games.view import View
from p2pcards.text import LANGUAGES
from p2pcards.translator import Translator

_RANKS = {rank.lower(): rank for rank in RANKS} | {"t": "10", "1": "A"}
_RANKS |= {"в": "J", "д": "Q", "к": "K", "т": "A"}
_COURTS_BY_VALUE = {"8": "J", "9": "Q", "10": "K"}
_SUITS = {
    sign: suit
    for suit, signs in {"S": "s♠♤п", "H": "h♥♡ч", "D": "d♦♢б", "C": "c♣♧тк"}.items()
    for sign in signs
}
_RANK = "|".join(sorted(_RANKS, key=len, reverse=True))
_CARD = re.compile(f"({_RANK}) ?([{''.join(_SUITS)}])")
_CARDS = re.compile(rf"(?<!\w)(?:{_CARD.pattern})+(?!\w)")
_FILLERS = {"with", "for", "on", "by", "and", "to", "картой", "на", "и", "с", "до"}

_Pattern = frozenset[Card]
"""A pattern is the cards that a typed word may stand for: one, or all of a rank."""
_Check = Callable[[Move], Move]


def interpret(line: str, view: View, check: _Check | None = None) -> list[Move]:
    """Return the legal moves that a line may mean. If there is none, `IllegalMove` says why.

    The nearest move is then put to `check`, which may allow more than the rules do in one move.
    """
    words = _words(line, view.deck)
    verbs = _verbs(words[0], view) if words else []
    readings = [verbs]
    if verbs and any(card[:-1] == _RANKS.get(words[0]) for card in view.hand):
        readings.append([])  # "t" may be take, or the ten that is held.
    moves, refusals = [], []
    for reading in readings:
        try:
            moves += _read(reading, words[bool(reading) :], view, check or view.checked)
        except IllegalMove as refusal:
            refusals.append(refusal)
    if not moves:
        raise refusals[0]
    return list(dict.fromkeys(moves))


def _read(verbs: Sequence[str], words: Sequence[str], view: View, check: _Check) -> list[Move]:
    takes_amount = bool(verbs) and any("N" in form.parts for form in _forms(verbs, view))
    choices = [word for form in _forms(verbs, view) if len(form.words) > 1 for word in form.words]
    chosen: list[str] = []
    patterns: list[_Pattern] = []
    amount = None
    for word in words:
        if isinstance(word, Card):
            patterns.append(frozenset([word]))
        elif takes_amount and re.fullmatch("[0-9]{1,6}", word):
            amount = int(word)
        elif (found := _chosen(word, choices, view)) and (patterns or word not in _RANKS):
            chosen = found
        elif word in _RANKS:
            rank = _rank(word, view.deck)
            patterns.append(frozenset(card for card in PACK if card[:-1] == rank))
        elif word not in _FILLERS:
            raise IllegalMove("“{word}” is not a move or a card. Type help.", word=word[:20])

    if not patterns:
        plain = [view.complete(Move(v, (), w, (), amount)) for v in verbs for w in chosen or [""]]
        if legal := [move for move in plain if move in view.legal]:
            return legal
    meant = [
        move
        for move in view.legal
        if (move.verb in verbs or (patterns and not verbs))
        and move.amount == amount
        and (not chosen or move.link in chosen)
        and _names(patterns, move, view)
    ]
    return meant or [check(_guess(verbs, patterns, "".join(chosen[:1]), amount, view))]


def _forms(verbs: Sequence[str], view: View) -> list[Form]:
    """Return the forms of these verbs or, with none, of all verbs."""
    forms = by_verb(tuple(view.rules.forms))
    return [form for verb in verbs or forms for form in forms[verb]]


def _chosen(word: str, choices: Sequence[str], view: View) -> list[str]:
    """Return which of a move's suits or other choices a typed word may stand for."""
    if word in choices:
        return [word]
    if word in _SUITS and SUIT_NAMES[_SUITS[word]] in choices:
        return [SUIT_NAMES[_SUITS[word]]]
    if word in _FILLERS:
        return []
    return [each for each in choices if _starts(word, each, view)]


def _starts(typed: str, english: str, view: View) -> bool:
    """Say whether a word starts with what was typed, in any language."""
    translators = (Translator(language, game=view.game) for language in LANGUAGES)
    return any(tr.word(english).lower().startswith(typed) for tr in translators)


def _words(line: str, deck: Sequence[Card]) -> list[str]:
    """Split a line into cards, and the lower-case words between them."""
    text = " ".join(re.sub(r"[^\w♠♤♥♡♦♢♣♧]", " ", line.lower()).split())
    words: list[str] = []
    end = 0
    for run in _CARDS.finditer(text):
        words += text[end : run.start()].split()
        words += [Card(_rank(rank, deck) + _SUITS[suit]) for rank, suit in _CARD.findall(run[0])]
        end = run.end()
    return words + text[end:].split()


def _rank(typed: str, deck: Sequence[Card]) -> str:
    """Read a rank. In a deck with no 8, 9 or 10, those stand for the jack, queen and king."""
    rank = _RANKS[typed]
    short_deck = not any(card[:-1] in _COURTS_BY_VALUE for card in deck)
    return _COURTS_BY_VALUE.get(rank, rank) if short_deck else rank


def _verbs(word: str, view: View) -> list[str]:
    """Return the game's verbs that start so, in any language."""
    verbs = dict.fromkeys(form.split()[0] for form in view.rules.forms)
    synonyms = extras_of(view.rules).synonyms
    return [verb for verb in verbs if synonyms.get(word) == verb or _starts(word, verb, view)]


def _names(patterns: Sequence[_Pattern], move: Move, view: View) -> bool:
    """Say whether these are all of a move's cards, or just those that it takes from the hand."""
    every = (*move.cards, *move.others)
    own = tuple(card for card in every if card in view.hand)
    return not patterns or any(
        all(card in pattern for card, pattern in zip(order, patterns, strict=True))
        for cards in {every, own}
        if len(cards) == len(patterns) <= 6
        for order in permutations(cards)
    )


def _guess(
    verbs: Sequence[str], patterns: Sequence[_Pattern], word: str, amount: int | None, view: View
) -> Move:
    """Return the nearest move, whose refusal is the most useful thing to say."""
    cards = [min(pattern & set(view.hand) or pattern) for pattern in patterns]
    if not verbs and not cards:
        raise IllegalMove("Type a move, or help.")
    likely = view.likely(cards)
    if cards and not word and (not verbs or likely.verb in verbs):
        return likely
    form = next(each for each in _forms(verbs, view) if not word or word in each.words)
    if not form.has_others:
        return Move(form.verb, cards, word, amount=amount)
    half = (len(cards) + 1) // 2
    return Move(form.verb, cards[:half], word or form.words[0], cards[half:])
