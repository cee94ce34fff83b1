"""This module runs a club night from a terminal: its links, its log, and its final ranking."""

import json
import os
from functools import partial
from pathlib import Path

import trio
import typer

from p2pcards.cli.interrupts import until_interrupted
from p2pcards.cli.logs import log_events
from p2pcards.cli.parameters import EXIT_INTERRUPTED
from p2pcards.cli.terminal.findings import aligned
from p2pcards.cli.terminal.phones import show_invitation
from p2pcards.cli.terminal.screen import Screen
from p2pcards.club.ranking import Ranking
from p2pcards.club.service import ClubSettings
from p2pcards.files import write_whole
from p2pcards.net.tasks import first_of
from p2pcards.node.restarts import outlasting_locks
from p2pcards.peer import PeerOptions
from p2pcards.server.club.from_lobby import home_beside
from p2pcards.server.club.running import RunningClub, running_club
from p2pcards.store.home import Home, default_folder
from p2pcards.wording import club_words, phrases

ORGANISERS_LINKS = "organiser.txt"


def run_night(
    who: PeerOptions, settings: ClubSettings, phones: bool, open_browser: bool, as_json: bool
) -> None:
    screen, has_ended = Screen(errors=as_json), False

    async def serve(home: Home) -> None:
        nonlocal has_ended
        async with running_club(home, who, settings, phones) as running:
            venue = running.venue
            _tell_links(running, screen)
            if open_browser:
                await running.desk.open_in_a_browser()
            await venue.changed.until(lambda: venue.club.night.is_over)
            has_ended = True
            _tell_ranking(venue.club.director.ranking, as_json, screen)
            if not as_json:
                # The champion stays up for as long as anybody may be looking.
                unwatched = partial(venue.screens.until_idle_for, 0)
                await first_of(venue.must_stop.wait, *([unwatched] if settings.players else []))

    log_events(to_stderr=as_json)
    folder = who.home or home_beside(Path(os.environ.get("P2PCARDS_HOME") or default_folder()))
    trio.run(until_interrupted, lambda: outlasting_locks(folder, serve))
    if not has_ended:
        screen.say("The night is saved. The same command takes it up again.")
        raise typer.Exit(EXIT_INTERRUPTED if as_json else 0)


def _tell_links(running: RunningClub, screen: Screen) -> None:
    """The organiser's links are secret, so they go to a terminal and a file, never to a log."""
    venue, club = running.venue, running.venue.club
    assert club.home.folder is not None
    name = club_words.name_of(club.night.opened.name, screen.tr)
    title = phrases.table_title(club.director.hall.info, screen.tr)
    screen.say("Club night at {club}: {title}", style="bold", club=name, title=title)
    if screen.console.is_terminal:
        show_invitation(venue.invitation, screen, is_private=False)
    else:
        for warning in venue.invitation.warnings:
            screen.say(warning)
        for way in venue.invitation.ways:
            screen.say("Phones: {link}", link=way.link)
    for address in club.peer.network.addresses[:1]:
        screen.say("Laptops run: {p2pcards} join --wait {at}", at=str(address))
    screen.say("Invite: {invite}", invite=club.director.hall.invite.spelled())
    screen.say("The room's screen: {link}", link=venue.room_link)
    path, phone = club.home.folder / ORGANISERS_LINKS, venue.organisers_way
    links = [running.desk.link, *([phone.link] if phone else [])]
    write_whole("".join(link + os.linesep for link in links).encode(), path, mode=0o600)
    if screen.console.is_terminal:
        screen.say("The organiser's screen: {link}", link=running.desk.link)
    screen.say("The organiser's secret links are in {path}.", style="dim", path=str(path))


def _tell_ranking(ranking: Ranking, as_json: bool, screen: Screen) -> None:
    if as_json:
        for row in ranking.rows:
            print(json.dumps(row.to_json()), flush=True)
        return
    tr = screen.tr
    rows = [
        [str(row.place), club_words.name_of(row.name, tr), club_words.points(row.hundredths, tr)]
        for row in ranking.rows
    ]
    for line in aligned([[tr("Place"), tr("Name"), tr("Points")], *rows]):
        screen.write(line)
    if ranking.champions:
        screen.write(club_words.champions([row.name for row in ranking.champions], tr), "bold")
