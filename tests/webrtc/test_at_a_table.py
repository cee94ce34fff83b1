"""The app at a laptop's table, in real browsers on a private LAN."""

import base64
import re
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.phones import PLAY_BY_ITSELF
from tests import plugins
from tests.lan.conftest import ANY_INTERFACE
from tests.phones.support import A_PHONE, LAPTOP, PHONES, THIRD, Phone, play_out
from tests.phones.test_a_phones_life import move
from tests.phones.test_successors import resign_a_match
from tests.support import flip_last_bit, needs
from tests.web.support import look
from tests.web.test_other_browsers import run_in
from tests.webrtc import support
from tests.webrtc.support import ADDRESS, installed_app, open_the_app, serve_the_app

pytestmark = [pytest.mark.long, pytest.mark.hosts(4)]

SHORT = "durak", "-o", "deck=24", "--bot", "greedy"
EDITS_ITS_OFFER = """async () => {
  const connection = new RTCPeerConnection();
  connection.createDataChannel("");
  const { type, sdp } = await connection.createOffer();
  const edited = { type, sdp: sdp.replace(/ice-ufrag:.*/, "ice-ufrag:edited") };
  return connection.setLocalDescription(edited).then(() => "allowed", () => "banned");
}"""
OF_THE_NEXT_VERSION = (
    "import p2pcards.net.frames as f, p2pcards.__main__ as m; f.VERSION += 1; m.main()"
)


def plain_phone(evening, link):
    context = evening.browser(THIRD).new_context(reduced_motion="reduce", **A_PHONE)
    evening.phones.append(phone := Phone(context, link))
    return phone


def is_linked(app):
    return app.read("match?.seats[0].presence") == "here"


def test_the_app_scans_the_code_and_finishes_a_match_with_no_code_from_the_laptop(
    evening, tmp_path
):
    host = evening.host(*SHORT, "--seats", 3, "--private")
    support.film(support.drawn_code(host.output), camera := tmp_path / "camera.y4m")
    support.forbid_tcp_to_the_laptop(evening)
    app = installed_app(evening, "Ann", *support.with_a_camera(camera))
    assert app.page.evaluate(EDITS_ITS_OFFER) == "banned"
    app.press(app.page.locator(".join-a-table"))
    app.sees("You trust 10.77.0.4:8443, where it came from, and no laptop.")
    app.tap("Sit down")
    app.sees("In the app: trusts no laptop")
    host.expect("Ann says that they play in the app.")

    bo = plain_phone(evening, host.link).sit("Bo").dealt_in()
    expect(bo.page.get_by_role("img", name="In the app, by their own word")).to_have_count(1)
    expect(app.page.get_by_role("img", name="In the app: trusts no laptop")).to_have_count(1)
    look([app, bo], "match")
    play_out([app, bo])
    evening.keep(app, bo)
    assert host.wait() == 0
    evening.assert_all_fair(3)
    assert any("zxing.wasm" in url for url in app.asked)
    assert [url for url in app.asked if not url.startswith((ADDRESS, "blob:", "data:"))] == []
    assert app.sent == []  # It opened no WebSocket.


def test_the_same_in_firefox(evening, tmp_path):
    host = evening.host(*SHORT, "--seats", 3)
    serve_the_app(evening)
    support.forbid_tcp_to_the_laptop(evening)
    bo = plain_phone(evening, host.link).sit("Bo").seated()
    bo.page.evaluate(PLAY_BY_ITSELF)
    run_in(
        "firefox", "tests.webrtc.in_firefox", host.link, prefix=evening.on(PHONES), home=tmp_path
    )
    evening.keep(bo)
    assert host.wait() == 0
    assert [each["verdict"] for each in evening.audit()] == ["fair"] * 2


def test_one_hand_outlasts_loss_a_reload_a_killed_laptop_a_new_address_and_a_freeze(evening):
    needs(shutil.which("nft"), "nftables, to lose packets")
    host = evening.host("durak", "--bot", "greedy")
    app = installed_app(evening, "Ann")
    dropped = support.lose_packets(evening, PHONES, percent=5)
    app.join(host.link)
    move(app)
    match = app.turn()

    def comes_back():
        nonlocal match
        app.until(lambda: is_linked(app))
        back = app.turn()
        assert (back["head"], back["hand"]) == (match["head"], match["hand"])
        move(app)
        match = app.turn()

    app.page.reload()
    comes_back()

    host.kill()
    app.sees("No link to the laptop.")
    host = evening.laptop("resume")
    comes_back()

    evening.shell(LAPTOP, "ip addr flush dev eth0; ip addr add 10.77.0.11/24 dev eth0")
    host.expect("The app scans the code again.")
    app.tap("Scan again")
    app.paste(host.expect("http://10.77.0.11:"))
    comes_back()

    evening.shell(PHONES, "ip addr flush dev eth0; ip addr add 10.77.0.22/24 dev eth0")
    comes_back()
    comes_back()  # By now the laptop must have answered a move.

    listed = subprocess.check_output(["ip", "netns", "pids", f"lan.{evening.name}.{PHONES}"])
    browser = [psutil.Process(int(pid)) for pid in listed.split()]
    for process in browser:
        process.send_signal(signal.SIGSTOP)
    time.sleep(60)
    for process in browser:
        process.send_signal(signal.SIGCONT)
    comes_back()

    app.resign()
    evening.keep(app)
    assert host.wait() == 0
    evening.assert_all_fair(2)
    assert dropped() > 5


