"""This module builds the view models before a match: the tables nearby, and the waiting room."""

from msgspec.structs import asdict

from p2pcards.crypto.signing import fingerprint
from p2pcards.errors import BadInput
from p2pcards.games.registry import find_game
from p2pcards.names import is_lent, unmarked
from p2pcards.page.device import Device
from p2pcards.page.view_models import games_model, party_model, shapes
from p2pcards.table import Found, Host, SavedSeat, SeatingPlan, Table, TableInfo, Unfinished
from p2pcards.translator import Translator
from p2pcards.wording import phrases, rule_words
from p2pcards.wording.seat_names import shown_names


def lobby(device: Device, tr: Translator) -> shapes.Lobby:
    unfinished = device.unfinished()
    resumable = [each for each in unfinished if each.needs_its_player]
    nearby = [found for found in device.nearby if found.invite.host != device.key]
    return shapes.Lobby(
        tables=[_nearby(found, resumable, device, tr) for found in nearby],
        interrupted=[_interrupted(each, tr) for each in resumable],
        rooms_left=[
            each.place.id.hex() for each in unfinished if isinstance(each.place, SavedSeat)
        ],
        key=fingerprint(device.key),
        offline=device.is_offline,
        unreachable=device.unreachable,
        outdated=tr(phrases.of_another_version(n)) if (n := device.of_another_version) else None,
        may_host=device.may_host,
        seeking=device.is_seeking,
        trouble=tr(device.trouble) if device.trouble else None,
    )


def room(table: Table, own_key: bytes, tr: Translator) -> shapes.Room | None:
    session, hosted = table.session, table.hosted
    if session is None:
        return None
    info = session.info
    keys = [player.key for player in info.players]
    return shapes.Room(
        table=terms(info, tr),
        plan=_plan(table.plan, keys) if table.plan else None,
        watching=session.saved_seat.member is None,
        lost=session.has_lost_the_host,
        seat=keys.index(own_key) if own_key in keys else None,
        hosting=_hosting(hosted, info) if hosted else None,
    )


def app_players(table: Table) -> list[str]:
    lobby = table.session.lobby if table.session else None
    return [fingerprint(each.key) for each in lobby.people if each.uses_app] if lobby else []


def _hosting(hosted: Host, info: TableInfo) -> shapes.Hosting:
    addresses = hosted.invite.addresses
    return shapes.Hosting(
        private=hosted.terms.private,
        invite=hosted.invite.spelled() if addresses else None,
        address=str(addresses[0]) if addresses else None,
        may_start=hosted.may_start,
        may_add_bot=hosted.has_a_free_chair and not info.started,
        turned_away=[
            shapes.TurnedAway(name=unmarked(each.name), key=each.key.hex())
            for each in hosted.notes.turned_away
        ],
    )


def _plan(plan: SeatingPlan, keys: list[bytes]) -> shapes.SeatingPlan:
    return shapes.SeatingPlan(
        teams=[list(team) for team in plan.teams],
        players=[keys.index(player.key) if player else None for player in plan.players],
        lots=plan.lots,
    )


def terms(info: TableInfo, tr: Translator, lender: str | None = None) -> shapes.Terms:
    """Describe a table. Its lent seats are held by its host, unless a `lender` is named."""
    tr = tr.for_game(info.game)
    names = shown_names([unmarked(player.name) for player in info.players], tr)
    [host_name] = shown_names([info.host.name], tr)
    keys = [player.key for player in info.players]
    return shapes.Terms(
        id=info.id.hex(),
        host=info.host.key.hex(),
        host_name=host_name,
        host_seat=keys.index(info.host.key) if info.host.key in keys else None,
        evening=info.is_evening,
        game=info.game,
        title=phrases.game_title(info, tr),
        rules=phrases.house_rules(info, tr),
        seats=info.seats,
        players=[
            shapes.SeatedPlayer(
                name=name,
                bot=player.is_bot,
                key=fingerprint(player.key),
                held_by=(lender or host_name) if is_lent(player.name) else None,
                level=party_model.bot_level(player.level, tr),
            )
            for name, player in zip(names, info.players, strict=True)
        ],
        open=info.is_open,
        started=info.started,
        watchable=info.allows_spectators,
        number=info.number,
        club=info.is_club,
    )


def rules(info: TableInfo, tr: Translator) -> shapes.Rules | None:
    """Put a table's rules in words, or return None if we don't know its game or options."""
    try:
        game = find_game(info.game, info.rules)
        return games_model.rules(game, info.options, terms(info, tr), tr.for_game(info.game))
    except BadInput:
        return None


def _nearby(
    found: Found, resumable: list[Unfinished], device: Device, tr: Translator
) -> shapes.NearbyTable:
    ours = [each.place.id.hex() for each in resumable if each.place.is_at(found)]
    return shapes.NearbyTable(
        **asdict(terms(found.info, tr)),
        resume=ours[0] if ours else None,
        turned_away=found.info.id in device.turned_away_from,
    )


def _interrupted(unfinished: Unfinished, tr: Translator) -> shapes.Interrupted:
    place = unfinished.place
    if isinstance(place, SavedSeat):
        game, names = place.info.game, [player.name for player in place.info.players]
    else:
        game, names = place.charter.game, place.charter.names
    return shapes.Interrupted(
        id=place.id.hex(),
        title=rule_words.title(game, tr),
        names=shown_names(names, tr),
        at=unfinished.since,
        started=not isinstance(place, SavedSeat) or place.status == "dealt in" or bool(place.match),
    )
