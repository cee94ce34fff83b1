"""This module reads and writes transcript files, and says what is wrong with a bad one."""

import io
import os
import stat
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import msgpack

from p2pcards import wire
from p2pcards.errors import P2PCardsError
from p2pcards.files import write_whole
from p2pcards.match.charter import MAX_SEATS, PROTOCOL, Charter, decode_charter
from p2pcards.match.messages import MAX_PAYLOAD, MAX_STEPS, Signed
from p2pcards.store.embedded import START_BYTES, embedded_in, is_a_page
from p2pcards.text.causes import cause_of

SUFFIX = ".p2pcards"
FORMAT = 1
MAX_BYTES = 64 * 1024 * 1024
"""This limits a transcript or a report. A match of 300 deals takes about 25 MB."""
MAX_MESSAGES = MAX_SEATS * (MAX_STEPS + 4)

# As in PNG, the line ends show whether the file was carried as text.
_MAGIC = "p2pcards\r\n\x1a\n"
_START = b"\x94" + wire.encode(_MAGIC)


class Unreadable(P2PCardsError):
    """`Unreadable` means that a file is not a whole transcript of a version that we know."""


class Transcript(NamedTuple):
    """A `Transcript` is a match as one file holds it: its charter and its signed messages."""

    charter: Charter
    messages: tuple[Signed, ...]

    @classmethod
    def of(cls, charter: Charter, messages: Iterable[Signed]) -> "Transcript":
        return cls(charter, tuple(dict.fromkeys(messages)))

    def encode(self) -> bytes:
        return b"".join(self._pieces())

    def _pieces(self) -> Iterator[bytes]:
        """Yield the encoding in parts, so that checking a file takes no second copy of it."""
        yield _START + wire.encode(FORMAT) + wire.encode(wire.encode(self.charter))
        yield msgpack.Packer().pack_array_header(len(self.messages))
        yield from map(wire.encode, self.messages)

    @classmethod
    def decode(cls, data: bytes) -> "Transcript":
        """A saved report stands for the transcript that it holds."""
        _check_start(data, len(data))
        if is_a_page(data):
            data = _taken_from(data)
        stream = io.BytesIO(data)
        stream.seek(len(_START))
        reader = msgpack.Unpacker(
            stream,
            max_buffer_size=2 * MAX_PAYLOAD,
            max_bin_len=MAX_PAYLOAD,
            max_str_len=0,
            max_array_len=0,  # Arrays are read by their headers, so that none can nest.
            max_map_len=0,
            max_ext_len=0,
        )
        try:
            _check_version(reader.unpack(), FORMAT)
            charter = _read_charter(reader.unpack())
            count = reader.read_array_header()
            if count > MAX_MESSAGES:
                raise wire.Malformed("too many messages")
            transcript = cls(charter, tuple(_read_signed(reader) for _ in range(count)))
            end = 0
            for piece in transcript._pieces():
                if not data.startswith(piece, end):
                    raise wire.Malformed("not the one encoding")
                end += len(piece)
        except msgpack.OutOfData:
            raise Unreadable("The file is cut short. Copy it again, in full.") from None
        except (ValueError, msgpack.UnpackException):
            raise Unreadable("The file is corrupt. Get a fresh copy from a player.") from None
        if len(data) > end:
            raise _something_added(data[end:], end)
        return transcript

    @classmethod
    def read(cls, path: Path) -> "Transcript":
        return cls.decode(read_undecoded(path))

    def write(self, path: Path) -> Path:
        write_whole(
            self.encode(), path, in_terminal="Save it elsewhere with: {p2pcards} export --out DIR"
        )
        return path

    @property
    def file_name(self) -> str:
        return self.charter.id.hex() + SUFFIX


def read_undecoded(path: Path) -> bytes:
    """Return the bytes of a file that starts as a transcript does."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable(
                "That is not an ordinary file.",
                in_terminal="Name a .p2pcards file.",
                in_page="Choose a .p2pcards file.",
            )
        with path.open("rb") as file:
            _check_start(file.read(START_BYTES), status.st_size)
            file.seek(0)
            return file.read(status.st_size)
    except FileNotFoundError:
        raise Unreadable("There is no such file. Check the path.") from None
    except OSError as error:
        raise Unreadable("The file can't be read: {cause}.", cause=cause_of(error)) from None


def check_folder(folder: Path) -> None:
    """Say before a match, not after it, that its transcript couldn't be written here."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise P2PCardsError(
            "Can't write in {path}: {cause}.",
            in_terminal="Choose another folder with --out.",
            path=str(folder),
            cause=cause_of(error),
        ) from None


