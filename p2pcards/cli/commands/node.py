"""This module has ``node``, which keeps tables open without a screen, and ``node status``."""

import json
import logging
import os
import sys
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from p2pcards.cli import parameters
from p2pcards.cli.commands.help import Command, Group
from p2pcards.cli.language import language
from p2pcards.defaults import DEFAULT_GAME
from p2pcards.errors import BadInput
from p2pcards.names import visible
from p2pcards.text import Text

if TYPE_CHECKING:
    from p2pcards.node.config import NodeConfig

app = typer.Typer(cls=Group, rich_markup_mode=None)

ConfigFile = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="Settings in TOML. Flags win.")
]

# This is only a warning, so that scripts which give these flags together keep working.
_JOINS_ANY_TABLE = Text(
    "--join takes any table of its game, whatever the other flags say. "
    "To choose by seats or options, put a [[join]] in a --config file."
)


@app.callback(invoke_without_command=True)
def node(
    context: typer.Context,
    config: ConfigFile = None,
    game: Annotated[
        list[str] | None,
        typer.Option(
            "--game", metavar="GAME", help=f"Keep a table of this open.  [default: {DEFAULT_GAME}]"
        ),
    ] = None,
    join: Annotated[
        list[str] | None,
        typer.Option(metavar="GAME", help="Sit down at others' tables of this game, or of any."),
    ] = None,
    seats: parameters.Seats = None,
    option: parameters.Option = None,
    preset: parameters.Preset = None,
    games: parameters.Games = 1,
    bots: Annotated[
        int, typer.Option(metavar="N", min=0, max=99, help="More bots at each table.")
    ] = 0,
    bot: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who plays, or none.  [default: search]")
    ] = None,
    open_tables: Annotated[
        int, typer.Option("--open", metavar="N", min=1, max=64, help="Waiting tables per game.")
    ] = 1,
    max_tables: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Waiting and playing.  [default: 20]")
    ] = None,
    keep_days: Annotated[
        float | None,
        typer.Option(
            metavar="DAYS", callback=parameters.not_negative, help="Forget older matches."
        ),
    ] = None,
    phones: Annotated[
        bool, typer.Option("--phones", help="Let phones join too, by the link in the log.")
    ] = False,
    standings: Annotated[
        bool, typer.Option("--standings", help="Show phones the standings of its matches.")
    ] = False,
    log: Annotated[str | None, typer.Option(metavar="text|json", help="The log's form.")] = None,
    home: parameters.HomeFolder = None,
    name: parameters.Name = None,
    port: parameters.Port = None,
    interface: parameters.Interface = None,
    delay: parameters.Delay = None,
    patience: parameters.Patience = None,
    forfeit_after: parameters.ForfeitAfter = None,
    out: parameters.Out = None,
) -> None:
    """Run without a screen, keeping tables open with bots seated."""
    if context.invoked_subcommand:
        context.obj = config, None if _variable_behind("home", context) else home
        return
    from p2pcards.games.registry import find_game, seat_count
    from p2pcards.node.config import DEFAULT_BOT, NO_BOT, Hosting, Joining, NodeConfig, table_terms
    from p2pcards.node.config_file import read_config
    from p2pcards.peer import check_bot
    from p2pcards.translator import Translator

    if log not in (None, "text", "json"):
        raise BadInput("Choose --log from: text, json.")
    settings = read_config(config) if config else NodeConfig()
    shapes_a_table = seats or option or preset or bots or games != 1 or open_tables != 1
    if (settings.tables or settings.joins) and not (game or join):
        if shapes_a_table or bot:
            raise BadInput("The file sets the tables. Change them there, or add --game.")
    else:
        if shapes_a_table and join and not game:
            print(Translator(language())(_JOINS_ANY_TABLE), file=sys.stderr)
        bot = bot or DEFAULT_BOT
        if bot != NO_BOT or join:
            check_bot(bot)
        tables = []
        for each in game or ([] if join else [DEFAULT_GAME]):
            options = parameters.game_options(each, preset, option)
            terms = table_terms(each, seat_count(each, seats, options), options, games, bots, bot)
            tables.append(Hosting(terms, bot, open_tables))
        joins = [Joining(None if j == "any" else find_game(j).name, bot=bot) for j in join or ()]
        settings = replace(settings, tables=tuple(tables), joins=tuple(joins))
    flags: dict[str, Any] = {"home": home, "name": name, "port": port, "interface": interface}
    flags |= {"delay": delay, "patience": patience, "out": out, "log": log}
    flags |= {"forfeit_after": forfeit_after, "standings": standings or None}
    flags |= {"max_tables": max_tables, "keep_days": keep_days, "phones": phones or None}
    given = {key: value for key, value in flags.items() if value is not None}
    _serve(replace(settings, **given), _overruled(settings, given, context))


