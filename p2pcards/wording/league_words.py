"""This module puts the standings in words, for the terminal, a spreadsheet and a page alike."""

import csv
import io
import re
from collections.abc import Iterator

from p2pcards.club.league import League, Row
from p2pcards.crypto.signing import fingerprint
from p2pcards.names import visible
from p2pcards.text import Text
from p2pcards.translator import Translator

NOTHING = Text("No match here has a result yet.")
HOW_RATED = Text(
    "A rating starts at 1000, and grows with wins and with certainty. Only a loss lowers it. "
    "Cheats and a majority's forfeits are rated as losses. A forfeit on one side's word is not "
    "rated."
)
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
        writer.writerow(row.to_json() | {"name": name, "shares_its_name": int(row.shares_its_name)})
    return "\ufeff" + out.getvalue()
