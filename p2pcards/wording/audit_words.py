"""This module has what the terminal and the page both say about an audit."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from p2pcards.audit.keys import Signer
from p2pcards.audit.verdict import Findings
from p2pcards.errors import BadInput
from p2pcards.games.moves import RESIGN
from p2pcards.games.registry import find_game
from p2pcards.match.charter import Charter
from p2pcards.text import Text
from p2pcards.text.safety import made_plain
from p2pcards.translator import Translator
from p2pcards.wording import phrases, rule_words
from p2pcards.wording.seat_names import shown_names


def translator_for(charter: Charter | None, language: str) -> Translator:
    if charter is None:
        return Translator(language)
    names = shown_names(charter.names, Translator(language))
    return Translator(language, names, game=charter.game)


def game_title(name: str) -> Text | str:
    try:
        return Text(find_game(name).title)
    except BadInput:
        return made_plain(name)


def about_match(findings: Findings, tr: Translator) -> Iterator[str]:
    """Say which match it was, and how it ended."""
    if (charter := findings.charter) is None:
        return
    rules = rule_words.house_rules(charter.game, charter.options, tr.names, tr)
    title = rule_words.with_house_rules(rule_words.title(charter.game, tr), rules)
    yield tr("Match {match}: {title}.", match=charter.id.hex()[:8], title=title)
    if teams := charter.teams:
        yield tr("Teams: {teams}.", teams=phrases.line_up(teams))
    if code := findings.code:
        yield tr("Its code is {code}.", code=f"{code[:3]} {code[3:]}")
    if findings.date and findings.rival_date:
        dates = {"date": _utc(findings.date), "other": _utc(findings.rival_date)}
        yield tr("Its players' clocks disagree: it began on {date}, or on {other}.", **dates)
    elif findings.date:
        yield tr("By its players' clocks it began on {date}.", date=_utc(findings.date))
    by_move = [seat for seat, move in findings.moves[-1:] if move == str(RESIGN)]
    if resigned := findings.conceded or by_move:
        yield tr("{seat} resigned.", seat=resigned)
    yield tr(_result(findings))
    if findings.scores:
        pairs = zip(tr.names, findings.scores, strict=True)
        yield tr("Score: {tally}.", tally=", ".join(f"{n} ({name})" for name, n in pairs))


def _utc(seconds: int) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"


def verdict_word(findings: Findings) -> Text:
    if findings.has_other_rules:
        return Text("can't be judged with the rules installed here")
    return Text(findings.verdict)


def verdict_line(findings: Findings) -> Text:
    said = verdict_word(findings)
    return Text("Verdict: {verdict}. {reason}", verdict=said, reason=reason(findings))


def reason(findings: Findings) -> Text:
    if inside := what_the_page_holds(findings):
        return Text("{what} {why}", what=inside, why=findings.reason)
    return findings.reason


def what_the_page_holds(findings: Findings) -> Text | None:
    """Give the true players and result of a saved report, whose own words may say otherwise."""
    if not (findings.was_in_a_page and findings.charter):
        return None
    return Text(
        "Played by: {seat}. {result} Only the transcript inside the page was judged, and not the "
        "page's words.",
        seat=list(range(len(findings.charter.members))),
        result=_result(findings),
    )


def _result(findings: Findings) -> Text:
    if findings.losers is None:
        return Text("It has no result.")
    return (
        Text("Lost by: {seat}.", seat=findings.losers) if findings.losers else Text("It is a draw.")
    )


def meaning(findings: Findings) -> Text:
    """Explain what the verdict does and doesn't say."""
    if findings.forfeit and findings.verdict == "unfinished":
        if not findings.forfeit.is_majority:
            return Text("A claim is one side's word, and no proof. No score or rating counts it.")
        return Text(
            "A forfeit is the other players' signed word, and no proof: a network can fail, and "
            "players can agree to lie. It is not cheating."
        )
    return {
        "fair": Text(
            "If even one player shuffled honestly, nobody chose or knew the order of the deck. "
            "So whoever shuffled honestly has no need to trust the others."
        ),
        "cheated": Text(
            "The evidence bears the cheat's own signature, so nobody else could have made it."
        ),
        "unfinished": Text("That blames nobody: a network can fail, and a file can be cut."),
        "damaged": Text("That blames nobody, and says nothing about the match."),
    }[findings.verdict]


def warnings(signers: Sequence[Signer]) -> Iterator[Text]:
    """Yield the reasons to doubt that the people named are those who played."""
    for seat, signer in enumerate(signers):
        if signer.standing == "namesake":
            yield Text(
                "This is not the {name} known on this computer: the key is another. Anyone can "
                "type a name, so ask {name} whether {key} is theirs.",
                name=signer.name,
                key=signer.fingerprint,
            )
        if not signer.signed:
            yield Text(
                "{seat} signed nothing here, so by this file they never agreed to the match.",
                seat=seat,
            )


def whose_key(signer: Signer) -> Text:
    if signer.standing is None:
        return Text("not looked up: the home folder can't be read")
    if signer.standing == "you":
        return Text("this computer's own key")
    if signer.known_as not in (None, signer.name):
        return Text("known on this computer as {name}", name=signer.known_as)
    if signer.standing == "namesake":
        return Text("not the key of the {name} known on this computer", name=signer.name)
    if signer.standing == "known":
        return Text("known on this computer")
    return Text("a key never met on this computer")


def checks(findings: Findings) -> Iterator[Text]:
    """List everything that was verified, leaving out what the match had none of."""
    seats = len(findings.charter.members) if findings.charter else 0
    count = {name: n for name, n in findings.checked.items() if n}
    if n := count.get("shuffles"):
        yield Text(
            "{n} {n|shuffle|shuffles}, by {seat} in turn, each proved to add, drop and mark no "
            "card.",
            n=n,
            seat=list(range(min(n, seats))),
        )
    for name, said in _CHECKS.items():
        if n := count.get(name):
            yield Text(said.template, n=n)


_CHECKS = {
    "keys": Text("{n} deck {n|key|keys}, each with a proof that its player holds it."),
    "coins": Text("{n} joint coin {n|flip|flips}, which nobody could steer."),
    "shares": Text("{n} decryption {n|share|shares}, so each card dealt was the deck's next."),
    "shown": Text("{n} {n|card|cards} shown from a hand, each proved to have been in it."),
    "restocks": Text("{n} {n|shuffle|shuffles} of cards put back in the stock, proved likewise."),
    "given": Text("{n} {n|card|cards} passed face down, each proved to be the one set aside."),
    "mixes": Text("{n} {n|mix|mixes} of a hand, each proved to change no card."),
    "claims": Text("{n} {n|claim|claims} about hidden cards, proved without showing them."),
    "moves": Text("{n} {n|move|moves}, each in turn and by the rules."),
    "seals": Text("{n} {n|seal|seals}, by which a player signs off the match."),
    "signatures": Text("{n} {n|signature|signatures}, one on every message."),
}


def what_stays_hidden(charter: Charter, unopened: Sequence[int]) -> Text:
    if not unopened:
        return Text("Every player opened their deck key after the match, so all hands are shown.")
    if charter.options["reveal"] == "never":
        return Text(
            "This table chose never to open its hands, so only cards that everybody saw are "
            "shown. The verdict doesn't need the others."
        )
    return Text(
        "No deck key was opened by {seat}, so of their cards only those that everybody saw are "
        "shown. The verdict doesn't need the others.",
        seat=unopened,
    )
