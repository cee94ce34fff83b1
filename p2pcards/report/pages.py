"""This module renders whole pages, each as one string that needs nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from p2pcards.audit.keys import signers
from p2pcards.audit.luck import Record
from p2pcards.audit.replay import replay
from p2pcards.audit.verdict import Findings, judge
from p2pcards.report import charts, sections
from p2pcards.report.markup import Child, document, tag
from p2pcards.store.app_address import app_address
from p2pcards.store.embedded import embed
from p2pcards.store.home import Home
from p2pcards.store.transcript import Transcript
from p2pcards.translator import Translator
from p2pcards.wording import luck_words
from p2pcards.wording.audit_words import translator_for


@dataclass(frozen=True)
class Framing:
    """A `Framing` says how a report looks inside the card table's page."""

    replay_first: bool
    four_colours: bool
    numbered_courts: bool


def render_report(
    transcript: Transcript,
    home: Home | None,
    language: str,
    findings: Findings | None = None,
    framing: Framing | None = None,
    above: Child = None,
) -> str:
    """Judge a match, unless its `findings` are given, and tell all about it under `above`.

    `home` only says whose keys are known, and where the app is. It works only on the thread that
    opened it, so on a worker thread pass `Home.peek(folder)`.

    Raises `P2PCardsError` if a plug-in's rules fail.
    """
    findings = findings or judge(transcript)
    if framing is None:  # It has left the page that it came in.
        findings = replace(findings, was_in_a_page=False)
    if findings.charter is None:
        return render_damaged(findings, language, framing)
    charter, replayed = findings.charter, replay(transcript)
    tr, keys = translator_for(charter, language), signers(findings, home)
    scripts, classes = [], []
    if framing:
        tr = replace(tr, numbered_courts=framing.numbered_courts, screen="page")
        scripts.append("framed.js")
    if framing and framing.four_colours:
        classes.append("four-colours")

    evidence: list[Child] = [sections.players(findings, keys, tr), sections.checks(findings, tr)]
    if replayed.deals:
        scripts.append("report.js")
        stepper = sections.stepper(charter, replayed, tr)
        if framing and framing.replay_first:
            classes.append("replay-first")
            parts = [stepper, *evidence]
        else:
            parts = [*evidence, stepper]
        parts += [sections.deals(findings, replayed, tr), sections.luck_section(replayed, tr)]
    else:
        parts = [*evidence, tag("p.note", tr("The file ends before any cards are dealt."))]
    body = [sections.verdict(findings, keys, tr), *parts, sections.footer(charter, findings, tr)]
    if framing is None:
        body.insert(0, sections.caveat(tr, app_address(home)))
        body.append(tag("script", embed(transcript.encode()), type="text/plain", id="transcript"))
    title = f"{tr.word(findings.verdict).capitalize()}: {', '.join(tr.names)}"
    return document(title, language, [above, *body], scripts, classes)


def render_damaged(findings: Findings, language: str, framing: Framing | None = None) -> str:
    tr, scripts = Translator(language), []
    if framing:
        tr, scripts = Translator(language, screen="page"), ["framed.js"]
    return document(tr("p2pcards audit"), language, [sections.verdict(findings, [], tr)], scripts)


def render_luck(records: Sequence[Record], language: str) -> str:
    """Render a player's luck over their history."""
    tr = Translator(language)
    said = tr(luck_words.PROVES_NOTHING if records else luck_words.NOTHING_OPENED)
    body = [tag("header", tag("h1", tr("Luck")), tag("p", said))]
    for record in records:
        hands = [charts.hand_by_hand(m, tr) for m in record.measures if m.scope == "opening"]
        body.append(
            sections.section(
                tr.for_game(record.game)(luck_words.record_title(record)),
                charts.against_chance(record.measures, tr),
                tag("div.charts.wide", *hands),
                tag("p.note", tr(luck_words.left_out(record))) if record.left_out else None,
            )
        )
    body.append(tag("footer", tag("p", tr(luck_words.HOW_COUNTED))))
    return document(tr("Luck"), language, body)
