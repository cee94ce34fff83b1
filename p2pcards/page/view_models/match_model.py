"""This module builds a real match's view model: the player's board, and what the table adds."""

from msgspec.structs import replace

from p2pcards.games.moves import Move
from p2pcards.match.standing_words import accusation, claim_in_words
from p2pcards.names import unmarked
from p2pcards.page.view_models import board_model, party_model, shapes
from p2pcards.page.view_models.evening_model import chat
from p2pcards.page.view_models.lobby_model import terms
from p2pcards.table import Lobby, Match, Table, left_behind, presence, wait_reason
from p2pcards.text import Text
from p2pcards.translator import Translator
from p2pcards.wording import lent_words, phrases
from p2pcards.wording.seat_names import shown_names


def view_model(match: Match, table: Table, tr: Translator) -> shapes.Match:
    lobby = table.session.lobby if table.session else None
    played_on = terms(match.info, tr, lent_words.holder_in_match(table, tr))
    board = board_model.board(match.view, match.is_asked, phrases.move_list(match), played_on, tr)
    return replace(
        board,
        id=match.id.hex(),
        head=match.head.hex(),
        step=match.step,
        stage=match.stage,
        seats=[_seat(seat, number, match, table) for number, seat in enumerate(board.seats)],
        awaited=match.awaited,
        choices=_choices(match, tr),
        hints=not match.remote,
        may_resign=match.may_resign,
        partners_lose=_said(phrases.partners_lose_too(match), tr),
        counts=match.counts,
        wait_reason=_wait_reason(match, tr),
        left_behind=left_behind(match),
        going_on=_going_on(match, tr, lobby),
        code=phrases.match_code(match),
        checked=match.checked,
        verdict=match.standing.verdict,
        ending=_ending(match, table, tr),
        chat=chat(table, tr),
        places=party_model.places(match.game, match.standing.losers, tr),
        catching_up=match.is_catching_up,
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


def _seat(shown: shapes.Seat, seat: int, match: Match, table: Table) -> shapes.Seat:
    """Add who is at a seat. Whoever has put a finished match away may well be there still."""
    key, session = match.charter.keys[seat], table.session
    person = session.lobby.person(key) if session and session.lobby else None
    is_here = match.is_over and table.is_evening and person is not None and person.is_here
    is_ready = seat in match.remote and person is not None and person.status == "ready"
    if session and seat == match.seat:
        is_ready = session.is_ready
    return replace(
        shown,
        presence="here" if is_here else presence(match, seat),
        losses=table.results.score.losses_of(key),
        wants_rematch=is_ready and match.is_over,
    )


def _choices(match: Match, tr: Translator) -> shapes.Choices:
    choices = match.choices
    waiting, kept = choices.waiting, choices.kept

    def labelled(move: Move) -> shapes.Move:
        label = choices.label(move)
        return replace(board_model.described(move, tr), label=label and tr(label))

    return shapes.Choices(
        ahead=[] if match.is_asked else [labelled(move) for move in choices.still_open],
        waiting=[labelled(move) for move in waiting],
        room=choices.room,
        round=choices.round_began_at,
        question=choices.asked_at,
        kept=kept and shapes.StepNote(step=kept.step, text=tr(phrases.kept_in_hand(kept.cards))),
    )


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
        consolation=party_model.consolation(match, tr),
    )
