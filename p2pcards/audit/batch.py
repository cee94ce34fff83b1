"""This module judges many transcripts, and checks those of one match against each other."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from p2pcards.audit.verdict import Findings, judge, judge_file
from p2pcards.errors import P2PCardsError
from p2pcards.match.messages import Signed
from p2pcards.match.outcome import Outcome
from p2pcards.match.referee import Evidence
from p2pcards.match.standing import decide
from p2pcards.match.standing_words import accusation
from p2pcards.store.transcript import SUFFIX, Transcript, is_mac_companion
from p2pcards.text import Text
from p2pcards.workers import on_all_cores

Source = Path | Transcript

NOTHING_IN_FOLDER = Text("No .p2pcards file can be read in that folder. Check the path.")


def read(source: Source) -> Transcript:
    return Transcript.read(source) if isinstance(source, Path) else source


def files_in(path: Path, suffixes: tuple[str, ...] = (SUFFIX,)) -> list[Path]:
    """List a folder's transcripts, at any depth. Whatever can't be listed stands for itself."""
    if not os.path.isdir(path):
        return [path]
    refusals: list[OSError] = []
    found = [
        Path(folder, name)
        for folder, _, names in os.walk(path, onerror=refusals.append)
        for name in names
        if name.lower().endswith(suffixes) and not is_mac_companion(Path(folder, name))
    ]
    return sorted([*found, *(Path(refusal.filename) for refusal in refusals)]) or [path]


def judge_all(
    sources: Sequence[Source], on_progress: Callable[[], object] = lambda: None
) -> Iterator[Findings]:
    """Yield each source's findings in order, as soon as the rest of its match is judged."""
    groups = by_match(sources)
    judged = on_all_cores(_judge, (sources[place] for group in groups for place in group))
    ready: dict[int, Findings] = {}
    told = 0
    for group in groups:
        for place in group:
            ready[place] = next(judged)
            on_progress()
        sound = [place for place in group if ready[place].cause != "file"]
        if len(sound) > 1:
            copies = [(sources[place], ready[place]) for place in sound]
            ready |= zip(sound, _cross_checked(copies), strict=True)
        while told in ready:
            yield ready.pop(told)
            told += 1


def _judge(source: Source) -> Findings:
    if not isinstance(source, Path):
        return judge(source)
    if os.path.isdir(source):
        return Findings("damaged", NOTHING_IN_FOLDER)
    return judge_file(source)


def by_match(sources: Sequence[Source]) -> list[list[int]]:
    """Group the sources' indices by match. One that can't be read is a group of its own."""
    if len(sources) == 1:
        return [[0]]
    groups: dict[bytes | int, list[int]] = {}
    for place, source in enumerate(sources):
        try:
            groups.setdefault(read(source).charter.id, []).append(place)
        except P2PCardsError:
            groups[place] = [place]
    return list(groups.values())


def _cross_checked(copies: Sequence[tuple[Source, Findings]]) -> list[Findings]:
    """Add to each copy what any proves, and what their messages prove only together."""
    found = [findings for _, findings in copies]
    union = _union([source for source, _ in copies])
    together = judge(union) if isinstance(union, Transcript) else found[union]
    if together.has_other_rules:  # A cut copy may lack what shows that a move was accepted.
        return [together if each.culprits else each for each in found]
    evidence = [evidence for findings in (*found, together) for evidence in findings.evidence]
    return [_in_light_of(evidence, each) for each in found]


def _union(sources: Sequence[Source]) -> Transcript | int:
    """Merge the sources' messages.

    If one holds them all, as is usual when all is fair, return its index.
    """
    messages: set[Signed] = set()
    fullest = 0, 0
    for place, source in enumerate(sources):
        try:
            charter, own = read(source)
        except P2PCardsError:  # It was judged, and has been removed since.
            continue
        messages.update(own)
        fullest = max(fullest, (len(set(own)), place))
    return Transcript.of(charter, messages) if len(messages) > fullest[0] else fullest[1]


def _in_light_of(evidence: Iterable[Evidence], findings: Findings) -> Findings:
    if findings.charter is None:
        return findings
    seats = len(findings.charter.members)
    outcome = Outcome(findings.losers, findings.conceded, findings.forfeit, findings.void)
    standing = decide(seats, outcome, findings.sealers, [*evidence, *findings.evidence])
    if standing.culprits == findings.culprits:
        return findings
    what = accusation(standing.evidence)
    return replace(
        findings,
        verdict=standing.verdict,
        reason=Text("{what} This shows with the match's other files.", what=what),
        evidence=standing.evidence,
        losers=standing.losers,
        conceded=standing.conceded,
        forfeit=standing.forfeit,
        awaited=(),
        void=standing.void,
    )
