"""The app's engine on its way to a table, with sockets that only record what is asked of them."""

import json
from urllib.parse import quote

import pytest
from msgspec.structs import replace

from p2pcards import wire
from p2pcards.browser.joining import JoiningDevice
from p2pcards.browser.laptops import Laptops
from p2pcards.browser.offer import read_link, spell_code
from p2pcards.errors import P2PCardsError
from p2pcards.net.addresses import PHONE_PORTS, Address
from p2pcards.page.view_models.app_model import translator, view_model
from p2pcards.store.home import Home
from p2pcards.table import frames

KEY, FINGERPRINT, TABLE, SECRET = b"k" * 32, b"f" * 32, b"tabl", b"s" * 16
AT = Address("192.168.1.5", 25235)
HOST = frames.SeatInfo("North", KEY, False)
OPTIONS = {"deck": 36}
LISTING = frames.TableInfo(
    TABLE, "durak", 1, OPTIONS, 2, 1, (HOST,), False, HOST, "open", "play on", 0, ()
)


def link_to(address=AT, table=TABLE, secret=b"", fingerprint=FINGERPRINT, key=KEY):
    return f"http://{address}/?0a1b2c3d#{spell_code(key, table, secret, fingerprint)}"


class App:
    def __init__(self, home):
        self.now, self.dialled, self.sent, self.hung_up = 0.0, {}, [], []
        self.device = JoiningDevice(home, self, lambda _, saved: saved(), lambda: self.now)
        self.device.rename("Ann")

    def dial(self, link, key, place):
        self.dialled[link] = json.loads(place)

    def send(self, link, frame):
        self.sent.append(wire.decode(frame, frames.Request | frames.AnyFrame))

    def hang_up(self, link, has_last_word):
        self.hung_up.append(link)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.now += 0.1
            self.device.step()

    def answer(self, *frames):
        link = max(self.dialled)
        self.device.user_of(link).link_made(link, "")
        self.wait(0.1)
        for frame in frames:
            self.device.user_of(link).frame_came(link, wire.encode(frame))
        self.wait(0.3)

    def scan(self, link, *listings):
        self.device.scan(link)
        self.wait(0.1)
        self.answer(frames.Tables(listings))
        return view_model(self.device, translator(self.device, "en"))


@pytest.fixture
def home():
    with Home.temporary() as home:
        yield home


@pytest.mark.parametrize(("table", "secret"), [(b"", b""), (TABLE, b""), (TABLE, SECRET)])
def test_a_link_is_read_alone_in_a_message_and_in_the_apps_own_address(table, secret):
    link = link_to(table=table, secret=secret)
    for text in (link, f"Come: <{link}>, now!", f"https://app.example/#{quote(link, safe='')}"):
        assert read_link(text) == (AT, KEY, table, secret, FINGERPRINT, link)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("WIFI:S:home;;", "not a table's code"),
        ("192.168.1.5:25235", "not a table's code"),
        (link_to("laptop.example:25235"), "not a table's code"),
        (link_to("192.168.1.5:25235\r\na=candidate:1"), "not a table's code"),
        (link_to("192.168.1.5@203.0.113.7:25235"), "not a table's code"),
        (link_to("١٩٢.168.1.5:25235"), "not a table's code"),
        (link_to("203.0.113.7:25235"), "not on a private network"),
        (link_to("172.32.0.1:25235"), "not on a private network"),
        (link_to("255.255.255.255:25235"), "not on a private network"),
        (link_to("224.0.0.251:5353"), "cut short"),
        (link_to("010.0.0.1:25235"), "cut short"),
        (link_to("192.168.1.1:53"), "cut short"),
        (link_to("192.168.1.1:65536"), "cut short"),
        (link_to()[:-9], "cut short"),
        (link_to(fingerprint=b""), "an older p2pcards"),
    ],
)
def test_any_other_text_is_refused_and_nothing_is_dialled(text, words, home):
    app = App(home)
    with pytest.raises(P2PCardsError, match=words):
        app.device.scan(text)
    app.wait(1)
    assert app.dialled == {}


