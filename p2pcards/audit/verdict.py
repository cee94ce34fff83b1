"""From a transcript to a verdict, which depends only on the set of messages in it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from p2pcards.audit.forks import Sifted, sift
from p2pcards.crypto.signing import fingerprint
from p2pcards.errors import P2PCardsError
from p2pcards.match.charter import Charter
from p2pcards.match.evidence import Evidence
from p2pcards.match.messages import Junk, Message, Seal, authenticate
from p2pcards.match.referee import Referee
from p2pcards.match.standing import Standing, accusation, decide
from p2pcards.store.transcript import Transcript
from p2pcards.text import Text
from p2pcards.text.safety import made_plain
from p2pcards.translator import Translator

Verdict = Literal["fair", "cheated", "unfinished", "damaged"]

EXIT_CODES: Mapping[Verdict, int] = {"cheated": 1, "damaged": 4, "unfinished": 3, "fair": 0}
"""Worst first."""


@dataclass(frozen=True)
class Findings:
    """What an audit found. A damaged file has only a verdict and a reason."""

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
    """How many keys, coins, shuffles, shares, mixes, shown, claims, moves, seals, signatures."""
    signers: frozenset[int] = frozenset()
    """A seat that signed nothing never agreed to be in this match."""
    sealers: frozenset[int] = frozenset()

    @property
    def culprits(self) -> list[int]:
        return [evidence.seat for evidence in self.evidence]

    def to_json(self) -> dict[str, Any]:
        charter = self.charter
        return {
            "verdict": self.verdict,
            "match": charter and charter.id.hex(),
            "game": charter and charter.game,
            "options": charter and dict(charter.options),
            "seats": charter.names if charter else [],
            "keys": list(map(fingerprint, charter.keys)) if charter else [],
            "head": self.head and self.head.hex(),
            "moves": [{"seat": seat, "move": move} for seat, move in self.moves],
            "losers": None if self.losers is None else list(self.losers),
            "scores": None if self.scores is None else list(self.scores),
            "culprits": self.culprits,
            "reason": Translator(names=charter.names if charter else ())(self.reason),
            "deals": self.deals,
        }


def judge_file(path: Path) -> Findings:
    try:
        return judge(Transcript.read(path))
    except P2PCardsError as error:
        return Findings("damaged", error.text)


def judge(transcript: Transcript) -> Findings:
    try:
        referee = Referee(transcript.charter)
        messages = authenticated(transcript)
        sifted = sift(transcript.charter, messages)
        for message in sifted.messages:
            referee.consider(message)
        referee.end_of_file()
        return _conclude(referee, messages, sifted)
    except Junk:
        return Findings(
            "damaged",
            Text("A message in the file is not signed for this match. Get a fresh copy."),
        )
    except P2PCardsError as error:
        return Findings("damaged", error.text)
    except Exception as error:  # A fault of ours or of a plug-in blames nobody.
        cause = made_plain(repr(error))
        return Findings("damaged", Text("The audit itself failed: {cause}.", cause=cause))


def authenticated(transcript: Transcript) -> list[Message]:
    charter, match = transcript.charter, transcript.charter.id
    return [Message(authenticate(signed, charter, match), signed) for signed in transcript.messages]


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=list(EXIT_CODES).index, default="fair")


def _conclude(referee: Referee, messages: list[Message], sifted: Sifted) -> Findings:
    game = referee.game
    evidence = [*referee.evidence.values(), *sifted.evidence]
    with_any_seal = {content.seat for content, _ in messages if isinstance(content, Seal)}
    elsewhere = with_any_seal - referee.seals.keys()
    standing = decide(game.seats, referee.result, referee.seals, evidence, elsewhere)

    reason = _reason(standing, referee)
    if sifted.crowded_step is not None:
        reason = Text(
            "{what} There may be more culprits: step {step} has too many rival entries to follow "
            "them all. Audit the players' own files with this one.",
            what=reason,
            step=sifted.crowded_step,
        )
    deals = referee.opened_deals()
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
        None if deals is None else [{"dealer": d, "deck": list(map(str, c))} for d, c in deals],
        standing.evidence,
        {**referee.dealer.checked, "seals": len(referee.seals), "signatures": signatures},
        frozenset(message.content.seat for message in messages),
        frozenset(referee.seals),
    )


def _reason(standing: Standing, referee: Referee) -> Text:
    if standing.verdict == "cheated":
        return accusation(standing.evidence)
    if standing.verdict == "fair":
        return Text("Every proof and move checks, and every seat sealed it.")
    if referee.current is None:
        return Text("The game ended, but the file has no seal from {seat}.", seat=referee.awaited)
    return Text(
        "All checks up to step {step}, where the file has nothing from {seat}.",
        step=referee.step,
        seat=referee.awaited,
    )
