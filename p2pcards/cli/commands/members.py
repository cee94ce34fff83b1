"""This module has the commands for people with several keys: ``move`` and ``links``."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards.cli.commands import sources
from p2pcards.cli.parameters import HomeFolder
from p2pcards.errors import BadInput, P2PCardsError

if TYPE_CHECKING:
    from p2pcards.cli.terminal.screen import Screen
    from p2pcards.members.links import KeyLink
    from p2pcards.store.home import Home

_ANSWER_FILE = "answer.txt"
_LONGEST_ANSWER = 2048


def move(
    to: Annotated[
        str | None, typer.Option(metavar="CODE", help="On the old device: the new one's code.")
    ] = None,
    source: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="ANSWER", help="On the new device: the old one's answer or folder."
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="With --to: a folder for the answer and your matches."),
    ] = None,
    home: HomeFolder = None,
) -> None:
    """Go on with another device, and keep your record. Start on the new one."""
    from p2pcards.cli.terminal.screen import Screen
    from p2pcards.members.codes import device_code
    from p2pcards.store.home import Home

    if to is not None and source is not None:
        raise BadInput("Give --to on the old device, and --from on the new one.")
    if out and to is None:
        raise BadInput("--out goes with --to, on the old device.")
    screen = Screen()
    with Home.open(home) as opened:
        if to is not None:
            _name_successor(to, out, opened, screen)
        elif source is not None:
            _succeed(source, opened, screen)
        else:
            screen.say("If this is the new device, run this on the old one:")
            _show_command(f"--to {device_code(opened.identity.key)} --out moving", screen)


def _show_command(arguments: str, screen: "Screen") -> None:
    """Print a command on one line, however long, so that it can be copied."""
    print(" ", screen.tr("{p2pcards}"), "move", arguments)


def _name_successor(code: str, out: Path | None, home: "Home", screen: "Screen") -> None:
    from p2pcards.members.codes import read_device_code, spelled_answer
    from p2pcards.text.safety import MAX_NAME, made_plain

    known, key = home.known_keys, home.identity.key
    name = made_plain(str(home.setting("name") or known.name_of(key) or ""), MAX_NAME)
    new = read_device_code(code)
    if not name:
        raise BadInput("This device has not played yet, so it has nothing to hand on.")
    answer = spelled_answer(home.link_signer.offer_move(new, name))
    if out is None:
        screen.say("Now run this on the new device:")
        _show_command(f"--from {answer}", screen)
        return
    _pack(answer, out, home)
    screen.say("Carry the folder {path} to the new device, and run there:", path=sources.shown(out))
    _show_command(f"--from {sources.shown(Path(out.resolve().name))}", screen)


def _pack(answer: str, out: Path, home: "Home") -> None:
    """Write the answer, the home's finished matches and its links into a new folder."""
    from p2pcards.store.transcript import check_folder

    check_folder(out)
    if any(out.iterdir()):
        raise BadInput("{path} is not empty. Choose a new folder.", path=sources.shown(out))
    for stored in home.matches():
        if stored.charter.id in home.known_keys.regulars:
            transcript = home.transcript(stored.charter)
            transcript.write(out / transcript.file_name)
    _file(home.known_keys.lasting_links(), out)
    sources.write_text(answer + "\n", out / _ANSWER_FILE)


def _succeed(source: str, home: "Home", screen: "Screen") -> None:
    from p2pcards.members.codes import read_answer
    from p2pcards.names import visible

    folder = Path(os.path.expanduser(source))
    is_a_folder = bool(source) and os.path.isdir(folder)
    link = home.link_signer.accept_move(read_answer(_answer_in(folder) if is_a_folder else source))
    if home.setting("name") is None:
        home.set("name", link.statement.name)
    screen.say("This device now goes on as {name}.", name=visible(link.statement.name))
    if is_a_folder:
        screen.say("Past matches that have come back: {n}.", n=_unpack(folder, home))
    else:
        screen.say("Your past matches come when you next sit with a laptop that has them.")


def _answer_in(folder: Path) -> str:
    with suppress(OSError):
        if os.path.isfile(folder / _ANSWER_FILE):
            with (folder / _ANSWER_FILE).open(encoding="utf-8-sig", errors="replace") as file:
                return file.read(_LONGEST_ANSWER)
    raise BadInput("That folder has no {name}. Carry all of it over.", name=_ANSWER_FILE)


