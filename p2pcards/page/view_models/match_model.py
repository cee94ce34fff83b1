"""This module builds a match's view model. All is public but what the player's own `View` holds."""

from typing import Any

from msgspec.structs import replace

from p2pcards.cards import Card, ordered
from p2pcards.errors import IllegalMove
from p2pcards.games import engine
from p2pcards.games.boards import own_piles
from p2pcards.games.contract import Event, Game
from p2pcards.games.extras import report_broken
from p2pcards.games.moves import Move
from p2pcards.games.parts import page_details
from p2pcards.games.tricks import tricks_on
from p2pcards.games.view import View
from p2pcards.match.standing_words import accusation, claim_in_words
from p2pcards.page.view_models import shapes
from p2pcards.page.view_models.evening_model import chat
from p2pcards.page.view_models.lobby_model import terms
from p2pcards.table import Lobby, Match, Table, left_behind, presence, wait_reason
from p2pcards.text import Text
from p2pcards.translator import Translator
from p2pcards.wording import lent_words, phrases
from p2pcards.wording.seat_names import shown_names, unmarked


def view_model(match: Match, table: Table, tr: Translator) -> shapes.Match:
    lobby = table.session.lobby if table.session else None
    game, view = match.game, match.view
    hand, on_the_table = tr.hand(view), _table(view)
    legal = view.legal if match.is_asked else []
    playable = {card for move in legal for card in (*move.cards, *move.others)}
    return shapes.Match(
        id=match.id.hex(),
        head=match.head.hex(),
        step=match.step,
        stage=match.stage,
        terms=terms(match.info, tr, lent_words.holder_in_match(table, tr)),
        options=dict(view.options),
        seat=match.seat,
        seats=[_seat(match, seat, table, tr) for seat in range(view.seats)],
        teams=[list(team) for team in view.teams],
        awaited=match.awaited,
        table=on_the_table,
        tricks=tricks_on(on_the_table, view.moves),
        piles=[shapes.Pile(**pile._asdict()) for pile in view.piles],
        own_piles=[
            shapes.OwnPile(label=tr(label), cards=cards) for label, cards in own_piles(view)
        ],
        sets_aside=bool(legal) and all(engine.hiding_form(game, move) for move in legal),
        hand=hand,
        worth={card: view.worth(card) for card in hand},
        ranks={rank: tr.rank(Card(rank + "S")) for rank in "JQKA"},
        legal=[_move(move, tr) for move in legal],
        refusals={c: _why_not(c, view, tr) for c in hand if legal and c not in playable},
        choices=_choices(match, tr),
        hints=not match.remote,
        may_resign=match.may_resign,
        partners_lose=_said(phrases.partners_lose_too(match), tr),
        counts=match.counts,
        wait_reason=_wait_reason(match, tr),
        left_behind=left_behind(match),
        log=[_event(event, tr) for event in phrases.move_list(match)],
        going_on=_going_on(match, tr, lobby),
        details=_details(game, tr),
        code=phrases.match_code(match),
        checked=match.checked,
        verdict=match.standing.verdict,
        ending=_ending(match, table, tr),
        chat=chat(table, tr),
    )


def notices(match: Match, table: Table, tr: Translator) -> list[shapes.Notice]:
    told = [
        shapes.Notice(f"{table.id.hex()} {text}", text, is_about_lending=True)
        for text in lent_words.who_holds_hands(table, tr)
    ]
    if differing := phrases.other_rules(match):
        told.append(shapes.Notice(f"{match.id.hex()} rules", tr(differing)))
    if match.timed_out:
        step, move = match.timed_out
        told.append(shapes.Notice(f"{match.id.hex()} {step}", tr(phrases.timed_out(move))))
    return told


def _said(text: Text | None, tr: Translator) -> str | None:
    return tr(text) if text else None


def _table(view: View) -> dict[str, Any]:
    try:
        return view.table
    except AttributeError:
        if view.due is not None:
            raise
        return {}  # A plug-in may lay its table only once the cards are dealt.


def _wait_reason(match: Match, tr: Translator) -> shapes.WaitReason | None:
    waiting = wait_reason(match)
    if waiting is None:
        return None
    return shapes.WaitReason(reason=waiting.reason, text=tr(phrases.why_waiting(waiting, match)))