def _variable_behind(flag: str, context: typer.Context) -> str | None:
    """Name the environment variable that gave this flag its value, if one did."""
    source = context.get_parameter_source(flag)
    [parameter] = [each for each in context.command.params if each.name == flag]
    return str(parameter.envvar) if source and source.name == "ENVIRONMENT" else None


def _overruled(settings: "NodeConfig", flags: dict[str, Any], context: typer.Context) -> list[Text]:
    """Warn of each setting that a variable replaces. Unlike a flag, that is out of sight."""
    warnings = []
    for key, value in flags.items():
        in_the_file, variable = getattr(settings, key), _variable_behind(key, context)
        if variable and in_the_file is not None and _in_full(in_the_file) != _in_full(value):
            warnings.append(
                Text(
                    "{variable} wins over the file, so {key} is {value} and not {other}. Unset "
                    "it to go by the file.",
                    variable=variable,
                    key=key,
                    value=_in_full(value),
                    other=_in_full(in_the_file),
                )
            )
    return warnings


def _in_full(value: object) -> object:
    return os.path.realpath(os.path.expanduser(value)) if isinstance(value, Path) else value


def _serve(config: "NodeConfig", warnings: list[Text]) -> None:
    import trio

    from p2pcards.cli.interrupts import until_interrupted
    from p2pcards.cli.logs import log_events
    from p2pcards.cli.node_phones import inviter_of_a_node
    from p2pcards.node.restarts import outlasting_locks
    from p2pcards.node.service import Node
    from p2pcards.peer import PeerOptions, open_peer
    from p2pcards.store.home import Home

    async def serve(home: Home) -> None:
        # At boot the network may come up after us.
        who = PeerOptions(config.home, config.name, config.interface, config.port, config.out)
        async with (
            open_peer(home, who, needs_network=False) as peer,
            inviter_of_a_node(peer, config) as inviter,
        ):
            await Node(peer, config, inviter.attend).run()

    if config.standings and not config.phones:
        raise BadInput("Standings are shown to phones, so they need phones to be invited too.")
    log_events(as_json=config.log == "json")
    for warning in warnings:
        logging.getLogger("p2pcards").warning("%s", warning)
    trio.run(until_interrupted, lambda: outlasting_locks(config.home, serve))


@app.command(cls=Command)
def status(
    context: typer.Context,
    config: ConfigFile = None,
    home: parameters.HomeFolder = None,
    as_json: Annotated[bool, typer.Option("--json", help="As one JSON object.")] = False,
) -> None:
    """Say what the node in this home is doing. Exits 3 if none is running."""
    from p2pcards.cli.terminal.screen import Screen
    from p2pcards.node.config_file import read_config
    from p2pcards.node.status import read
    from p2pcards.store.home import default_folder

    config, home_before = config or context.obj[0], context.obj[1]
    if home_before and (home is None or _variable_behind("home", context)):
        home = home_before
    elif config and home and _variable_behind("home", context):
        with suppress(BadInput):  # The home is known, so a mistake in the file is no obstacle.
            for warning in _overruled(read_config(config), {"home": home}, context):
                Screen(errors=True).say(warning, style="yellow")
    folder = home or (read_config(config).home if config else None) or default_folder()
    folder = Path(os.path.expanduser(folder))
    now, screen = read(folder), Screen()
    if as_json:
        print(json.dumps({"running": now is not None, **(now or {})}))
    elif now is None:
        screen.say(
            "No node is running in {path}. Start one with: {p2pcards} node", path=str(folder)
        )
    else:
        screen.say(
            "{name} has been up for {hours} h at {addresses}. Played: {played}.",
            name=now["name"],
            hours=f"{(time.time() - now['started']) / 3600:.1f}",
            addresses=", ".join(now["addresses"]) or "-",
            played=", ".join(f"{n} {verdict}" for verdict, n in now["played"].items()) or 0,
        )
        for table in now["tables"]:
            state = screen.tr("playing" if table["match"] else "open")
            taken = f"{len(table['players'])}/{table['seats']}"
            players = ", ".join(map(visible, table["players"]))
            line = f"{table['table']}  {state:<7}  {taken}  {table['game']}  {players}"
            number = screen.tr("Table {n}", n=table["number"]) if table.get("number") else ""
            screen.write(f"{line}  ({number})" if number else line)
    raise typer.Exit(0 if now else parameters.EXIT_UNFINISHED)
