"""This module builds the view models of a club's screens."""

from itertools import count

from p2pcards.bots.ladder import LADDER
from p2pcards.club.director import Director
from p2pcards.club.night import Night, RoundTable
from p2pcards.club.record import BYE
from p2pcards.page.invitation import PhoneAddress
from p2pcards.page.view_models import shapes as page_shapes
from p2pcards.server.club import shapes
from p2pcards.server.club.venue import Venue
from p2pcards.translator import Translator
from p2pcards.wording import club_words, member_words, night_words, phrases

_LATEST_CHANGES = 30


def night_view(venue: Venue, tr: Translator) -> shapes.NightView:
    club = venue.club
    night, director, ranking = club.night, club.director, club.director.ranking
    latest, names, featured = night.round, _names(night, tr), club.featured_table
    places = {
        key: place
        for deal, played in ranking.results.items()
        if deal.round == len(night.rounds)
        for key, place in zip(map(night.latest_key, deal.keys), played.places or (), strict=True)
    }

    def player(key: bytes) -> shapes.NightPlayer:
        is_a_bot, place = bool(night.entrants[key].bot), places.get(night.latest_key(key))
        is_away = not (is_a_bot or place or _is_here(key, director))
        return shapes.NightPlayer(key.hex(), names[key], is_a_bot, is_away, place)

    def table(each: RoundTable) -> shapes.NightTable:
        players = sorted(map(player, each.keys), key=lambda one: one.place or 0)
        return shapes.NightTable(each.number, director.state_of(each), players)

    addresses, ways = club.peer.network.addresses, venue.invitation.ways
    return shapes.NightView(
        name=club_words.name_of(night.opened.name, tr),
        rules=phrases.table_title(director.hall.info, tr),
        heading=_heading(night, tr),
        round=len(night.rounds),
        is_final=latest is not None and latest.is_final,
        is_over=night.is_over,
        checked_in=[player(each.key) for each in night.players],
        tables=list(map(table, director.tables)),
        byes=list(map(player, latest.byes)) if latest else [],
        ranking=[
            shapes.NightRow(
                *(row.key.hex(), row.place, names[row.key]),
                points=club_words.points(row.hundredths, tr),
                finalist=row.final_place is not None,
                out=not (night.is_in(row.key) or night.is_over),
            )
            for row in (ranking.rows if ranking.results else ())
        ],
        champions=[names[row.key] for row in ranking.champions],
        way=_way(ways[0]) if ways else None,
        command=f"p2pcards join --wait {addresses[0]}" if addresses else None,
        featured=featured.number if featured else None,
    )


def desk(venue: Venue, is_local: bool, tr: Translator) -> shapes.Desk:
    night, director = venue.club.night, venue.club.director
    latest, members = night.round, venue.club.session.members
    phone = venue.organisers_way if is_local else None
    faults = (each for each in director.ranking.faults if each.kind != "missing")
    runs_itself = tr("The night runs by itself once {n} have checked in.", n=director.starts_at)
    return shapes.Desk(
        is_started=latest is None or latest.is_started,
        next_round=_next_round(night, tr),
        unfinished=[t.number for t in director.tables if director.state_of(t) != "played"],
        runs_itself=runs_itself if director.starts_at else None,
        door_is_open=director.door.is_open,
        tables={table.number: _desk_table(table, director) for table in director.tables},
        new_table=next(n for n in count(1) if latest is None or not latest.keys_at(n)),
        players=_desk_players(director, tr),
        returning=[
            shapes.DeskReturner(
                f"{tr(member_words.question(each))} {tr(member_words.record_of(regular))}",
                old=regular.key.hex(),
                new=each.person.key.hex(),
            )
            for each in members.returning
            for regular in each.regulars
        ],
        links=[
            shapes.DeskLink(link.id.hex(), club_words.name_of(link.statement.name, tr))
            for link in members.links
            if link.voucher == night.opened.club
        ],
        team_size=director.shapes.team_size,
        levels=[(level.name, tr(level.title)) for level in LADDER],
        may_feature=director.hall.info.allows_spectators,
        changes=night_words.overrides(night, tr)[-_LATEST_CHANGES:],
        scoring=tr(night_words.RULES),
        warnings=[
            *map(tr, venue.invitation.warnings),
            *(night_words.fault(each, tr) for each in faults),
        ],
        room=venue.room_link if is_local else None,
        phone=phone and _way(phone),
        export=tr(venue.export) if venue.export else None,
        is_exporting=venue.is_exporting,
    )


def _desk_table(table: RoundTable, director: Director) -> shapes.DeskTable:
    may_replay = director.may_replay(table) and not director.night.is_over
    return shapes.DeskTable(
        deals=len(table.deals),
        is_held=table.number in director.held,
        may_change=_may_change(table, director),
        may_replay=may_replay,
        has_room=len(table.keys) < director.shapes.sizes[-1],
        can_be_dealt=director.can_be_dealt(table),
    )


def _may_change(table: RoundTable | None, director: Director) -> bool:
    is_free = table is None or director.state_of(table) == "seated" or director.may_replay(table)
    return is_free and not director.night.is_over


def _desk_players(director: Director, tr: Translator) -> list[shapes.DeskPlayer]:
    night, latest, names = director.night, director.night.round, _names(director.night, tr)
    players = [
        shapes.DeskPlayer(each.key.hex(), club_words.name_of(each.name, tr), status="at the door")
        for each in director.door.waiting
    ]
    for key, entrant in night.entrants.items():
        table = latest.table_of(key) if latest else None
        if key in night.successors or (entrant.bot and not table):
            continue
        players.append(
            shapes.DeskPlayer(
                *(key.hex(), names[key], bool(entrant.bot)),
                away=not (entrant.bot or _is_here(key, director)),
                status=entrant.out or "in",
                table=table.number if table else BYE if latest and key in latest.byes else None,
                may_move=bool(latest) and not entrant.out and _may_change(table, director),
                partners=[names[each] for each in night.teams.get(key, ()) if each != key],
            )
        )
    return players


def _names(night: Night, tr: Translator) -> dict[bytes, str]:
    """Name each entrant. Only those who share a name are numbered, in order of checking in."""
    names = {key: club_words.name_of(each.name, tr) for key, each in night.entrants.items()}
    alike: dict[str, list[bytes]] = {}
    for key, name in names.items():
        if key not in night.successors:
            alike.setdefault(name.casefold(), []).append(key)
    for keys in alike.values():
        names |= {key: f"{names[key]} #{n}" for n, key in enumerate(keys, 1) if len(keys) > 1}
    return names


def _is_here(key: bytes, director: Director) -> bool:
    guest = director.hall.roster.get(key)
    return guest is not None and guest.is_here


def _heading(night: Night, tr: Translator) -> str:
    if night.is_over:
        return tr("The night is over")
    if night.round is None:
        return tr("Checking in")
    if night.round.is_final:
        return tr("The final")
    return tr("Round {round} of {of}", round=night.round.number, of=night.opened.rounds)


def _next_round(night: Night, tr: Translator) -> str | None:
    if not night.has_another_round:
        return None
    if night.next_round_is_final:
        return tr("Call the final")
    return tr("Call round {round}", round=len(night.rounds) + 1)


def _way(way: PhoneAddress) -> page_shapes.PhoneAddress:
    return page_shapes.PhoneAddress(**way._asdict())
