"""This module builds the sections of the audit report, from its verdict to its footer."""

from collections.abc import Iterable, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from p2pcards.audit.keys import Signer
from p2pcards.audit.luck import luck
from p2pcards.audit.replay import Replay, ReplayedDeal
from p2pcards.audit.verdict import Findings
from p2pcards.cards import Card
from p2pcards.games.boards import Frame
from p2pcards.match.charter import Charter
from p2pcards.report import charts
from p2pcards.report.markup import Child, json_data, tag
from p2pcards.report.scene import position, scene
from p2pcards.translator import Translator
from p2pcards.wording import audit_words, luck_words


def section(title: str, *children: Child, **attributes: object) -> Element:
    return tag("section", tag("h2", title), *children, **attributes)


def verdict(findings: Findings, signers: Sequence[Signer], tr: Translator) -> Element:
    doubts = [tag("p.warning", tr(warning)) for warning in audit_words.warnings(signers)]
    word, inside = tr(audit_words.verdict_word(findings)), audit_words.what_the_page_holds(findings)
    return tag(
        f"header.{findings.verdict}" + ".doubted" * bool(doubts),
        tag("p.kicker", tr("p2pcards audit")),
        tag("h1", word.capitalize(), tag("small", " ", tr(inside)) if inside else None),
        tag("p.reason", tr(findings.reason)),
        *doubts,
        tag("p.meaning", tr(audit_words.meaning(findings))),
    )


def caveat(tr: Translator, app: str | None) -> Element:
    """Warn that a saved report, which may be sent to anyone, proves nothing until it is checked."""
    said = tr(
        "This page proves nothing until you check it, since anyone can edit its words. It holds "
        "the signed transcript: drop the page on p2pcards or on its checker.",
        in_terminal="Or run: {p2pcards} audit FILE",
        p2pcards="p2pcards",  # Other people have other paths.
    )
    if app is None:
        return tag("p.caveat", said)
    link = tag("a", app, href=app, rel="noreferrer")
    return tag("p.caveat", said, " ", tr("If you trust this address, check it there:"), " ", link)


def players(findings: Findings, signers: Sequence[Signer], tr: Translator) -> Element:
    rows = (
        tag(
            "li",
            tag("bdi.name", tr.names[seat]),
            tag("span.culprit", tr("caught cheating")) if seat in findings.culprits else None,
            tag("code", signer.fingerprint),
            tag(f"span.standing.{signer.standing}", tr(audit_words.whose_key(signer))),
        )
        for seat, signer in enumerate(signers)
    )
    note = tr(
        "A verdict is about keys, since anyone can type a name. “This computer” is the one that "
        "made this page."
    )
    return section(
        tr("Who played"),
        tag("p", " ".join(audit_words.about_match(findings, tr))),
        tag("ul.players", *rows),
        tag("p.note", note),
    )


def checks(findings: Findings, tr: Translator) -> Element | None:
    items = [tag("li", tr(check)) for check in audit_words.checks(findings)]
    return section(tr("What was checked"), tag("ul.checks", *items)) if items else None


def stepper(charter: Charter, replay: Replay, tr: Translator) -> Element:
    """Build the replay. report.js draws its board, and the list of moves reads without that."""
    buttons = {
        "first": ("|←", tr("To the start")),
        "back": ("←", tr("Step back")),
        "next": ("→", tr("Step forward")),
        "last": ("→|", tr("To the end")),
    }
    slider = tag("input", type="range", id="slider", value=0, max=len(replay.frames) - 1)
    slider.set("aria-label", tr("Replay"))
    controls = tag(
        "div.controls",
        *(tag("button", sign, id=n, title=to, aria_label=to) for n, (sign, to) in buttons.items()),
        slider,
        tag("span", id="position"),
    )
    told = [" ".join(tr(event.text) for event in frame.events) for frame in replay.frames]
    hidden = tr(audit_words.what_stays_hidden(charter, replay.unopened))
    data = {
        "ranks": {rank: tr.rank(Card(rank + "S")) for rank in "JQKA"},
        "names": tr.names,
        "unknown": tr("a card that was not opened"),
        "frames": [_frame(charter.game, frame, replay.frames[-1], tr) for frame in replay.frames],
    }
    return section(
        tr("Replay"),
        controls,
        tag(
            "div.stage",
            tag("div.felt", tag("p", id="caption", aria_live="polite"), tag("div", id="board")),
            tag("ol", *(tag("li", line) for line in told), id="moves", tabindex=0),
        ),
        tag("p.note", f"{hidden} {tr('The arrow keys step through it.')}"),
        json_data("replay-data", data),
        id="replay",
    )


def deals(findings: Findings, replay: Replay, tr: Translator) -> Element:
    decks = [list(map(Card, deal["deck"])) for deal in findings.deals or ()]
    folds = [
        _deal(number, deal, replay, decks[number] if decks else None, tr)
        for number, deal in enumerate(replay.deals)
    ]
    folds[0].set("open", "")
    note = tr("The order of the deck shows only when every key is opened.")
    return section(tr("The deal"), *folds, None if decks else tag("p.note", note))


def luck_section(replay: Replay, tr: Translator) -> Element:
    rows = [
        tag("div.fortune", tag("h3", tag("bdi", name)), charts.against_chance(measures, tr))
        for seat, name in enumerate(tr.names)
        if (measures := luck(replay.deals, seat))
    ]
    if not rows:
        return section(tr("Luck"), tag("p", tr(luck_words.NOTHING_OPENED)))
    key = tr("Each chart shows what chance might have given. The arrow marks what came.")
    return section(
        tr("Luck"),
        tag("p", tr(luck_words.PROVES_NOTHING)),
        *rows,
        tag("p.note", f"{key} {tr(luck_words.HOW_COUNTED)}"),
    )


def footer(charter: Charter, findings: Findings, tr: Translator) -> Element:
    return tag(
        "footer",
        tag("p", tr("Match id"), " ", tag("code", charter.id.hex())),
        tag("p", tr("Head of the log"), " ", tag("code", (findings.head or b"").hex())),
    )


def _frame(game: str, frame: Frame, last: Frame, tr: Translator) -> dict[str, Any]:
    facts, piles, notes = scene(game, frame, tr)
    return {
        "position": position(frame, last, tr),
        "facts": facts,
        "piles": [{"label": label, "stacks": stacks} for label, stacks in piles],
        "seats": [{**held._asdict(), "note": notes[seat]} for seat, held in enumerate(frame.hands)],
        "due": frame.due,
    }


def _deal(
    number: int, deal: ReplayedDeal, replay: Replay, deck: Sequence[Card] | None, tr: Translator
) -> Element:
    hands = zip(tr.names, replay.frames[deal.first_frame].hands, strict=True)
    rows = [_row(name, [*held.cards, *[None] * held.unknown], tr) for name, held in hands]
    whole = _row(tr("The whole deck, top card first"), deck, tr) if deck else None
    title = tr("Deal {n}, by {seat}", n=number + 1, seat=deal.dealer)
    return tag("details", tag("summary", title), tag("div.dealt", *rows), whole)


def _row(label: str, cards: Iterable[Card | None], tr: Translator) -> Element:
    """Write the cards as words, which report.js replaces with drawings."""
    faces = list(cards)
    spelled = " ".join(tr.card(card) if card else "?" for card in faces)
    notation = " ".join(card or "?" for card in faces)
    return tag("div", tag("h3", tag("bdi", label)), tag("div.cards", spelled, data_cards=notation))
