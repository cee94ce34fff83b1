"""This module has the sentences about a table that the terminal and the page both say."""

from collections.abc import Sequence
from dataclasses import replace

from p2pcards.cards import Card
from p2pcards.errors import BadInput
from p2pcards.games import engine
from p2pcards.games.contract import Event, Teams
from p2pcards.games.extras import extras_of
from p2pcards.games.moves import RESIGN, Move
from p2pcards.games.registry import find_game
from p2pcards.games.versions import versions_of
from p2pcards.match.standing_words import void_in_words
from p2pcards.table import Lobby, Match, TableInfo, WaitReason
from p2pcards.text import Text
from p2pcards.translator import Translator
from p2pcards.wording import rule_words
from p2pcards.wording.seat_names import shown_names

HANDS_STAY_HIDDEN = Text("Your hands, folded ones too, stay hidden unless you show them.")
_LOSSES = Text("Losses")


def game_title(info: TableInfo, tr: Translator) -> str:
    try:
        game = find_game(info.game)
    except BadInput:
        return tr("{game} (not installed)", game=info.game)
    title = tr.for_game(info.game).word(game.title)
    if info.rules not in versions_of(game):
        return tr("{game} (needs another version)", game=title)
    return title


def house_rules(info: TableInfo, tr: Translator) -> list[str]:
    names = shown_names([player.name for player in info.players], tr)
    return rule_words.house_rules(info.game, info.options, names, tr)


def table_title(info: TableInfo, tr: Translator) -> str:
    return rule_words.with_house_rules(game_title(info, tr), house_rules(info, tr))


def match_code(match: Match) -> str | None:
    code = match.code
    return code and f"{code[:3]} {code[3:]}"


def together(seats: Sequence[int]) -> Text:
    """Name these seats, with "and" before the last."""
    if len(seats) == 1:
        return Text("{seat}", seat=seats)
    return Text("{seat} and {last_seat}", seat=seats[:-1], last_seat=seats[-1])


def line_up(teams: Teams) -> Text:
    """Say who plays with whom, and against whom."""
    if len(teams) == 1:
        return together(teams[0])
    return Text("{a} against {b}", a=together(teams[0]), b=line_up(teams[1:]))


def result(game: str, seats: int, losers: Sequence[int]) -> Text:
    if not losers:
        return Text("It is a draw.")
    own_sentence = extras_of(find_game(game)).result
    if own_sentence:
        return Text(own_sentence, seat=together(losers), n=len(losers))
    winners = [seat for seat in range(seats) if seat not in losers]
    if len(winners) == 1:
        return Text("{seat} wins the match.", seat=winners)
    return Text("Lost by: {seat}.", seat=losers)


def loss_word(game: str) -> str:
    try:
        return extras_of(find_game(game)).loss or _LOSSES.template
    except BadInput:
        return _LOSSES.template


def ending(match: Match) -> Text | None:
    """Say who lost, or why nobody did. Return None while play goes on, or if a seat has cheated."""
    standing, game = match.standing, match.game
    if standing.evidence:
        return None
    if standing.losers is not None:
        return result(game.name, game.seats, standing.losers)
    if not match.is_over:
        return None
    if standing.void:
        return void_in_words(match.is_dealt)
    if standing.forfeit is None:
        return Text("The players ended this match without a result.")
    if not standing.forfeit.is_majority:
        return Text("The match ended in a claim, and is not scored.")
    if match.seat in standing.forfeit.seats:
        return Text("The others went on without you.")
    if match.seat in standing.forfeit.by and not standing.forfeit.is_disputed:
        return Text("You went on without {seat}.", seat=standing.forfeit.seats)
    return Text("The match ended in a claim of forfeit.")


def resigned(match: Match) -> tuple[int, ...]:
    """Return the seats whose resignation ended the match."""
    by_move = (event.seat for event in match.game.history[-1:] if event.move == RESIGN)
    return match.standing.conceded or tuple(seat for seat in by_move if seat is not None)


def partners_lose_too(match: Match) -> Text | None:
    """Warn a player who is about to resign for a whole team."""
    if match.seat is None or not (match.may_resign and match.counts):
        return None
    partners = [seat for seat in engine.side(match.game, match.seat) if seat != match.seat]
    if not partners:
        return None
    return Text(
        "If you resign, your {n|partner|partners} {seat} {n|loses|lose} too.",
        seat=together(partners),
        n=len(partners),
    )


