"""This module judges a transcript. The verdict depends only on the set of messages in it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from statistics import median_high, median_low
from typing import Any, Literal

from p2pcards.audit.forks import Sifted, sift
from p2pcards.crypto.signing import fingerprint
from p2pcards.errors import BrokenRules, OtherRules, P2PCardsError
from p2pcards.games.places import Places, order_of_play, with_last
from p2pcards.games.registry import built_in_games
from p2pcards.match.charter import Charter
from p2pcards.match.evidence import Evidence
from p2pcards.match.messages import AnySeal, Junk, Message, authenticate
from p2pcards.match.outcome import Forfeit, names_a_result, outcome_of
from p2pcards.match.referee import Referee
from p2pcards.match.standing import Standing, decide
from p2pcards.match.standing_words import accusation, claim_in_words, void_in_words
from p2pcards.store.embedded import is_a_page
from p2pcards.store.transcript import Transcript, read_undecoded
from p2pcards.text import Text
from p2pcards.text.safety import made_plain
from p2pcards.translator import Translator

Verdict = Literal["fair", "cheated", "unfinished", "damaged"]

EXIT_CODES: Mapping[Verdict, int] = {"cheated": 1, "damaged": 4, "unfinished": 3, "fair": 0}
"""The worst verdict comes first."""

_DAY_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Findings:
    """`Findings` are what an audit found. A damaged file has only a verdict and a reason."""

    verdict: Verdict
    reason: Text
    charter: Charter | None = None
    head: bytes | None = None
    code: str | None = None
    moves: tuple[tuple[int, str], ...] = ()
    losers: tuple[int, ...] | None = None
    scores: tuple[int, ...] | None = None
    deals: list[dict[str, Any]] | None = None
    evidence: tuple[Evidence, ...] = ()
    checked: Mapping[str, int] = field(default_factory=dict)
    """This counts each kind of thing checked: keys, shuffles, claims, moves, seals and so on."""
    signers: frozenset[int] = frozenset()
    """A seat that signed nothing never agreed to be in this match."""
    sealers: frozenset[int] = frozenset()
    conceded: tuple[int, ...] = ()
    forfeit: Forfeit | None = None
    times: tuple[int, ...] = ()
    """The match started at these times by the seats' own clocks, in seconds since 1970."""
    awaited: tuple[int, ...] = ()
    """In an unfinished match, these seats' entry or seal is the next that is missing."""
    void: bool = False
    order: Places = ()
    """This ranks the seats by the play alone, whatever the result."""
    has_other_rules: bool = False
    """The file counts as damaged only because the rules installed here are not its players'."""
    was_in_a_page: bool = False
    """The transcript came out of a saved report, whose own words anybody could have edited."""

    @property
    def date(self) -> int | None:
        """The date is the median of the times, so that a few wrong clocks don't move it."""
        return median_low(self.times) if self.times else None

    @property
    def rival_date(self) -> int | None:
        """If half of the clocks are more than a day ahead of the date, this is what they say."""
        if self.date is None:
            return None
        later = median_high(self.times)
        return later if later - self.date > _DAY_SECONDS else None

    @property
    def cause(self) -> Literal["file", "rules"] | None:
        if self.verdict != "damaged":
            return None
        return "rules" if self.has_other_rules else "file"

    @property
    def culprits(self) -> list[int]:
        return [evidence.seat for evidence in self.evidence]

    @property
    def places(self) -> Places | None:
        if self.charter is None or self.losers is None:
            return None
        return with_last(self.order, self.losers, self.charter.teams)

    def to_json(self) -> dict[str, Any]:
        charter = self.charter
        return {
            "verdict": self.verdict,
            "cause": self.cause,
            "match": charter and charter.id.hex(),
            "game": charter and charter.game,
            "options": charter and dict(charter.options),
            "seats": charter.names if charter else [],
            "teams": [list(team) for team in charter.teams] if charter else [],
            "keys": list(map(fingerprint, charter.keys)) if charter else [],
            "head": self.head and self.head.hex(),
            "moves": [{"seat": seat, "move": move} for seat, move in self.moves],
            "losers": None if self.losers is None else list(self.losers),
            "places": self.places and list(self.places),
            "conceded": list(self.conceded),
            **forfeit_as_json(self.forfeit),
            "void": self.void,
            "started": None if self.date is None else iso_date(self.date),
            "awaited": list(self.awaited),
            "scores": None if self.scores is None else list(self.scores),
            "culprits": self.culprits,
            "reason": Translator(names=charter.names if charter else ())(self.reason),
            "deals": self.deals,
        }


def forfeit_as_json(forfeit: Forfeit | None) -> dict[str, Any]:
    if forfeit is None:
        return {"forfeit": None, "claim": None}
    seats, by, is_majority, is_disputed = forfeit
    claim = {"by": list(by), "majority": is_majority, "disputed": is_disputed}
    return {"forfeit": list(seats), "claim": claim}


