"""What the laptop, and a listener on the Wi-Fi, can learn of a phone."""

import sys

import pytest

from p2pcards import wire
from p2pcards.browser.journal import JournalledDatabase
from p2pcards.cards import Card
from p2pcards.match.hands import card_point
from p2pcards.match.referee import Referee
from p2pcards.store.home import Home
from tests.phones import storage
from tests.phones.support import NO_WEBASSEMBLY, THIRD, eagerly, play_out

RECORDER = """
import sys
from p2pcards.net.link import Link
from p2pcards.__main__ import main

log = open(sys.argv.pop(1), "a", buffering=1)
send, receive = Link.send_body, Link.receive_body

async def send_body(link, *bodies):
    for body in bodies:
        print(body.hex(), file=log)
    await send(link, *bodies)

async def receive_body(link):
    print((body := await receive(link)).hex(), file=log)
    return body

Link.send_body, Link.receive_body = send_body, receive_body
main()
"""
"""The p2pcards command, but it writes down every frame as it is once decrypted."""


def recording_host(evening, *arguments):
    log = evening.folder / "frames"
    command, evening.command = evening.command, [sys.executable, "-c", RECORDER, log]
    host = evening.host(*arguments)
    evening.command = command
    return host, lambda: [bytes.fromhex(line) for line in log.read_text().split("\n")[:-1]]


def assert_unreadable(phone, frames):
    """No run of 12 bytes from any frame shows in what crossed the Wi-Fi."""
    crossed = b"".join([*phone.sent, *phone.received])
    assert phone.sent and len(crossed) > sum(map(len, frames)) / 2 > 5000
    runs = {crossed[at : at + 12] for at in range(len(crossed))}
    assert not runs & {frame[at : at + 12] for frame in frames for at in range(len(frame) - 12)}


def test_neither_the_laptop_nor_a_listener_gets_a_phones_keys_or_cards(evening):
    host, frames = recording_host(evening, "durak", "--private", "--bot", "greedy")
    phone = evening.phone(host.link).sit("Ann")
    for _ in range(2):
        phone.make(match := phone.turn(), eagerly(match))
    match = phone.turn()
    home, match_id = Home(JournalledDatabase(storage.journal(phone))), bytes.fromhex(match["id"])
    [deck_key] = home.deck_keys(match_id).values()
    referee = Referee(home.match(match_id).charter)
    for signed in home.messages(match_id):
        referee.receive(signed)

    def all_that_the_laptop_has():
        files = [path for path in evening.home("Laptop").rglob("*") if path.is_file()]
        return b"".join([*frames(), *(path.read_bytes() for path in files)])

    hidden = set(match["hand"]) - set(match["seats"][1]["known"])
    secrets = [home.identity.seed, deck_key.scalar.to_bytes(32)]
    secrets += [card_point(Card(card)).encode() for card in hidden]
    # With the phone's layer for a card, the laptop could take off its own and read it.
    secrets += [deck_key.share(card).encode() for card in referee.dealer.hands[1].cards]
    held = all_that_the_laptop_has()
    assert len(hidden) >= 3
    assert [s for s in secrets if s in held or s.hex().encode() in held] == []
    assert wire.encode("Ann") in held and deck_key.public.encode() in held

    phone.resign()
    phone.ends_fairly()
    assert host.wait() == 0
    held = all_that_the_laptop_has()
    assert secrets[1] in held, "the opening shows that this search can find a key"
    assert secrets[0] not in held
    assert_unreadable(phone, frames())


@pytest.mark.long
def test_a_lent_seat_takes_consent_is_marked_everywhere_and_is_encrypted(evening):
    host, frames = recording_host(
        evening, "durak", "--seats", 3, "-o", "deck=24", "--bot", "greedy"
    )
    phone = evening.phone(host.link, NO_WEBASSEMBLY)
    phone.sees("This browser could not run the program")
    phone.sees("could then see your cards and play as you")
    assert not (evening.home("Laptop") / "lent").exists()
    phone.tap("I agree: let the laptop hold my cards")
    phone.sit("Ann")
    phone.sees("Cards held by Laptop's laptop")
    assert "Ann (held by host)" in host.expect("Seated (2")
    guest = evening.peer(THIRD, "join", "--bot", "greedy")
    phone.make(match := phone.turn(), eagerly(match))
    assert match["terms"]["players"][1]["held_by"] == "Laptop"
    assert len(list(evening.home("Laptop").glob("lent/*/p2pcards.sqlite3"))) == 1

    phone.page.reload()
    phone.turn()
    host.kill()
    assert_unreadable(phone, [frame for frame in frames() if frame[:1] in b"{["])
    phone.faults.clear()  # Its engine did stop.
    phone.sees("No link to the laptop.")
    host = evening.laptop("resume")
    phone.until(lambda: not phone.page.locator(".unlinked").count())
    play_out([phone])
    phone.ends_fairly()
    assert (host.wait(), guest.wait()) == (0, 0)
    assert "Ann (held by host)" in guest.output
    evening.assert_all_fair(2)
