"""The parts of the report."""

from collections.abc import Iterable, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from p2pcards.audit.keys import Signer
from p2pcards.audit.luck import luck
from p2pcards.audit.replay import Deal, Frame, Replay
from p2pcards.audit.verdict import Findings
from p2pcards.cards import Card
from p2pcards.match.charter import Charter
from p2pcards.ui.report import charts, luck_words, words
from p2pcards.ui.report.markup import Child, json_data, tag
from p2pcards.ui.report.scene import position, scene
from p2pcards.voice import Voice


def section(title: str, *children: Child, **attributes: object) -> Element:
    return tag("section", tag("h2", title), *children, **attributes)


def verdict(findings: Findings, signers: Sequence[Signer], voice: Voice) -> Element:
    doubts = [tag("p.warning", voice(warning)) for warning in words.warnings(signers)]
    return tag(
        f"header.{findings.verdict}" + ".doubted" * bool(doubts),
        tag("p.kicker", voice("p2pcards audit")),
        tag("h1", voice.word(findings.verdict).capitalize()),
        tag("p.reason", voice(findings.reason)),
        *doubts,
        tag("p", voice(words.meaning(findings))),
    )


def players(findings: Findings, signers: Sequence[Signer], voice: Voice) -> Element:
    rows = (
        tag(
            "li",
            tag("bdi.name", voice.names[seat]),
            tag("span.culprit", voice("caught cheating")) if seat in findings.culprits else None,
            tag("code", signer.fingerprint),
            tag(f"span.standing.{signer.standing}", voice(words.whose_key(signer))),
        )
        for seat, signer in enumerate(signers)
    )
    note = voice(
        "A verdict is about keys, since anyone can type a name. “This computer” is the one that "
        "made this page."
    )
    return section(
        voice("Who played"),
        tag("p", " ".join(words.about_match(findings, voice))),
        tag("ul.players", *rows),
        tag("p.note", note),
    )


def checks(findings: Findings, voice: Voice) -> Element | None:
    items = [tag("li", voice(check)) for check in words.checks(findings)]
    return section(voice("What was checked"), tag("ul.checks", *items)) if items else None


def stepper(charter: Charter, film: Replay, voice: Voice) -> Element:
    """The board is drawn by report.js. The list of moves reads without it."""
    buttons = {
        "first": ("|←", voice("To the start")),
        "back": ("←", voice("Step back")),
        "next": ("→", voice("Step forward")),
        "last": ("→|", voice("To the end")),
    }
    slider = tag("input", type="range", id="slider", value=0, max=len(film.frames) - 1)
    slider.set("aria-label", voice("Replay"))
    controls = tag(
        "div.controls",
        *(tag("button", sign, id=n, title=to, aria_label=to) for n, (sign, to) in buttons.items()),
        slider,
        tag("span", id="position"),
    )
    told = [" ".join(voice(event.text) for event in frame.events) for frame in film.frames]
    hidden = voice(words.what_stays_hidden(charter, film.unopened))
    data = {
        "ranks": {rank: voice.word(rank) for rank in "JQKA"},
        "names": voice.names,
        "unknown": voice("a card that was not opened"),
        "frames": [_frame(charter.game, frame, film.frames[-1], voice) for frame in film.frames],
    }
    return section(
        voice("Replay"),
        tag("p.note", f"{hidden} {voice('The arrow keys step through it.')}"),
        controls,
        tag(
            "div.stage",
            tag("div.felt", tag("p", id="caption", aria_live="polite"), tag("div", id="board")),
            tag("ol", *(tag("li", line) for line in told), id="moves", tabindex=0),
        ),
        json_data("film", data),
        id="replay",
    )


def deals(findings: Findings, film: Replay, voice: Voice) -> Element:
    decks = [list(map(Card, deal["deck"])) for deal in findings.deals or ()]
    folds = [
        _deal(number, deal, film, decks[number] if decks else None, voice)
        for number, deal in enumerate(film.deals)
    ]
    folds[0].set("open", "")
    note = voice("The order of the deck shows only when every key is opened.")
    return section(voice("The deal"), *folds, None if decks else tag("p.note", note))


def fortunes(film: Replay, voice: Voice) -> Element:
    rows = [
        tag("div.fortune", tag("h3", tag("bdi", name)), charts.against_chance(measures, voice))
        for seat, name in enumerate(voice.names)
        if (measures := luck(film.deals, seat))
    ]
    if not rows:
        return section(voice("Luck"), tag("p", voice(luck_words.NOTHING_OPENED)))
    key = voice("Each chart shows what chance might have given. The arrow marks what came.")
    return section(
        voice("Luck"),
        tag("p", voice(luck_words.PROVES_NOTHING)),
        *rows,
        tag("p.note", f"{key} {voice(luck_words.HOW_COUNTED)}"),
    )


def footer(charter: Charter, findings: Findings, voice: Voice) -> Element:
    advice = voice(
        "Anyone can edit a page. To be sure, get the transcript and run: p2pcards audit FILE"
    )
    return tag(
        "footer",
        tag("p", advice),
        tag("p", voice("Match id"), " ", tag("code", charter.id.hex())),
        tag("p", voice("Head of the log"), " ", tag("code", (findings.head or b"").hex())),
    )


def _frame(game: str, frame: Frame, last: Frame, voice: Voice) -> dict[str, Any]:
    facts, piles, notes = scene(game, frame, voice)
    return {
        "position": position(frame, last, voice),
        "facts": facts,
        "piles": [pile._asdict() for pile in piles],
        "seats": [{**held._asdict(), "note": notes[seat]} for seat, held in enumerate(frame.hands)],
        "due": frame.due,
    }


def _deal(
    number: int, deal: Deal, film: Replay, deck: Sequence[Card] | None, voice: Voice
) -> Element:
    hands = zip(voice.names, film.frames[deal.first_frame].hands, strict=True)
    rows = [_row(name, [*held.cards, *[None] * held.unknown], voice) for name, held in hands]
    whole = _row(voice("The whole deck, top card first"), deck, voice) if deck else None
    title = voice("Deal {n}, by {seat}", n=number + 1, seat=deal.dealer)
    return tag("details", tag("summary", title), tag("div.dealt", *rows), whole)


def _row(label: str, cards: Iterable[Card | None], voice: Voice) -> Element:
    """The cards as words, which report.js replaces with pictures."""
    faces = list(cards)
    spelled = " ".join(voice.card(card) if card else "?" for card in faces)
    notation = " ".join(card or "?" for card in faces)
    return tag("div", tag("h3", tag("bdi", label)), tag("div.cards", spelled, data_cards=notation))