def _unpack(folder: Path, home: "Home") -> int:
    """Take in an old device's links and matches, and return how many matches were new."""
    from p2pcards.audit.batch import files_in, judge_all
    from p2pcards.audit.inherited import is_inherited
    from p2pcards.cli.terminal.progress import progress
    from p2pcards.members.people import MOST_LINKS
    from p2pcards.persistence.storage import add_past_match
    from p2pcards.store.link_files import SUFFIX, read_link
    from p2pcards.store.transcript import Transcript

    with home.transaction():
        for path in sorted(folder.glob(f"[!.]*{SUFFIX}"))[:MOST_LINKS]:
            try:
                home.keep_link(read_link(path))
            except P2PCardsError as error:
                sources.complain(path, error.text)
    paths, ours = [path for path in files_in(folder) if path != folder], []
    with progress(len(paths)) as meter:
        for path, found in zip(paths, judge_all(paths, meter.advance), strict=True):
            if is_inherited(found, home.known_keys):
                ours.append((path, found))
            elif found.charter is None:
                with meter.aside():
                    sources.complain(path, found.reason)
    ours.sort(key=lambda each: -(each[1].date or 0))
    return sum(add_past_match(home, Transcript.read(path), found) for path, found in ours)


def links(
    vouch: Annotated[
        str | None,
        typer.Option(
            metavar="OLD=NEW", help="Sign that two keys of your matches are one person's."
        ),
    ] = None,
    undo: Annotated[str | None, typer.Option(metavar="ID", help="Take a link back.")] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="File the links beside transcripts.")
    ] = None,
    home: HomeFolder = None,
) -> None:
    """List the links between keys that your home holds, make one, or undo one."""
    from p2pcards.cli.terminal.screen import Screen
    from p2pcards.store.home import Home

    is_a_change = vouch is not None or undo is not None
    with Home.open(home) if is_a_change else Home.peek(home) as opened:
        if undo is not None:
            opened.link_signer.undo(_link_starting(undo, opened, out))
        if vouch is not None:
            _vouch(vouch, opened)
        _tell_links(opened, Screen())
        if out:
            _file(opened.known_keys.lasting_links(), out)
            sources.tell_written(out)


def _vouch(typed: str, home: "Home") -> None:
    from p2pcards.members.codes import key_starting, read_pair

    known = home.known_keys
    old, new = (key_starting(each, known.regulars.keys) for each in read_pair(typed))
    if old != new and new in known.members.keys_of(old):
        raise BadInput("Those two keys are one person's already.")
    home.link_signer.vouch(old, new, known.regulars.described(new, [new]).name)


def _link_starting(typed: str, home: "Home", folder: Path | None) -> "KeyLink":
    """Find a link in the home or, since its old key may never have been sent it, in the folder."""
    from p2pcards.audit.batch import files_in
    from p2pcards.store.link_files import SUFFIX, read_link

    held, start = list(home.known_keys.links), typed.strip().lower()
    for path in files_in(folder, (SUFFIX,)) if folder else ():
        with suppress(P2PCardsError):
            held.append(read_link(path))
    found = {link.id: link for link in held if start and link.id.hex().startswith(start)}
    if len(found) != 1:
        raise BadInput(
            "No one link has an id that starts with {prefix}.",
            in_terminal="See all that are with: {p2pcards} links",
            prefix=repr(typed),
        )
    return found.popitem()[1]


def _tell_links(home: "Home", screen: "Screen") -> None:
    from p2pcards.cli.terminal.findings import aligned
    from p2pcards.wording import member_words
    from p2pcards.wording.dates import day

    tr, held = screen.tr, sorted(home.known_keys.links, key=lambda link: -link.statement.made)
    if not held:
        return screen.say("This home holds no link between keys.")
    rows = [
        [
            link.id.hex()[:8],
            day(link.statement.made),
            *map(member_words.short_key, link.keys),
            tr("Undone.") if link.undoing else "",
            tr(member_words.about(link, home.identity.key)),
        ]
        for link in held
    ]
    headings = [tr("Id"), tr("Date"), tr("Old key"), tr("New key"), "", ""]
    for place, line in enumerate(aligned([headings, *rows])):
        screen.write(line, "" if place else "bold")
    return None


def _file(held: Iterable["KeyLink"], folder: Path) -> None:
    from p2pcards.store.link_files import write_link

    for link in held:
        write_link(link, folder)