def move_list(match: Match) -> list[Event]:
    """Return the game's history, with what its rules never hear of. Each line keeps its place."""
    events = list(match.game.history)
    for place in match.setup.timed_out:
        if place < len(events):
            text = Text("{what} (time ran out)", what=events[place].text)
            events[place] = replace(events[place], text=text)
    return [*events, *map(engine.concession, match.standing.conceded)]


def hands_shown(match: Match) -> Text | None:
    """Say whose hands the replay has, in a game where that is each person's choice."""
    if not (match.openings.are_by_choice and match.openings.opened):
        return None
    return Text("The replay shows the hands of {seat}.", seat=together(match.openings.opened))


def agreement_so_far(match: Match, lobby: Lobby | None) -> Text | None:
    """Say how far the players have agreed to go on without the absent seats."""
    absences = match.absences
    if absences.offer and match.is_catching_up:
        return Text("No other player answers, and until one does nothing can be signed here.")
    others = [seat for seat in absences.yet_to_agree if seat in match.remote]
    agreed = match.remote & match.own.agreeing_to(absences.offer) - match.game.out
    people = [lobby and lobby.person(match.charter.keys[seat]) for seat in others]
    if absences.we_have_agreed and people and all(p and p.kind == "headless" for p in people):
        return Text(
            "Only {other_seat} {n|has|have} yet to agree. A bot does so after a wait that its "
            "owner has set, or else never.",
            in_terminal="That wait is its --forfeit-after.",
            other_seat=others,
            n=len(others),
        )
    if absences.we_have_agreed and not others:
        return Text("Everybody has agreed to go on without {seat}.", seat=absences.offer)
    if absences.we_have_agreed:
        return Text(
            "You would go on without {seat}. Still to agree: {other_seat}.",
            seat=absences.offer,
            other_seat=others,
        )
    if absences.offer and agreed:
        return Text(
            "{other_seat} would go on without {seat}.",
            seat=absences.offer,
            other_seat=sorted(agreed),
        )
    return None


def timed_out(move: Move) -> Text:
    return Text("Your time ran out, so this was played for you: {move}", move=move)


def other_rules(match: Match) -> Text | None:
    if not match.with_other_rules:
        return None
    return Text(
        "This game is not installed alike here and for {seat}. If the rules differ, the match "
        "will get stuck.",
        seat=match.with_other_rules,
    )


def why_waiting(wait_reason: WaitReason, match: Match) -> Text:
    """Put a wait reason in words that promise nothing which depends on somebody else."""
    reason, seats = wait_reason
    if reason == "thinking":
        return Text("Waiting for {seat}…", seat=seats)
    if reason == "cut off":
        return Text("No link to any player. The match may be over, or the network down.")
    if reason == "sealed":
        return Text("{seat} ended the match on their side, and will play no more.", seat=seats)
    if reason == "other rules":
        return Text(
            "{seat} has other rules of this game installed, and did what yours don't allow. "
            "Install the same ones before the next match.",
            seat=seats,
        )
    if reason == "rumour":
        return Text("Another player's computer says that {seat} gave this match up.", seat=seats)
    if match.is_sealing:
        if reason == "gave up":
            return Text("{seat} gave this match up, so their seal will not come.", seat=seats)
        return Text("No link to {seat}. Their seal is collected when you next meet.", seat=seats)
    if reason == "gave up":
        return Text("{seat} gave this match up, so it can't be played out.", seat=seats)
    if match.may_end_early and match.absences.voters:
        if reason == "left":
            return Text("{seat} left the table, and may come back.", seat=seats)
        return Text("No link to {seat}.", seat=seats)
    if reason == "left":
        return Text("{seat} left the table. The match goes on only if they resume it.", seat=seats)
    return Text("No link to {seat}. The match goes on only if they come back.", seat=seats)


def of_another_version(peers: int) -> Text:
    return Text(
        "{n} {n|computer|computers} in sight {n|runs|run} another version of p2pcards. To play "
        "together, upgrade whichever is older.",
        n=peers,
    )


def namesake_warning(name: str) -> Text:
    return Text(
        "You know a {name} under another key. This is a new computer, or somebody else: ask, and "
        "compare match codes.",
        name=name,
    )


def kept_in_hand(cards: Sequence[Card]) -> Text:
    return Text("Not played, and seen by nobody: {cards}. The table has changed.", cards=cards)
