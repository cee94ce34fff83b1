"""This module builds the whole page's view model."""

import math
from dataclasses import replace

from p2pcards.names import unmarked
from p2pcards.page.device import Device
from p2pcards.page.view_models import (
    club_model,
    evening_model,
    games_model,
    lobby_model,
    match_model,
    members_model,
    party_model,
    practice_model,
    shapes,
)
from p2pcards.table import SHARED_KEY, Table, TableInfo
from p2pcards.translator import Translator
from p2pcards.wording import phrases
from p2pcards.wording.seat_names import shown_names


def translator(device: Device, browser_language: str) -> Translator:
    """Make the translator for the match on the screen, which may be a practice."""
    tr, practice = _for_the_table(device, browser_language), device.practice
    return practice_model.translator(practice, device, tr) if practice else tr


def _for_the_table(device: Device, browser_language: str) -> Translator:
    settings, table = device.settings, device.table
    language = settings.language or browser_language
    tr = Translator(language, screen=device.screen, by_suit=settings.sort == "suit")
    if not (table and table.match):
        return tr
    match = table.match
    names = shown_names([unmarked(name) for name in match.charter.names], tr)
    return replace(
        tr, names=names, numbered_courts=settings.numbered_courts, game=match.charter.game
    )


def view_model(device: Device, tr: Translator) -> shapes.ViewModel:
    practice = device.practice
    whole = _without_practice(device, _for_the_table(device, tr.language) if practice else tr)
    whole.new_to = practice_model.new_to(device)
    whole.preparing = practice_model.preparing(device.learner)
    if practice:
        practice_model.show(whole, practice, device, tr)
    return whole


def _without_practice(device: Device, tr: Translator) -> shapes.ViewModel:
    whole = shapes.ViewModel(
        language=tr.language,
        catalogue=tr.catalogue,
        command=tr("{p2pcards}"),
        arguments=device.arguments,
        name=device.name,
        settings=device.settings,
        games=games_model.games(tr.language),
        warnings=[tr(SHARED_KEY)] if device.has_a_twin else [],
        phones=_phones(device, tr),
        own_club=device.club.view if device.club else None,
        members=members_model.view_model(device, tr),
        ladder=party_model.ladder(tr),
        awards=party_model.awards(device.table_for_awards, tr),
    )
    table = device.table
    if table is None:
        whole.lobby, whole.joining = lobby_model.lobby(device, tr), device.joining
        return whole
    whole.app_players = lobby_model.app_players(table)
    whole.namesakes = [
        shapes.Namesake(
            name=each.name,
            key=each.key.hex(),
            warning=tr(phrases.namesake_warning(each.name)),
        )
        for each in table.namesakes
    ]
    if info := _info_for_the_rules(table):
        whole.rules = lobby_model.rules(info, tr)
    whole.evening = evening_model.view_model(table, tr)
    whole.club = club_model.view_model(table, tr)
    whole.chat = evening_model.chat(table, tr)
    if table.match is None or table.is_evening:
        whole.room = lobby_model.room(table, device.key, tr)
    if table.match is None:
        return whole
    whole.match = match_model.view_model(table.match, table, tr)
    whole.reaction_choices = party_model.reaction_choices(tr)
    whole.reactions = party_model.reactions(table, device.now, tr)
    whole.suggested_level = party_model.suggestion(table, tr)
    whole.notices = match_model.notices(table.match, table, tr)
    clock = table.match.turn_clock
    if (left := clock.left(device.now)) is not None and clock.seconds is not None:
        whole.clock = shapes.Clock(left=math.ceil(left), of=clock.seconds)
    if table.match.awaited:
        whole.waited = int(table.match.waited(device.now))
    return whole


def _info_for_the_rules(table: Table) -> TableInfo | None:
    """Choose whose rules to show. Once a match has ended, those of the next are what matter."""
    session, match = table.session, table.match
    has_ended = match is not None and (match.is_over or match.standing.losers is not None)
    return session.info if session and table.is_evening and has_ended else table.info


def _phones(device: Device, tr: Translator) -> shapes.Phones | None:
    invitation = device.invitation()
    return invitation and shapes.Phones(
        ways=[shapes.PhoneAddress(**way._asdict()) for way in invitation.ways],
        warnings=[tr(warning) for warning in invitation.warnings],
        has_moved=invitation.has_moved,
        what_to_try=[tr(advice) for advice in invitation.what_to_try],
    )
