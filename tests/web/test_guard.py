"""Only the player's own page gets in, and nothing that it sends can do harm."""

import http.client
import json
import os
import socket
import sys
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from p2pcards.archive.dropped import MAX_UPLOAD
from p2pcards.page.commands.decoder import MAX_COMMAND
from tests.support import needs
from tests.web.support import Player, Program

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}

# Sends each message on a socket of its own, and gives the refusal or the code that closed it.
ANSWERS = """messages => Promise.all(messages.map(message => new Promise(resolve => {
  const socket = new WebSocket(location.href.replace("http", "ws") + "socket");
  socket.onopen = () => socket.send(Array.isArray(message) ? new Uint8Array(message) : message);
  socket.onclose = ({code}) => resolve(code);
  socket.onmessage = ({data}) => JSON.parse(data).refusal && resolve(JSON.parse(data).refusal);
})))"""


@pytest.fixture(scope="module")
def link(tmp_path_factory):
    with Program(tmp_path_factory.mktemp("guard") / "home", "--no-browser", "--name=South") as peer:
        yield peer.read_link()


def ask(link, path=None, method="GET", body=None, **headers):
    parts = urlsplit(link)
    connection = http.client.HTTPConnection(parts.netloc, timeout=60)
    try:
        connection.request(method, parts.path if path is None else path, body, headers)
        response = connection.getresponse()
        response.text = response.read().decode() if response.status != 101 else ""
        return response
    finally:
        connection.close()


def origin(link):
    return f"http://{urlsplit(link).netloc}"


def test_files_keep_their_types_whatever_the_system_says(tmp_path):
    types = {"": "text/html", "main.js": "text/javascript", "cards.css": "text/css"}
    types["icon.svg"] = "image/svg+xml"
    misled = "import mimetypes, p2pcards.__main__ as program\n"
    misled += "for end in 'html js css svg'.split(): mimetypes.add_type('text/plain', '.' + end)\n"
    misled += "program.main()"
    with Program(tmp_path / "home", "--no-browser", command=[sys.executable, "-c", misled]) as peer:
        link = peer.read_link()
        served = {name: ask(link + name).headers.get_content_type() for name in types}
    assert served == types


def test_the_page_comes_with_a_strict_policy(link):
    response = ask(link)
    assert response.status == 200
    policy = response.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and "http" not in policy
    assert f"connect-src 'self' ws://{urlsplit(link).netloc} " in policy  # For Safari 15.


def test_it_listens_on_one_loopback_address_only(link):
    needs(sys.platform == "linux", "a second loopback address")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", urlsplit(link).port))


@pytest.mark.parametrize("path", ["/", "/main.js", "/history", f"/{'0' * 32}/", "/%FF/"])
def test_nothing_is_served_without_the_token(link, path):
    response = ask(link, path)
    assert response.status == 403
    assert urlsplit(link).path.strip("/") not in response.text + str(response.headers)


@pytest.mark.parametrize("path", ["../guard.py", "%2e%2e/guard.py", "..%2fdoor.py", "%00"])
def test_nothing_is_served_from_outside_the_page(link, path):
    assert ask(link + path).status == 404


def test_another_host_name_is_refused(link):
    port = urlsplit(link).port
    assert ask(link, Host=f"localhost:{port}").status == 200
    assert ask(link, Host=f"rebound.invalid:{port}").status == 403


@pytest.mark.parametrize("stranger", ["http://other.invalid", "http://127.0.0.1:1", "null", None])
def test_another_origin_can_neither_post_nor_open_the_socket(link, stranger):
    headers = {"Origin": stranger} if stranger else {}
    assert ask(link + "socket", **UPGRADE, **headers).status == 403
    assert ask(link + "dropped", method="POST", body=b"x", **headers).status == 403


def test_the_socket_needs_the_token_too(link):
    assert ask(link + "socket", **UPGRADE, Origin=origin(link)).status == 101
    assert ask(link, "/socket", **UPGRADE, Origin=origin(link)).status == 403
    assert ask(link + "other", **UPGRADE, Origin=origin(link)).status == 403


def test_a_huge_file_and_an_unknown_match_get_one_line(link):
    huge = ask(link + "dropped", method="POST", body=bytes(MAX_UPLOAD + 1), Origin=origin(link))
    assert (huge.status, "too large" in huge.text) == (400, True)
    unknown = ask(link + "replay/%3Cb%3E")
    assert (unknown.status, unknown.headers.get_content_type()) == (400, "text/plain")


@pytest.mark.parametrize(
    "sizes", ["", "2", "4", "-3", "1,x", "9" * 5000, "0," * 500 + "3"], ids=range(7)
)
def test_an_upload_that_is_not_as_announced_gets_one_line(link, sizes):
    answer = ask(
        link, f"{urlsplit(link).path}dropped?sizes={sizes}", "POST", b"abc", Origin=origin(link)
    )
    assert (answer.status, answer.headers.get_content_type()) == (400, "text/plain")


def test_the_link_on_the_browsers_command_line_works_once(run, tmp_path):
    needs(sys.platform != "win32", "a BROWSER variable that takes a command")
    noted = tmp_path / "link"
    note = "import sys, os; os.symlink(sys.argv[2], sys.argv[1])"
    run("home", env={"BROWSER": f'"{sys.executable}" -c "{note}" "{noted}" %s'})
    for _ in range(1200):
        if not noted.is_symlink():
            time.sleep(0.05)
    opened = os.readlink(noted)
    first = ask(opened)
    assert first.status == 303
    assert ask(opened, first.headers["location"]).status == 200
    assert ask(opened).status == 403


def test_bad_orders_are_refused_and_the_page_goes_on(link, browser):
    nonsense = [
        "",
        "{",
        "[" * 5000,
        [0, 255],
        '{"do": "order"}',
        '{"do": "rename", "name": "\\ud800"}',
        '{"do": "play", "move": 7, "head": ""}',
        json.dumps({"do": "host", "game": "durak", "seats": 2, "bots": ["touch owned"]}),
    ]
    refused = {
        "no control characters": {"do": "rename", "name": "\x1b"},
        "not installed": {"do": "host", "game": "chess", "seats": 2},
        "can't be played with": {"do": "host", "game": "durak", "seats": 10**12},
        "can't take that value": {"do": "configure", "changes": {"language": "../x"}},
        "No match": {"do": "play", "move": "take", "head": ""},
        "is gone": {"do": "join", "table": "00", "host": "00"},
        "given up": {"do": "resume", "id": "00"},
    }
    player = Player(browser.new_context(), link)
    page = player.page
    for answer in page.evaluate(ANSWERS, nonsense):
        assert "makes no sense" in answer
    answers = page.evaluate(ANSWERS, list(map(json.dumps, refused.values())))
    assert [why for why, answer in zip(refused, answers, strict=True) if why not in answer] == []
    assert page.evaluate(ANSWERS, ["x" * (MAX_COMMAND + 1)]) == [1009]

    player.button("Русский").click()
    expect(page.get_by_role("heading", name="Столы рядом")).to_be_visible()
    assert player.complaints == []
