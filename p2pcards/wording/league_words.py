"""This module puts the standings in words, for the terminal, a spreadsheet and a page alike."""

import csv
import io
import re
from collections.abc import Iterator

from p2pcards.audit.score import Played
from p2pcards.club.league import League, Row
from p2pcards.club.season import RankedNight, Scope
from p2pcards.crypto.signing import fingerprint
from p2pcards.members.trust import Honoured
from p2pcards.names import visible
from p2pcards.text import Text
from p2pcards.translator import Translator
from p2pcards.wording import rule_words
from p2pcards.wording.dates import moment

NOTHING = Text("No match here has a result yet.")
NO_CHAMPION = Text("No champion yet")
HOW_RATED = Text(
    "A rating starts at 1000, and grows with wins and with certainty. Only a loss lowers it. "
    "Cheats and a majority's forfeits are rated as losses. A forfeit on one side's word is not "
    "rated."
)
_MOST_TOLD = 10
_STARTS_A_FORMULA = re.compile(r"(^|[;,])(?=[\s\"]*[=+\-@＝＋－＠])")
"""It matches after a separator too, since a spreadsheet may split by another one than ours."""


def marks(row: Row, tr: Translator) -> str:
    said = []
    if row.tally.cheats:
        said.append(tr("caught cheating: {n}", n=row.tally.cheats))
    if row.tally.disputed:
        said.append(tr("disputed forfeits: {n}", n=row.tally.disputed))
    if row.tally.claims:
        said.append(tr("forfeits on one side's word: {n}", n=row.tally.claims))
    if row.shares_its_name:
        said.append(tr("another key has this name"))
    return "; ".join(said)


def headings(tr: Translator) -> list[str]:
    counts = [tr("Played"), tr("Lost"), tr("Forfeits")]
    return ["#", tr("Name"), tr("Rating"), *counts, tr("Key"), tr("Notes")]


def cells(place: int, row: Row, tr: Translator) -> list[str]:
    counts = map(str, (row.rating, row.tally.matches, row.tally.losses, row.tally.forfeits))
    return [
        str(place),
        visible(row.tally.name),
        *counts,
        fingerprint(row.tally.key),
        marks(row, tr),
    ]


def seat_mark(played: Played, seat: int, tr: Translator) -> str | None:
    """Say what, beyond its place, a match shows of a seat."""
    if seat in played.culprits:
        return tr("caught cheating")
    if seat in played.forfeited:
        return tr("forfeited")
    if played.forfeit and seat in played.forfeit.seats:
        return tr("dropped out, on one side's word")
    return None


def about_night(night: RankedNight, tr: Translator) -> str:
    game, players = rule_words.title(night.night.opened.game, tr), len(night.ranking.rows)
    return tr("{title}, {n} {n|player|players}", title=game, n=players)


def scope(asked: Scope, tr: Translator) -> Iterator[str]:
    if asked.game is not None:
        yield tr("Only {game}.", game=rule_words.title(asked.game, tr))
    if asked.since is not None:
        yield tr("From {date} on.", date=moment(asked.since).removesuffix(" 00:00"))


def ignored_links(honoured: Honoured) -> Iterator[Text]:
    """Say which links were not believed, and how to join their keys all the same."""
    ignored = [
        *((link, Text("they have mostly played elsewhere")) for link in honoured.about_strangers),
        *((link, Text("its signer is not the main host here")) for link in honoured.by_strangers),
    ]
    for link, why in ignored[:_MOST_TOLD]:
        old, new = (fingerprint(key)[:17] for key in link.keys)
        yield Text(
            "Link {id}, of two keys named {name}, was ignored: {why}.",
            in_terminal="If it is true, add: --link {pair}",
            id=link.id.hex()[:8],
            name=visible(link.statement.name),
            why=why,
            pair=f"{old}={new}",
        )
    if len(ignored) > _MOST_TOLD:
        yield Text("Further links that were ignored: {n}.", n=len(ignored) - _MOST_TOLD)


def summary(league: League) -> Iterator[Text]:
    yield Text("{n} {n|match|matches} counted.", n=league.counted)
    if n := league.without_an_outcome:
        yield Text("Left out, with no result: {n}.", n=n)
    if n := league.too_early:
        yield Text("Left out, as dated before that day: {n}.", n=n)
    if n := league.undated:
        yield Text(
            "Dated by when the oldest copy was written, as the players' clocks give no date: {n}.",
            n=n,
        )


def as_csv(league: League, language: str) -> str:
    """Write CSV for Excel, which needs a byte order mark for UTF-8, and semicolons in Russia."""
    out = io.StringIO()
    writer = csv.DictWriter(out, Row.FIELDS, delimiter=";" if language == "ru" else ",")
    writer.writeheader()
    for row in league.rows:
        name = _STARTS_A_FORMULA.sub(r"\1'", row.tally.name)
        fields = row.to_json()
        fields["earlier_keys"] = " ".join(fields["earlier_keys"])
        writer.writerow(fields | {"name": name, "shares_its_name": int(row.shares_its_name)})
    return "\ufeff" + out.getvalue()