def test_a_scan_lists_the_table_and_the_app_sits_as_a_peer_that_says_what_it_is(home):
    app = App(home)
    other = replace(LISTING, id=b"othr")
    model = app.scan(link_to(secret=SECRET), other, LISTING)
    assert ([table.id for table in model.lobby.tables], model.joining.state) == (
        [TABLE.hex()],
        "listed",
    )
    app.device.approach(app.device.nearby[0], watching=False)
    app.wait(0.5)
    app.answer()
    browse, sit = app.sent
    assert browse == frames.Browse(SECRET)
    assert (sit.table, sit.secret, sit.addresses, sit.uses_app) == (TABLE, SECRET, (), True)
    for place in app.dialled.values():
        assert (place["fingerprint"], place["candidates"][0]) == ("66" * 32, [AT.host, AT.port])


def test_a_table_that_is_gone_or_that_the_app_cannot_play_is_said_to_be_so(home):
    app = App(home)
    assert app.scan(link_to(table=b"gone"), LISTING).joining.state == "table gone"
    for change in ({"game": "whist"}, {"rules": 99}, {"options": {"deck": 7}}):
        joining = app.scan(link_to(), replace(LISTING, **change)).joining
        assert (joining.lacking, joining.page) == ([TABLE.hex()], link_to())
    assert app.scan(link_to(), LISTING).joining.lacking == []


def test_a_scan_at_the_table_redials_at_once_and_another_tables_code_is_refused(home):
    app = App(home)
    app.scan(link_to(), LISTING)
    app.device.approach(app.device.nearby[0], watching=False)
    app.wait(1)
    waiting = max(app.dialled)
    with pytest.raises(P2PCardsError, match="another table"):
        app.device.scan(link_to(table=b"othr"))
    app.device.scan(link_to("10.0.0.9:25234"))
    app.wait(1)
    assert waiting in app.hung_up
    assert app.dialled[max(app.dialled)]["candidates"][0] == ["10.0.0.9", 25234]


def test_a_successor_is_remembered_by_its_private_addresses_alone(home):
    def person(key, *hosts, fingerprint=FINGERPRINT):
        addresses = tuple(Address(host, 25236) for host in hosts)
        return frames.Person("P", key, "person", addresses, None, "here", None, fingerprint)

    east, abroad, unlisted = b"e" * 32, b"a" * 32, b"u" * 32
    people = (
        person(east, "203.0.113.7", "2001:db8::1", "10.0.0.3"),
        person(abroad, "203.0.113.8"),
        person(unlisted, "10.0.0.4", fingerprint=b"short"),
    )
    Laptops(home, lambda: 0).note_frame(frames.Lobby(replace(LISTING, players=()), KEY, 0, people))
    clock = iter(range(0, 1000, 100))
    reloaded = Laptops(home, lambda: next(clock))
    assert [reloaded.to_try(key, ()) for key in (abroad, unlisted)] == [None, None]
    *_, third = (json.loads(reloaded.to_try(east, ())) for _ in range(3))
    assert third["candidates"] == [["10.0.0.3", port] for port in PHONE_PORTS]


def test_dials_slow_down_to_one_a_minute_until_a_link_lasts(home):
    now = 0
    laptops = Laptops(home, lambda: now)
    laptops.note_scan(KEY, FINGERPRINT, AT)
    dials = []
    for half_seconds in range(2 * 6 * 3600):
        now = half_seconds / 2
        if place := laptops.to_try(KEY, ()):
            dials.append(now)
            laptops.note_answer(KEY, place)  # It answers, and then refuses.
            laptops.note_loss(KEY)
    assert dials[4] < 3
    assert (len(dials) < 400, dials[-1] - dials[-2]) == (True, 60)

    now += 60
    laptops.note_answer(KEY, laptops.to_try(KEY, ()))
    now += 20
    laptops.note_loss(KEY)
    assert laptops.to_try(KEY, ())
