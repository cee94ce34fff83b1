"""What the page shows of a table that outlives its matches: its people, its score, what next."""

from typing import Any

from p2pcards.crypto.signing import fingerprint
from p2pcards.table import Stay, Table, Tally
from p2pcards.translator import Translator
from p2pcards.ui import evening_words
from p2pcards.ui.bot_names import shown_names, translated_name
from p2pcards.ui.lent_names import unmarked


def picture(table: Table, tr: Translator) -> dict[str, Any] | None:
    stay = table.stay
    evening = stay and stay.evening
    if not (stay and evening):
        return None
    info, own_key = evening.info, table.own_key
    names = shown_names([unmarked(person.name) for person in evening.people], tr)
    return {
        "deals": info.deals,
        "in_play": not evening.is_between_deals,
        "ready": stay.is_ready,
        "closed": stay.has_closed,
        "status": evening_words.what_we_wait_for(stay, own_key, tr),
        "hurry": evening_words.who_waits_for_us(stay, own_key, tr),
        "last_outcome": evening_words.last_outcome(evening, tr),
        "notice": tr(evening_words.WENT_ON) if stay.went_on_without_us else None,
        "seatless": evening_words.keeper_without_a_seat(evening, tr),
        "heir": stay.heir and translated_name(stay.heir.name, tr),
        "people": [
            {
                "name": name,
                "key": fingerprint(person.key),
                "bot": person.kind == "bot",
                "status": person.status,
                "waits": person.chair is None,
                "you": person.key == own_key,
            }
            for name, person in zip(names, evening.people, strict=True)
        ],
        "score": score(evening.score, info.game, tr) | {"twins": _twins(stay, tr)},
        "offer": {"game": info.game, "seats": evening.most_seats, "options": dict(info.options)},
    }


def score(tallies: tuple[Tally, ...], game: str, tr: Translator) -> dict[str, Any]:
    rows = evening_words.score_rows(tallies, tr)
    return {
        "headings": evening_words.score_headings(game, tr),
        "rows": [
            {"name": name, "key": fingerprint(t.key), "counts": [t.deals, t.losses, t.forfeits]}
            for name, t in rows
        ],
    }


def chat(table: Table, tr: Translator) -> list[dict[str, Any]]:
    keys = table.match.charter.keys if table.match else []
    lines = []
    for number, key, name, text in table.chat.lines:
        seat = keys.index(key) if key in keys else None
        shown = shown_names([unmarked(name)], tr)[0] if seat is None else tr.names[seat]
        lines.append({"number": number, "seat": seat, "name": shown, "line": text})
    return lines


def _twins(stay: Stay, tr: Translator) -> list[dict[str, str]]:
    return [
        {"name": translated_name(new.name, tr), "old": old.key.hex(), "new": new.key.hex()}
        for old, new in evening_words.twins(stay)
    ]
