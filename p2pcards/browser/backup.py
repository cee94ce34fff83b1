"""This module carries the app's history out to a file, and in again.

The file is a zip of transcripts and links, as ``audit`` and ``standings`` read them. It holds no
secret, not even a deck key, since it may be handed to a club. ``player.json`` names the public keys
whose history it is. That is only the file's word, so it decides nothing but which seat's results
and review the player is shown.
"""

import io
import json
import time
import zipfile
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from typing import Annotated

import msgspec

from p2pcards import wire
from p2pcards.archive.answers import Answer, Archive, Aside, Query
from p2pcards.audit.verdict import judge
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.members.links import KeyLink
from p2pcards.members.people import MOST_LINKS
from p2pcards.page.device import Device
from p2pcards.persistence.storage import add_past_match, setup_of
from p2pcards.store import link_files
from p2pcards.store.home import Home, StoredMatch, StoredMessage
from p2pcards.store.transcript import SUFFIX, Transcript
from p2pcards.text import Text
from p2pcards.text.safety import made_plain

MOST_BYTES = 128 * 2**20
_FOLDER = "p2pcards-history"
_PLAYER = "player.json"
_DAMAGED = Text("That file is damaged. Export the history again.")

_Key = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class _Player(msgspec.Struct):
    keys: Annotated[list[_Key], msgspec.Meta(max_length=1000)]


def exported(home: Home) -> bytes:
    known = home.known_keys
    keys = sorted({home.identity.key, *known.earlier_keys(), *known.imported})
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        player = _Player([key.hex() for key in keys])
        archive.writestr(f"{_FOLDER}/{_PLAYER}", msgspec.json.encode(player))
        for link in known.lasting_links():
            archive.writestr(f"{_FOLDER}/{link_files.file_name(link)}", wire.encode(link))
        for match in home.matches():  # The newest is first, and an import keeps that order.
            transcript = home.transcript(match.charter)
            archive.writestr(f"{_FOLDER}/{transcript.file_name}", transcript.encode())
    return packed.getvalue()


class Importer:
    """An `Importer` takes an exported history, or loose files, into a home, a file at a time."""

    def __init__(self, home: Home) -> None:
        self.waiting: deque[tuple[str, Callable[[], bytes]]] = deque()
        """Each file has its name here, and a way to read it."""
        self._home = home
        self._claimed: set[bytes] = set()

    def open(self, name: str, upload: bytes) -> None:
        self.waiting.clear()
        if not upload.startswith(b"PK"):
            return self.waiting.append((name, lambda: upload))
        try:
            archive = zipfile.ZipFile(io.BytesIO(upload))
        except Exception:  # zipfile has many ways to refuse.
            raise BadInput(_DAMAGED) from None
        ours = [each for each in archive.infolist() if _is_ours(PurePosixPath(each.filename))]
        if not ours:
            raise BadInput("That archive holds no transcripts. Choose an exported history.")
        if sum(each.file_size for each in ours) > MOST_BYTES:
            raise BadInput("That archive is too large. Unpack it, and import the files in it.")
        for each in sorted(ours, key=lambda each: each.filename.endswith(SUFFIX)):
            name = PurePosixPath(each.filename).name
            self.waiting.append((name, partial(_unpacked, archive, each)))
        return None

    def take(self, name: str, content: bytes) -> bool | None:
        """Say whether a match was new to the home. Any other kind of file gives None."""
        if name == _PLAYER:
            self._take_player(content)
        elif name.endswith(link_files.SUFFIX):
            self._take_link(content)
        else:
            transcript = Transcript.decode(content)
            stored = self._home.match(transcript.charter.id)
            return self._complete(stored, transcript) if stored else self._add(transcript)
        return None

    def _take_player(self, content: bytes) -> None:
        try:
            keys = msgspec.json.decode(content, type=_Player).keys
        except (ValueError, RecursionError):
            raise BadInput(_DAMAGED) from None
        self._claimed = set(map(bytes.fromhex, keys))

    def _take_link(self, content: bytes) -> None:
        try:
            link: KeyLink = wire.decode(content, KeyLink)
        except wire.Malformed:
            raise BadInput(_DAMAGED) from None
        if not link.is_genuine():
            raise BadInput(_DAMAGED)
        links = self._home.known_keys.links
        if links.is_news(link) and len(links) < MOST_LINKS:
            self._home.keep_link(link)

    def _add(self, transcript: Transcript) -> bool:
        home, keys, found = self._home, transcript.charter.keys, judge(transcript)
        if found.verdict == "damaged":
            raise BadInput(found.reason)
        seat = own = home.known_keys.own_seat(keys)
        if own is None:  # A key that we have met is somebody else's, whatever the file says.
            claimed = (key for key in keys if key in self._claimed)
            seat = next((keys.index(k) for k in claimed if not home.known_keys.name_of(k)), None)
        if seat is None or seat not in found.signers:
            raise BadInput("You had no seat in that match.")
        with home.transaction():
            if own is None:
                home.note_imported(keys[seat])
            return add_past_match(home, transcript, found)

    def _complete(self, stored: StoredMatch, transcript: Transcript) -> bool:
        """Add the end of a match that an earlier export had caught in play. Never touch our own."""
        home, match = self._home, stored.charter.id
        setup, held = setup_of(stored, home), set(home.messages(match))
        if not setup or setup.own_seats or stored.open or not held < set(transcript.messages):
            return False
        found = judge(transcript)
        if found.verdict == "damaged":
            raise BadInput(found.reason)
        news = [each for each in dict.fromkeys(transcript.messages) if each not in held]
        with home.transaction():
            home.add_messages(match, list(map(StoredMessage, news)))
            home.set_result(match, found.verdict, found.losers, found.forfeit)
        return True


class AppArchive(Archive):
    """An `AppArchive` also exports and imports. ``frontend/app/storage.js`` is the other end."""

    def __init__(self, device: Device, home: Home, aside: Aside) -> None:
        super().__init__(device, home, aside)
        self._importer = Importer(home)

    async def answer(self, path: str, query: Query, upload: bytes = b"") -> Answer:
        importer = self._importer
        match path:
            case "saved/history":
                name = f"{_FOLDER}-{time.strftime('%Y-%m-%d')}.zip"
                return Answer("application/zip", exported(self._home), name)
            case "import/open":
                importer.open(query.get("name", ""), upload)
                return Answer("application/json", json.dumps(len(importer.waiting)).encode())
            case "import/next" if importer.waiting:
                return Answer("application/json", json.dumps(self._import_one(query)).encode())
        return await super().answer(path, query, upload)

    def _import_one(self, query: Query) -> dict[str, object]:
        name, read = self._importer.waiting.popleft()
        is_new, refused = None, []
        try:
            is_new = self._importer.take(name, read())
        except P2PCardsError as error:
            refused = [{"name": made_plain(name, 24), "reason": self.translator(query)(error.text)}]
        return {
            "added": int(is_new is True),
            "known": int(is_new is False),
            "refused": refused,
            "left": len(self._importer.waiting),
        }


def _is_ours(path: PurePosixPath) -> bool:
    """A Mac puts a ``._NAME`` beside each file that it zips."""
    is_known = path.name == _PLAYER or path.suffix in (SUFFIX, link_files.SUFFIX)
    return is_known and not path.name.startswith("._")


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Read no more than the entry's stated size, which only these two methods hold to."""
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadInput(_DAMAGED)
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size)
    except Exception:  # zipfile and zlib have many ways to refuse.
        raise BadInput(_DAMAGED) from None
