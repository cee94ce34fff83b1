"""This module has the commands that only look things up: ``tables`` and ``rules``."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards.cli.parameters import Interface

if TYPE_CHECKING:
    from p2pcards.table import Found, Invite


def tables(
    interface: Interface = None,
    wait: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, max=3600, help="How long to listen.")
    ] = 2.0,
    as_json: Annotated[bool, typer.Option("--json", help="One object a line.")] = False,
    home: Annotated[str | None, typer.Option(hidden=True)] = None,
) -> None:
    """List the tables on the network."""
    import trio

    from p2pcards.cli.terminal.screen import Screen
    from p2pcards.peer import Finder, PeerOptions, open_peer
    from p2pcards.store.home import Home
    from p2pcards.wording import phrases
    from p2pcards.wording.seat_names import shown_names

    async def look() -> tuple[list["Found"], int, int]:
        with Home.temporary() as nobody:
            async with open_peer(nobody, PeerOptions(interface=interface), listen=False) as peer:
                finder = Finder(peer.network)
                with trio.move_on_after(wait):
                    await finder.run()
                return finder.tables, len(finder.unreachable), len(finder.of_another_version)

    found, unreachable, outdated = trio.run(look)
    if as_json:
        for table in found:
            print(json.dumps(_as_json(table)))
        return
    screen = Screen()
    tr = screen.tr
    for info, invite, _ in found:
        state = tr("open") if info.is_open else tr("playing" if info.started else "full")
        title = phrases.table_title(info, tr)
        if info.is_club or info.number:
            title += ", " + (tr("Club night") if info.is_club else tr("Table {n}", n=info.number))
        names = ", ".join(shown_names([player.name for player in info.players or [info.host]], tr))
        seats = f"{len(info.players)}/{info.seats}"
        screen.write(
            f"{info.id.hex()}  {state:<7}  {seats}  {title}  {_address(invite) or '-'}  {names}"
        )
    if outdated:
        screen.say(phrases.of_another_version(outdated))
    if unreachable:
        screen.say(Finder.NO_ANSWER)
    elif not found:
        screen.say("No table is in sight. Open one with: {p2pcards} host")


def _address(invite: "Invite") -> str | None:
    return str(invite.addresses[0]) if invite.addresses else None


def _as_json(found: "Found") -> dict[str, object]:
    info = found.info
    return {
        "table": info.id.hex(),
        "address": _address(found.invite),
        "game": info.game,
        "options": info.options,
        "seats": info.seats,
        "players": [player.name for player in info.players],
        "open": info.is_open,
        "host": info.host.name,
        "evening": info.is_evening,
    }


def rules(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="With none, it lists them all.")
    ] = None,
) -> None:
    """List the games, or give one's rules and options."""
    from p2pcards.cli.terminal.rulebook import tell_moves, tell_options, tell_rules
    from p2pcards.cli.terminal.screen import Screen
    from p2pcards.games.registry import find_game, working_games

    screen = Screen()
    if game is None:
        for each in working_games():
            counts = "-".join(map(str, sorted({each.seat_counts[0], each.seat_counts[-1]})))
            seats = screen.tr("{counts} players", counts=counts)
            about = screen.tr.for_game(each.name)(each.summary[0])
            screen.write(f"{each.name:<10} {seats:<12} {about}")
        screen.say("For the rules and options: {p2pcards} rules GAME", style="dim")
        return
    chosen = find_game(game)
    screen.restyle(game=chosen.name)
    screen.say(chosen.title, style="bold")
    tell_rules(chosen, screen)
    screen.say("Moves", style="bold")
    tell_moves(chosen, screen)
    screen.write()
    tell_options(chosen, screen)