def iso_date(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def judge_file(path: Path) -> Findings:
    try:
        data = read_undecoded(path)
        return replace(judge(Transcript.decode(data)), was_in_a_page=is_a_page(data))
    except P2PCardsError as error:
        return refused(error)


def refused(error: P2PCardsError) -> Findings:
    """Return the findings on a file that this error kept from being judged."""
    has_other_rules = isinstance(error, OtherRules | BrokenRules)
    return Findings("damaged", error.text, has_other_rules=has_other_rules)


def judge(transcript: Transcript) -> Findings:
    try:
        transcript.charter.new_game()
        return examine(transcript.charter, authenticated(transcript))[0]
    except Exception as error:
        return failed(error, transcript.charter)


def failed(error: Exception, charter: Charter) -> Findings:
    """Return the findings on a match whose audit raised this error."""
    if isinstance(error, Junk):
        return Findings(
            "damaged",
            Text("A message in the file is not signed for this match. Get a fresh copy."),
        )
    if isinstance(error, P2PCardsError):
        return refused(error)
    # A fault of ours or of a plug-in blames nobody.
    reason = Text("The audit itself failed: {cause}.", cause=made_plain(repr(error)))
    return Findings("damaged", reason, has_other_rules=_is_of_a_plug_in(charter))


def _is_of_a_plug_in(charter: Charter) -> bool:
    return charter.game not in {game.name for game in built_in_games()}


def examine(charter: Charter, messages: Sequence[Message]) -> tuple[Findings, list[Message]]:
    """Judge authenticated messages. Also return those of the branch that is told."""
    sifted = sift(charter, messages)
    referee = Referee(charter, sifted.accepted)
    for message in sifted.messages:
        referee.consider(message)
    referee.end_of_file()
    return conclude(referee, messages, sifted), referee.record


def authenticated(transcript: Transcript) -> list[Message]:
    charter, match = transcript.charter, transcript.charter.id
    distinct = dict.fromkeys(transcript.messages)  # A file may repeat one without end.
    return [Message(authenticate(signed, charter, match), signed) for signed in distinct]


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=list(EXIT_CODES).index, default="fair")


def conclude(referee: Referee, messages: Sequence[Message], sifted: Sifted) -> Findings:
    """Give the findings, once the referee has read all of the sifted messages."""
    game = referee.game
    evidence = [*referee.evidence.values(), *sifted.evidence]
    with_any_seal = {content.seat for content, _ in messages if isinstance(content, AnySeal)}
    # From version 3 such a seal counts as missing, or a loser could erase a result with one.
    elsewhere = set() if referee.charter.has_witnesses else with_any_seal - referee.seals.keys()
    outcome = outcome_of(referee, {each.seat for each in evidence}, sifted.seals)
    sealers = frozenset(referee.seals)
    if outcome.conceded:  # It rests on no move, so a seal on any branch vouches for it.
        sealers = sealers.union(sifted.seals or ())
    standing = decide(game.seats, outcome, sealers, evidence, elsewhere)
    is_our_own_reckoning = bool(referee.with_other_rules) and referee.result is not None
    if (referee.doubts or is_our_own_reckoning) and not _stands_anyway(standing, referee):
        return Findings("damaged", _doubt_in_words(referee), has_other_rules=True)

    reason = _reason(standing, referee)
    if sifted.crowded_step is not None:
        reason = Text(
            "{what} There may be more culprits: step {step} has too many rival entries to follow "
            "them all. Audit the players' own files with this one.",
            what=reason,
            step=sifted.crowded_step,
        )
    signatures = len({message.signed.payload for message in messages})
    return Findings(
        standing.verdict,
        reason,
        referee.charter,
        referee.head,
        referee.dealer.code,
        tuple((e.seat, str(e.move)) for e in game.history if e.seat is not None),
        standing.losers,
        None if game.scores is None else tuple(game.scores),
        referee.opened_deals(),
        standing.evidence,
        {**referee.dealer.checked, "seals": len(referee.seals), "signatures": signatures},
        frozenset(message.content.seat for message in messages),
        sealers,
        standing.conceded,
        standing.forfeit,
        tuple(referee.dealer.times),
        _awaited(standing, referee),
        standing.void,
        order_of_play(game),
    )


def _stands_anyway(standing: Standing, referee: Referee) -> bool:
    """A loser must not be able to hide an ending by claiming other rules, and signing nonsense."""
    is_sealed = any(map(names_a_result, referee.seals.values()))
    has_ended_early = standing.conceded or standing.forfeit or standing.void
    return bool(standing.evidence or is_sealed or has_ended_early)


def _doubt_in_words(referee: Referee) -> Text:
    return Text(
        "From step {step} it needs other rules of {game} than those here. Install the game as its "
        "players had it.",
        game=made_plain(referee.charter.game),
        step=min((doubt.step for doubt in referee.doubts.values()), default=referee.step),
    )


def _awaited(standing: Standing, referee: Referee) -> tuple[int, ...]:
    if standing.verdict != "unfinished":
        return ()
    if standing.conceded:
        return tuple(seat for seat in range(referee.game.seats) if seat not in referee.seals)
    return tuple(referee.awaited)


def _reason(standing: Standing, referee: Referee) -> Text:
    if standing.verdict == "cheated":
        return accusation(standing.evidence)
    if standing.verdict == "fair":
        return Text("Every proof and move checks, and every seat sealed it.")
    if standing.forfeit:
        return claim_in_words(standing.forfeit)
    if standing.void:
        return void_in_words(referee.is_dealt)
    if standing.conceded:
        return Text(
            "{seat} resigned, but the file has no seal from {other_seat}.",
            seat=standing.conceded,
            other_seat=_awaited(standing, referee),
        )
    if referee.early_seals and referee.current:
        return Text(
            "All checks up to step {step}. {seat} ended the match early, and not all agreed why.",
            step=referee.step,
            seat=sorted(referee.early_seals),
        )
    if referee.current is None:
        return Text("The game ended, but the file has no seal from {seat}.", seat=referee.awaited)
    return Text(
        "All checks up to step {step}, where the file has nothing from {seat}.",
        step=referee.step,
        seat=referee.awaited,
    )
