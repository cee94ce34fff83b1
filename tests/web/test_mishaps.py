"""A crash, a cheat, a vanished host, and files that are not what they seem."""

import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.web.support import CHEAT, cards_named_in, unique

DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""

NOTE_SOCKETS = """window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(address) { super(address); sockets.push(this); }
};"""
NO_ANSWER = "no longer answers this tab"


@contextmanager
def somebody_else_at(link):
    """Listens on the port that our own peer has left, and agrees to everything."""
    asked = []

    class Agreeable(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path.rpartition("/")[2])
            self.send_response(200)
            self.end_headers()

        do_POST = do_GET

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", urlsplit(link).port), Agreeable) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield asked
        server.shutdown()


def lose_a_socket(player):
    """As when the computer sleeps. The tab must come back by itself."""
    page = player.page
    page.add_init_script(NOTE_SOCKETS)
    page.reload()
    player.until(lambda: page.evaluate("sockets[0]?.readyState === WebSocket.OPEN"))
    page.evaluate("sockets[0].close()")
    player.until(lambda: page.evaluate("sockets[1]?.readyState === WebSocket.OPEN"))
    expect(page.locator(".unlinked")).to_have_count(0)


def lose_the_peer(player):
    """The tab must say so, keep what was typed, and tell the port's next owner nothing."""
    page = player.page
    page.clock.install()
    sockets = page.evaluate("sockets.length")
    player.program.kill()
    with somebody_else_at(player.link) as asked:
        expect(page.get_by_text("opened this tab has stopped")).to_be_visible()
        expect(page.locator(".unlinked code")).to_contain_text("-m p2pcards --no-browser --name")
        assert set(asked) == {"run"}
        asked.clear()

        chat = page.get_by_label("Say something")
        chat.fill("Back in a minute")
        chat.press("Enter")
        expect(page.locator(".toast")).to_contain_text(NO_ANSWER)
        expect(chat).to_have_value("Back in a minute")
        page.clock.run_for("10:00")
        expect(page.locator(".toast")).to_have_count(0)
        page.evaluate("import('./dialogs/history.js').then(past => past.openHistory())")
        expect(page.locator(".toast")).to_contain_text(NO_ANSWER)
        page.evaluate(DROP, ["match.p2pcards", [0]])
        expect(page.get_by_role("dialog")).to_contain_text(NO_ANSWER)
        assert (asked, page.evaluate("sockets.length")) == ([], sockets)
    assert [each for each in player.complaints if "net::ERR_" not in each] == []


def report(player):
    return player.page.frame_locator("iframe")


def test_a_match_cut_by_a_crash_is_offered_back_and_ends_in_the_history(arrive):
    before = arrive("South")
    before.set("Instant", "Four-colour")
    before.play_a_bot("Durak")
    match = before.turn()

    # The bot's key is in this very home, and must not be used to open its hand.
    replay = before.page.request.get(f"{before.link}replay/{match['id']}").text()
    replay = re.sub(r'<script type="module">.*?</script>', "", replay, flags=re.DOTALL)
    assert match["table"]["trump_card"] in cards_named_in(replay) <= cards_named_in(match)

    lose_a_socket(before)
    lose_the_peer(before)
    before.page.close()
    before.complaints.clear()

    player = arrive("South", "")
    page = player.page
    expect(page.locator("body")).to_have_class("four-colours")
    player.button("Resume").click()
    assert player.turn()["hand"] == match["hand"]
    player.resign()
    expect(page.get_by_text("every seat sealed it")).to_be_visible()
    player.button("Back to the lobby").click()
    player.button("Past matches").click()
    expect(player.button("Resume")).to_have_count(0)
    expect(page.locator(".past li")).to_contain_text("Loss")
    expect(page.locator("tbody td:not(:first-child)")).to_have_text(["0", "1", "0"])
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save the transcript").click()
    player.button("Replay").click()
    expect(report(player).locator("#board .card").first).to_be_visible()
    player.button("Close").click()
    player.button("Close", page.get_by_role("dialog", name="Past matches")).click()

    page.evaluate(DROP, ["match.p2pcards", list(saving.value.path().read_bytes())])
    expect(report(player).locator("h1")).to_have_text("Fair")
    player.button("Close").click()
    with page.expect_file_chooser() as choosing:
        player.button("Audit a transcript").click()
    choosing.value.set_files({"name": "a.png", "mimeType": "image/png", "buffer": b"\x89PNG"})
    expect(report(player).locator(".reason")).to_have_text(
        "That is a picture, not a transcript. Choose a .p2pcards file."
    )


def test_a_cheat_is_named_and_a_vanished_host_is_shown(arrive, run):
    player = arrive("South")
    page = player.page
    player.open_table("Durak")
    address = player.until(lambda: player.view_model.get("room"))["hosting"]["address"]
    run("East", "join", address, "--name=East", "--bot=easy", command=CHEAT)
    expect(page.get_by_role("heading", name="East cheated.")).to_be_visible()
    expect(page.locator(".ending")).to_contain_text("not a proved shuffle")
    expect(page.locator(".badge")).to_contain_text("Cheating caught")
    # With East still there, leaving would ask what is to become of the table.
    player.until(
        lambda: all(
            p["you"] or p["status"] == "away" for p in player.view_model["evening"]["people"]
        )
    )
    player.button("Leave the table", page.locator(".ending")).click()

    name = unique("North")
    slow_bots = "--bots=1", "--bot=easy", "--delay=600"
    host = run("North", "host", "durak", "-ospectators=yes", f"--name={name}", *slow_bots)
    player.button("Watch", player.table_of(name)).click()
    expect(page.locator(".held .card-back")).to_have_count(12)
    assert player.match["hand"] == []
    host.kill()
    expect(page.get_by_role("status")).to_contain_text("No link to any player")
    expect(page.locator(".absence")).to_have_text(["disconnected"] * 2)
    player.button("Leave the table").click()
    expect(page.get_by_role("heading", name="Tables nearby")).to_be_visible()
    expect(player.table_of(name)).to_have_count(0)