def _going_on(match: Match, tr: Translator, lobby: Lobby | None) -> shapes.GoingOn | None:
    absences = match.absences
    if not absences.offer:
        return None
    return shapes.GoingOn(
        absent=list(absences.offer),
        label=tr("Go on without {seat}", seat=absences.offer),
        agreed=absences.we_have_agreed,
        call_off=absences.may_call_off and ("give up" if match.is_catching_up else "void"),
        so_far=_said(phrases.agreement_so_far(match, lobby), tr),
    )


def _seat(match: Match, seat: int, table: Table, tr: Translator) -> shapes.Seat:
    """Describe a seat. Whoever has put a finished match away may well be at the table still."""
    key, session = match.charter.keys[seat], table.session
    person = session.lobby.person(key) if session and session.lobby else None
    is_here = match.is_over and table.is_evening and person is not None and person.is_here
    is_ready = seat in match.remote and person is not None and person.status == "ready"
    if session and seat == match.seat:
        is_ready = session.is_ready
    view = match.view
    return shapes.Seat(
        name=tr.names[seat],
        known=list(ordered(view.hands[seat].known)),
        hidden=view.hands[seat].hidden,
        score=view.scores[seat] if view.scores else None,
        presence="here" if is_here else presence(match, seat),
        losses=table.results.score.losses_of(key),
        wants_rematch=is_ready and match.is_over,
    )


def _choices(match: Match, tr: Translator) -> shapes.Choices:
    choices = match.choices
    waiting, kept = choices.waiting, choices.kept

    def labelled(move: Move) -> shapes.Move:
        label = choices.label(move)
        return replace(_move(move, tr), label=label and tr(label))

    return shapes.Choices(
        ahead=[] if match.is_asked else [labelled(move) for move in choices.still_open],
        waiting=[labelled(move) for move in waiting],
        room=choices.room,
        round=choices.round_began_at,
        question=choices.asked_at,
        kept=kept and shapes.StepNote(step=kept.step, text=tr(phrases.kept_in_hand(kept.cards))),
    )


def _move(move: Move, tr: Translator) -> shapes.Move:
    return shapes.Move(
        notation=str(move),
        words=tr.move(move),
        verb=move.verb,
        cards=move.cards,
        link=move.link,
        suit=move.suit,
        others=move.others,
        amount=move.amount,
    )


def _why_not(card: Card, view: View, tr: Translator) -> str | None:
    try:
        view.checked(view.likely([card]))
    except IllegalMove as refusal:
        return tr(refusal.text)
    return None


def _event(event: Event, tr: Translator) -> shapes.LogLine:
    move = event.move
    made = shapes.LoggedMove(event.seat, move.verb, move.cards) if move else None
    return shapes.LogLine(text=tr(event.text), move=made)


def _details(game: Game, tr: Translator) -> Any:
    try:
        return page_details(game, tr)
    except Exception as error:
        report_broken(type(game), "details", error)
        return None


def _ending(match: Match, table: Table, tr: Translator) -> shapes.Ending | None:
    standing, resigned = match.standing, phrases.resigned(match)
    losers, culprits = standing.losers, standing.culprits
    if culprits:
        headline = tr("{seat} cheated.", seat=culprits)
    elif ending := phrases.ending(match):
        headline = tr(ending)
    else:
        return None
    return shapes.Ending(
        headline=headline,
        accusation=tr(accusation(standing.evidence)) if culprits else None,
        resigned=resigned[0] if resigned else None,
        resignation=tr("{seat} resigned.", seat=resigned) if resigned else None,
        has_result=losers is not None,
        claim=standing.forfeit and tr(claim_in_words(standing.forfeit)),
        may_dispute=match.may_dispute,
        hidden_hands=tr(phrases.HANDS_STAY_HIDDEN) if match.openings.may_show else None,
        shown_hands=_said(phrases.hands_shown(match), tr),
        losers=culprits or losers or [],
        number=table.results.score.matches or 1,
        rematch=table.offers_rematch,
        absent=shown_names([unmarked(each.name) for each in table.absentees], tr),
    )