def test_the_laptops_page_shows_its_new_code_and_a_scan_from_the_lobby_resumes_the_hand(evening):
    _, laptop = evening.laptop_page()
    laptop.press(laptop.page.get_by_role("article", name="Durak").get_by_text("Open a table"))
    laptop.tap("Open the table")
    laptop.tap("Invite phones")
    link = laptop.page.locator("canvas.qr").get_attribute("aria-label")
    look([laptop], "invitation")
    app = installed_app(evening, "Ann").join(link).dealt_in()
    match = app.match

    evening.shell(LAPTOP, "ip addr flush dev eth0; ip addr add 10.77.0.11/24 dev eth0")
    app.sees("No link to the host.")
    app.send("leave", table=match["terms"]["id"])
    laptop.button("Show the code").wait_for()
    look([laptop], "moved")
    laptop.tap("Show the code")
    look([laptop], "new code")
    app.in_the_lobby().paste(laptop.page.locator("dialog canvas.qr").get_attribute("aria-label"))
    app.until(lambda: is_linked(app))
    assert (app.match["id"], app.match["hand"]) == (match["id"], match["hand"])
    expect(laptop.page.get_by_text("This computer's address has changed.")).to_have_count(0)


def with_another_fingerprint(link):
    page, _, code = link.partition("#")
    spoilt = flip_last_bit(base64.urlsafe_b64decode(code + "=="))
    return f"{page}#{base64.urlsafe_b64encode(spoilt).decode().rstrip('=')}"


def test_what_the_app_cannot_join_is_refused_in_words(evening, tmp_path):
    plugins.install_example(tmp_path / "site", "hearts")
    env = ANY_INTERFACE | plugins.environment(tmp_path / "site")
    host = evening.start("Laptop", "host", "hearts", "--phones", env=env, prefix=evening.on(LAPTOP))
    link = host.expect("http://")
    app = installed_app(evening, "Ann")
    app.paste(link.replace("10.77.0.1", "203.0.113.7"))
    app.sees("not on a private network")
    expect(app.page.locator(".scanner .notice")).to_contain_text("aste the link")

    app.paste(with_another_fingerprint(link))
    app.sees("is not the laptop that made this code")
    assert app.read("lobby.tables") == []

    app.paste(link)
    app.sees("The app doesn't have this game")
    expect(app.button("Sit down")).to_have_count(0)
    with app.context.expect_page() as opened:
        app.press(app.page.get_by_role("link", name="Open the laptop's page"))
    expect(opened.value.locator(".offer")).to_contain_text("Hearts")
    opened.value.close()

    host.kill()
    app.sees("Allow Python, or UDP port 25235")
    evening.command = [sys.executable, "-c", OF_THE_NEXT_VERSION]
    app.paste(evening.host("durak").link)
    app.sees("That laptop runs a newer p2pcards")
    app.tap("Back to the lobby")
    app.in_the_lobby()


def test_the_phones_page_offers_the_app_which_follows_a_successor(evening):
    serve_the_app(evening)
    env = ANY_INTERFACE | {"P2PCARDS_APP": ADDRESS}
    arguments = "host", "durak", "--evening", "--seats", 3, "--bot", "greedy", "--phones"
    north = evening.start("North", *arguments, env=env, prefix=evening.on(LAPTOP))
    app = open_the_app(evening, link=north.expect("http://"))
    app.press(app.page.get_by_role("link", name="Open in the app"))
    app.page.wait_for_url(re.compile(f"^{ADDRESS}"))
    app.page.get_by_label("Your name").fill("Ann")
    app.tap("Come in")
    app.tap("Sit down")
    assert app.seated().page.url == ADDRESS
    evening.start("East", "join", "--bot", "greedy", env=ANY_INTERFACE, prefix=evening.on(THIRD))
    resign_a_match(1, app)

    def is_with_east():
        return app.read("room?.table.host_name") == "East" and not app.read("room.lost")

    north.kill()
    app.until(is_with_east)
    app.page.reload()
    app.until(is_with_east)
    app.tap("Next match")
    resign_a_match(2, app)


def test_the_app_plays_at_a_node_and_at_a_club(evening):
    node = evening.laptop("node", "--phones", name="Node")
    link = re.search(r"http://[^\s\"']+", node.expect("http://"))[0]
    app = installed_app(evening, "Ann").join(link).dealt_in()
    key = app.match["terms"]["players"][app.match["seat"]]["key"]
    app.resign()
    app.ends_fairly()
    app.send("leave", table=app.match["terms"]["id"], how="go home")
    node.kill()

    night = "--seats", 2, "--rounds", 1, "--players", 2, "--phones"
    club = evening.laptop("club", "durak", *night, name="Club")
    link = re.search(r"http://10[^\s\"']+#\S+", club.expect("http://10"))[0]
    app.paste(link).tap("Join the night")
    evening.start("East", "join", "--bot", "greedy", env=ANY_INTERFACE, prefix=evening.on(THIRD))
    assert key in [each["key"] for each in app.dealt_in().match["terms"]["players"]]
    app.resign()
    app.ends_fairly()
