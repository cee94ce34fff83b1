"""The port that phones use, met with whatever else may come to it."""

import base64
import gzip
import json
import random
import re
import socket
from contextlib import ExitStack, suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import msgpack
import pytest

from p2pcards.net import limits
from p2pcards.net.addresses import PHONE_PORTS
from p2pcards.net.interfaces import Interface, for_phones
from tests.cli.processes import Processes, unique_name
from tests.phones.by_hand import LENT, PEER, PREVIEW, Closed, HandLink, Socket, fetch
from tests.phones.support import A_FAULT
from tests.support import flip_last_bit, p2pcards

VIOLATION = msgpack.packb(["refusal", "violation"])


def open_phone_server(processes, *arguments, name=None):
    host = processes.start(name or unique_name(), "host", "--phones", "--bot", "greedy", *arguments)
    link = urlsplit(host.expect("http://"))
    host.address = link.hostname, link.port
    code = base64.urlsafe_b64decode(link.fragment + "==")
    host.key, host.table, host.secret = code[:32], code[32:36], code[36:-32]
    host.fingerprint = code[-32:]
    return host


@pytest.fixture(scope="module")
def phone_server(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("server")) as processes:
        host = open_phone_server(processes, "--private", "--seats", 6, name="PhoneServer")
        host.home = processes.home("PhoneServer")
        yield host
        assert host.popen.poll() is None
        assert not re.search(A_FAULT, host.output)


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path) as processes:
        yield processes


def preview(phone_server, secret):
    link = HandLink(phone_server.address, PREVIEW)
    link.send(json.dumps({"secret": secret.hex(), "language": "en"}).encode())
    return json.loads(link.receive())


def test_it_serves_fixed_files_under_a_strict_policy(phone_server):
    status, headers, page = fetch(phone_server.address, "/")
    policy = headers["content-security-policy"]
    assert (status, headers["cache-control"]) == (200, "no-cache")
    assert "default-src 'none'" in policy
    assert re.findall(r"unsafe-[\w-]+", policy) == ["unsafe-eval"]
    assert "'wasm-unsafe-eval'" in policy
    folder = re.search(r'<base href="(.*?)"', page.decode())[1]
    _, headers, zipped = fetch(
        phone_server.address, folder + "page.js", **{"accept-encoding": "gzip"}
    )
    assert "immutable" in headers["cache-control"]
    assert gzip.decompress(zipped) == fetch(phone_server.address, folder + "page.js")[2]
    ports = *PHONE_PORTS, phone_server.address[1]
    assert set(re.findall(r"[^\s;]*\*[^\s;]*", policy)) == {f"ws://*:{port}" for port in ports}

    laptops_own = ["/socket", "/history", "/run", "/main.js", folder + "main.js", folder]
    escapes = [
        folder + "../../door/door.py",
        folder + "%2e%2e/x",
        "//etc/passwd",
        "/p2pcards.sqlite3",
    ]
    assert {fetch(phone_server.address, path)[0] for path in laptops_own + escapes} == {404}
    assert fetch(phone_server.address, "/", "POST")[0] == 405


@pytest.mark.parametrize("host", ["evil.example", "localhost:{1}", "{0}", "{0}:1", "{0}.nip:{1}"])
def test_no_other_host_is_answered(host, phone_server):
    assert fetch(phone_server.address, "/", host=host.format(*phone_server.address))[::2] == (
        421,
        b"",
    )


@pytest.mark.parametrize(
    "origin", ["http://evil.example", "null", "http://127.0.0.1:1", "http://10.0.0.1:25235"]
)
def test_no_other_site_gets_a_link(origin, phone_server):
    with pytest.raises(Closed):
        Socket(phone_server.address, origin)


def test_a_private_table_needs_its_secret(phone_server):
    assert preview(phone_server, b"") == preview(phone_server, bytes(16)) == []
    assert [table["id"] for table in preview(phone_server, phone_server.secret)] == [
        phone_server.table.hex()
    ]
    for secret, answer in ((b"", "refusal"), (phone_server.secret, "lobby")):
        link = HandLink(phone_server.address, PEER)
        assert link.laptop == phone_server.key
        who = "Ann", "person", bytes(32), [], None, b"", False
        link.send(msgpack.packb(["sit", phone_server.table, secret, *who]))
        assert msgpack.unpackb(link.receive())[0] == answer
    link = HandLink(phone_server.address, LENT, b"\x07" * 32)
    link.send(b'["en", ""]')
    assert msgpack.unpackb(link.receive()) == ["refusal", "gone"]
    assert len(list(phone_server.home.glob("lent/*"))) <= 1  # Another test's, at most.


@pytest.mark.parametrize("wrong", [{"signed_use": PEER}, {"signed_laptop": bytes(32)}, {"use": 99}])
def test_a_signature_made_for_anything_else_is_refused(wrong, phone_server):
    with pytest.raises(Closed):
        link = HandLink(phone_server.address, **{"use": PREVIEW} | wrong)
        link.send(b'{"secret": "", "language": "en"}')
        link.receive()


