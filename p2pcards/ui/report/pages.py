"""Whole pages, each in one string that needs nothing else."""

from collections.abc import Sequence

from p2pcards.audit.keys import signers
from p2pcards.audit.luck import Record
from p2pcards.audit.replay import replay
from p2pcards.audit.verdict import Findings, judge
from p2pcards.store.home import Home
from p2pcards.store.transcript import Transcript
from p2pcards.ui.report import charts, luck_words, sections
from p2pcards.ui.report.markup import Child, document, tag
from p2pcards.ui.report.words import voice_for
from p2pcards.voice import Voice


def render_report(
    transcript: Transcript, home: Home | None, language: str, findings: Findings | None = None
) -> str:
    """Judge a match, unless its `findings` are given, and tell all about it.

    `home` only says whose keys are known. It works only on the thread that opened it, so on a
    worker thread pass `Home.peek(folder)`. Raises `P2PCardsError` if a plug-in's rules fail.
    """
    findings = findings or judge(transcript)
    if findings.charter is None:
        return render_damaged(findings, language)
    charter, film = findings.charter, replay(transcript)
    voice, keys = voice_for(charter, language), signers(findings, home)
    body: list[Child] = [
        sections.verdict(findings, keys, voice),
        sections.players(findings, keys, voice),
        sections.checks(findings, voice),
    ]
    if film.deals:
        body += [
            sections.stepper(charter, film, voice),
            sections.deals(findings, film, voice),
            sections.fortunes(film, voice),
        ]
    else:
        body.append(tag("p.note", voice("The file ends before any cards are dealt.")))
    body.append(sections.footer(charter, findings, voice))
    title = f"{voice.word(findings.verdict).capitalize()}: {', '.join(voice.names)}"
    return document(title, language, body, scripted=bool(film.deals))


def render_damaged(findings: Findings, language: str) -> str:
    voice = Voice(language)
    return document(voice("p2pcards audit"), language, [sections.verdict(findings, [], voice)])


def render_luck(records: Sequence[Record], language: str) -> str:
    """A player's luck over their history."""
    voice = Voice(language)
    said = voice(luck_words.PROVES_NOTHING if records else luck_words.NOTHING_OPENED)
    body = [tag("header", tag("h1", voice("Luck")), tag("p", said))]
    for record in records:
        hands = [charts.hand_by_hand(m, voice) for m in record.measures if m.scope == "opening"]
        body.append(
            sections.section(
                voice(luck_words.record_title(record)),
                charts.against_chance(record.measures, voice),
                tag("div.charts.wide", *hands),
                tag("p.note", voice(luck_words.left_out(record))) if record.left_out else None,
            )
        )
    body.append(tag("footer", tag("p", voice(luck_words.HOW_COUNTED))))
    return document(voice("Luck"), language, body)
