"""This module prints an audit's findings: in full for one file, or a line each for many."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size

from p2pcards.audit.keys import Signer
from p2pcards.audit.verdict import EXIT_CODES, Findings, Verdict
from p2pcards.cli.terminal.screen import Screen
from p2pcards.names import visible
from p2pcards.wording import audit_words
from p2pcards.wording.seat_names import shown_names

STYLES = {"fair": "green", "cheated": "red", "unfinished": "yellow", "damaged": "magenta"}
_MOST_KEYS_LISTED = 20


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Turn rows into lines, with their columns lined up."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows]


def _speak_of(findings: Findings, signers: Sequence[Signer], screen: Screen) -> None:
    names = shown_names([signer.name for signer in signers], screen.tr)
    screen.restyle(names=names, game=findings.charter and findings.charter.game)


def tell_verdict(findings: Findings, signers: Sequence[Signer], screen: Screen) -> None:
    _speak_of(findings, signers, screen)
    warnings = list(audit_words.warnings(signers))
    colour = "yellow" if warnings and findings.verdict == "fair" else STYLES[findings.verdict]
    screen.say(audit_words.verdict_line(findings), style=f"bold {colour}")
    for warning in warnings:
        screen.say(warning, style="bold yellow")


def tell_in_full(findings: Findings, signers: Sequence[Signer], screen: Screen) -> None:
    tell_verdict(findings, signers, screen)
    screen.say(audit_words.meaning(findings))
    screen.write()
    screen.write(" ".join(audit_words.about_match(findings, screen.tr)))
    _tell_keys(zip(screen.tr.names, signers, strict=True), screen)
    if checks := list(audit_words.checks(findings)):
        screen.write()
        screen.say("What was checked", style="bold")
        for check in checks:
            screen.write(f"  {screen.tr(check)}")


class AuditListing:
    """An `AuditListing` tells of many audited files: a line for each, and a summary."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._verdicts = Counter[Verdict]()
        self._doubted = self._unjudged = 0
        self._keys: dict[tuple[str, str], Signer] = {}

    def add(self, label: str, findings: Findings, signers: Sequence[Signer]) -> None:
        screen = self._screen
        _speak_of(findings, signers, screen)
        verdict = screen.tr(audit_words.verdict_word(findings))
        reason = screen.tr(audit_words.reason(findings))
        screen.write(f"{label}: {verdict}. {reason}", STYLES[findings.verdict])
        for seat in findings.culprits:
            signer = signers[seat]
            said = screen.tr("The cheat's key is {key}", key=signer.fingerprint)
            screen.write(f"  {said}: {screen.tr(audit_words.whose_key(signer))}.")
        warnings = list(audit_words.warnings(signers))
        for warning in warnings:
            screen.write(f"  {screen.tr(warning)}", "bold yellow")
        self._unjudged += findings.has_other_rules
        self._verdicts[findings.verdict] += not findings.has_other_rules
        self._doubted += bool(warnings)
        if len(self._keys) <= _MOST_KEYS_LISTED:
            self._keys |= {(signer.name, signer.fingerprint): signer for signer in signers}

    def sum_up(self) -> None:
        screen, verdicts = self._screen, self._verdicts
        screen.write()
        if 0 < len(self._keys) <= _MOST_KEYS_LISTED:
            _tell_keys(((visible(signer.name), signer) for signer in self._keys.values()), screen)
            screen.write()
        counts = [
            screen.tr("{n} {verdict}", n=verdicts[each], verdict=screen.tr.word(each))
            for each in EXIT_CODES
            if verdicts[each]
        ]
        if self._unjudged:
            counts.append(screen.tr("{n} with rules that are not installed here", n=self._unjudged))
        files = verdicts.total() + self._unjudged
        screen.say("{n} {n|file|files}: {counts}.", "bold", n=files, counts=", ".join(counts))
        if self._doubted:
            screen.say(
                "Warnings about who played, above: {n} {n|file|files}.", "yellow", n=self._doubted
            )


def _tell_keys(named: Iterable[tuple[str, Signer]], screen: Screen) -> None:
    rows = [(name, s.fingerprint, screen.tr(audit_words.whose_key(s))) for name, s in named]
    for line in aligned(rows):
        screen.write(f"  {line}")