@pytest.mark.parametrize(
    "hello", [b"", b"\x02" + bytes(range(32)), b"\x01" + bytes(32), bytes(20000)], ids=len
)
def test_a_bad_greeting_gets_no_answer(hello, phone_server):
    websocket = Socket(phone_server.address)
    with pytest.raises(Closed):
        websocket.send(hello)
        websocket.receive()


def test_a_record_that_is_altered_repeated_or_too_long_ends_its_link(phone_server):
    ping = b"\x00\x00\x00\x06\x91\xa4ping"
    tricks = [
        lambda link: [flip_last_bit(link.sealed(ping))],
        lambda link: [link.sealed(ping)] * 2,
        lambda link: [link.sealed(ping), link.sealed(ping)][::-1],
        lambda link: [link.sealed((limits.GREETING_BYTES + 1).to_bytes(4))],
        lambda link: [link.sealed(ping * 1700)],
        lambda link: [link.sealed(b"\x00\x00\x00\x01{")],
    ]
    for use in (PEER, PREVIEW, LENT):
        for trick in tricks:
            link = HandLink(phone_server.address, use)
            for message in trick(link):
                link.socket.send(message)
            assert link.receive() == VIOLATION


def test_a_lent_seat_can_only_sit_at_its_lenders_table_and_under_the_mark(phone_server):
    link = HandLink(phone_server.address, LENT, b"\x01" * 32)
    link.send(json.dumps(["en", phone_server.secret.hex()]).encode())

    def answer(part, **order):
        link.send(json.dumps(order).encode())
        while not (message := json.loads(link.receive())).get(part):
            pass
        return message[part]

    [table] = preview(phone_server, phone_server.secret)
    assert "Only a computer" in answer("refusal", do="host", game="durak", seats=2)
    assert "no sense" in answer("refusal", do="seek", wanted="127.0.0.1:9", name="Bo")
    assert "no sense" in answer("answer", number=1, path="../x", query={})["trouble"]
    assert "room for 17" in answer("refusal", do="seek", wanted=table["offer"], name="B" * 18)
    room = answer("room", do="seek", wanted=table["offer"], name="B" * 17)
    room = room if room["seat"] else answer("room", do="dismiss")
    assert room["table"]["players"][room["seat"]]["held_by"] == "PhoneServer"


def test_junk_floods_and_stalled_sockets_leave_a_match_alone(processes):
    name, rng = unique_name(), random.Random(3)
    host = open_phone_server(processes, "--delay", 0.05, name=name)
    fetch(host.address, "/")
    guest = processes.start("Guest", "join", name, "--bot", "greedy")
    host.expect("code")
    stalls = [b"", b"GET / HT", b"GET / HTTP/1.1\r\nx: " + b"y" * 50000, b"\x16\x03\x01\x02\x00"]
    stalls.append(b"GET / HTTP/1.1\r\nhost: %s:%d\r\n\r\n" % (b"127.0.0.1", host.address[1]) * 99)
    with ExitStack() as sockets, suppress(ConnectionRefusedError):
        for number in range(limits.STRANGERS + 40):
            stalled = sockets.enter_context(socket.create_connection(host.address))
            with suppress(ConnectionError):
                stalled.sendall(rng.randbytes(300) if number % 3 else rng.choice(stalls))
        for _ in range(limits.STRANGERS + 10):
            sockets.enter_context(socket.create_connection(host.address))
        assert fetch(host.address, "/")[0] == 200
        assert (host.wait(), guest.wait()) == (0, 0)
    processes.assert_all_fair(2)
    assert not re.search(f"disconnected|{A_FAULT}", host.output + guest.output)


def test_a_port_that_is_taken_is_told_and_the_next_is_kept(processes):
    first = open_phone_server(processes, name="Same")
    first.kill()
    with socket.socket() as squatter:
        squatter.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        with suppress(OSError):  # Another test's server may have taken it, which does as well.
            squatter.bind(first.address)
            squatter.listen()
        second = open_phone_server(processes, name="Same")
    assert f"Port {first.address[1]} is in use" in second.output
    assert second.address != first.address


def test_only_real_networks_ipv4_addresses_are_offered():
    kinds = {"10.0.0.2": "lan", "fd00::2": "lan", "10.8.0.2": "vpn", "172.17.0.1": "container"}
    kinds |= {"127.0.0.1": "loopback", "192.168.1.2": "lan"}
    in_use = [Interface(ip, 0, ip_address(ip), kind) for ip, kind in kinds.items()]
    assert [each.name for each in for_phones(in_use, False)] == ["10.0.0.2", "192.168.1.2"]
    assert for_phones(in_use[2:5], False) == []


def test_the_doctor_sees_a_phone_get_through(processes):
    doctor = processes.run(*processes.command, "doctor", "--phones")
    link = urlsplit(doctor.expect("http://"))
    HandLink((link.hostname, link.port), PREVIEW)
    assert doctor.wait() == 0
    assert "A phone has loaded the page and made its link." in doctor.output
    assert "All that phones need is here." in p2pcards("doctor", "--fetch").stdout