def is_mac_companion(path: Path) -> bool:
    """A Mac puts a ``._NAME`` beside each file in a zip or on a memory stick."""
    if not path.name.startswith("._") or not os.path.isfile(path):
        return False
    try:
        with path.open("rb") as file:
            return file.read(len(_START)) != _START  # A name alone must not hide evidence.
    except OSError:
        return False


def _taken_from(page: bytes) -> bytes:
    found = embedded_in(page)
    if not found:
        raise Unreadable(
            "That page holds no transcript, so it proves nothing. Ask for the .p2pcards file, or "
            "for a report that was saved with it."
        )
    transcript = found.pop()
    if found or not transcript.startswith(_START):
        raise Unreadable("The transcript in that page has been tampered with. Get a fresh copy.")
    return transcript


def _something_added(extra: bytes, size: int) -> Unreadable:
    if extra.isspace():
        return Unreadable(
            "A line end or a space was added to the file, as editors do. Get a fresh copy, or "
            "keep only its first {size} {size|byte|bytes}.",
            size=size,
        )
    return Unreadable(
        "The file goes on after the transcript's end. Get a fresh copy, or keep only its first "
        "{size} {size|byte|bytes}.",
        size=size,
    )


def _check_start(start: bytes, size: int) -> None:
    if not size:
        raise Unreadable("The file is empty. Copy it again, in full.")
    if size > MAX_BYTES:
        raise Unreadable(
            "The file is {size} MB, and no transcript is over {most} MB.",
            in_terminal="Name a .p2pcards file.",
            in_page="Choose a .p2pcards file.",
            size=-(-size >> 20),  # Rounded up, or it could equal the limit.
            most=MAX_BYTES >> 20,
        )
    if start.startswith(_START) or is_a_page(start):
        return
    if _START.startswith(start):
        raise Unreadable("The file is cut short. Copy it again, in full.")
    if b"p2pcards" in start[:64].replace(b"\x00", b"")[:20] and b"\x1a" in start[:64]:
        raise Unreadable(
            "The file was altered in transit, as if it were text. Send it again as a binary "
            "file, or zipped."
        )
    if start.startswith((b"\xff\xd8\xff", b"\x89PNG", b"GIF8")):
        raise Unreadable(
            "That is a picture, not a transcript.",
            in_terminal="Name a .p2pcards file.",
            in_page="Choose a .p2pcards file.",
        )
    if start.startswith(b"\x00\x05\x16\x07"):
        raise Unreadable(
            "That holds a Mac's notes on another file.",
            in_terminal="Name the one without ._",
            in_page="Choose the one without ._",
        )
    if start.startswith((b"PK\x03\x04", b"\x1f\x8b")):
        raise Unreadable(
            "That is an archive.",
            in_terminal="Unpack it, and name the .p2pcards file inside.",
            in_page="Unpack it, and choose the .p2pcards files inside.",
        )
    raise Unreadable(
        "That is not a transcript.",
        in_terminal="Name a .p2pcards file.",
        in_page="Choose a .p2pcards file.",
    )


def _check_version(version: object, known: int) -> None:
    if type(version) is int and version > known:
        raise Unreadable(
            "The file has version {theirs} of the format, and this program reads version {ours}. "
            "Upgrade p2pcards.",
            theirs=version,
            ours=known,
        )


def _read_charter(encoded: object) -> Charter:
    if not isinstance(encoded, bytes):
        raise wire.Malformed("no charter")
    # Whatever else a later charter changes, it starts with its tag and its version.
    tag = wire.encode("p2pcards/charter")
    if encoded[1:].startswith(tag) and (version := encoded[1 + len(tag) :][:1]) < b"\x80":
        _check_version(int.from_bytes(version), PROTOCOL)
    return decode_charter(encoded)


def _read_signed(reader: msgpack.Unpacker) -> Signed:
    if reader.read_array_header() != 2:
        raise wire.Malformed("not a signed message")
    payload, signature = reader.unpack(), reader.unpack()
    if type(payload) is not bytes or type(signature) is not bytes or len(signature) != 64:
        raise wire.Malformed("not a signed message")
    return Signed(payload, signature)
