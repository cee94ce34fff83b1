"""The app's engine outside a browser, on a clock and a disk of the test's own."""

import base64
import io
import json
import zipfile

import pytest

from p2pcards.audit.verdict import judge
from p2pcards.browser import backup, bots
from p2pcards.browser.app import AppEngine
from p2pcards.store.transcript import Transcript
from tests.protocol.make_vectors import FOLDER
from tests.support import flip_last_bit


class Browser:
    """It is the engine's shell, and its page."""

    def __init__(self, name=None, journal=()):
        self.journal, self.time, self.model, self.unsaved = list(journal), 0.0, {}, []
        self.claims = set()
        self.engine = AppEngine(self, self.journal, "host", "en", "")
        if name:
            self.do("rename", name=name)
        self.until(lambda: self.model)

    def now(self):
        return self.time

    def save(self, entry, is_whole, claims):
        for claim in json.loads(claims):
            assert claim not in self.claims
            self.claims.add(claim)
        self.unsaved.append((entry, is_whole))

    def show(self, message):
        self.model |= json.loads(message)

    def until(self, condition):
        while not (found := condition()):
            assert self.time < 3600, self.model
            pause = self.engine.work()
            self.time += 0 if self.unsaved else pause
            while self.unsaved:
                entry, is_whole = self.unsaved.pop(0)
                self.journal = [entry] if is_whole else [*self.journal, entry]
                self.engine.saved()
        return found

    def do(self, command, **details):
        self.engine.hear(json.dumps({"do": command, **details}))

    def ask(self, path, upload=b"", **query):
        upload = base64.b64encode(upload).decode()
        self.engine.hear(json.dumps({"number": 1, "path": path, "query": query, "upload": upload}))
        answer = self.until(lambda: self.model.pop("answer", None))
        if "trouble" in answer:
            return answer["trouble"]
        content = base64.b64decode(answer["content"])
        return json.loads(content) if answer["media_type"] == "application/json" else content

    def host(self, seats=2, **options):
        options, levels = {"deck": 24} | options, ["normal"] * (seats - 1)
        self.do("host", game="durak", seats=seats, options=options, bots=levels, private=True)
        return self

    def turn(self):
        self.until(lambda: (match := self.model["match"]) and (match["legal"] or match["ending"]))
        return self.model["match"]

    def move(self):
        match = self.turn()
        if not match["ending"]:
            self.do("play", move=match["legal"][0]["notation"], head=match["head"])
            self.until(lambda: self.model["match"]["head"] != match["head"])
        return self

    def resign_and_leave(self):
        match = self.turn()
        self.do("resign", match=match["id"])
        self.until(lambda: self.past()[0]["verdict"] == "fair")
        self.do("leave", table=match["terms"]["id"])
        self.until(lambda: self.model["lobby"])
        return self

    def past(self):
        return self.ask("history")["matches"]

    def take_in(self, upload, name="history.zip"):
        """Return how many matches were added and known, and why any file was refused."""
        left = self.ask("import/open", upload, name=name)
        if isinstance(left, str):
            return 0, 0, [left]
        steps = [self.ask("import/next") for _ in range(left)]
        reasons = [each["reason"] for step in steps for each in step["refused"]]
        return sum(s["added"] for s in steps), sum(s["known"] for s in steps), reasons

    def review(self, match):
        while not isinstance(found := self.ask(f"review/{match}"), str) and not found["summary"]:
            pass
        return found


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def unzipped(packed):
    archive = zipfile.ZipFile(io.BytesIO(packed))
    return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def ann():
    """She has played a match whose hands were opened, and then one whose hands were not."""
    ann = Browser("Ann").host().move().resign_and_leave()
    return ann.host(reveal="never").move().resign_and_leave()


def test_nothing_is_stored_for_somebody_who_only_audits():
    visitor, file = Browser(), (FOLDER / "fair-resigned.p2pcards").read_bytes()
    visitor.do("configure", changes={"language": "ru"})
    assert visitor.ask("dropped", file, sizes=str(len(file)))[0]["verdict"] == "fair"
    assert visitor.journal == []
    visitor.do("rename", name="Ann")
    visitor.until(lambda: visitor.model["name"])
    assert Browser(journal=visitor.journal).model["lobby"]["key"] == visitor.model["lobby"]["key"]


def test_a_match_with_bots_outlasts_a_restart_and_a_bot_that_fails(monkeypatch):
    browser = Browser("Ann").host(seats=3).move()
    monkeypatch.setattr(bots, "load", lambda name: 1 / 0)
    match = browser.model["match"]["id"]
    browser = Browser(journal=browser.journal)
    while not browser.move().model["match"]["ending"]:
        pass
    browser.until(lambda: browser.past()[0]["verdict"] == "fair")
    found = judge(Transcript.decode(browser.ask(f"transcript/{match}")))
    assert found.verdict == "fair" and {seat for seat, _ in found.moves} == {0, 1, 2}


def test_no_table_is_opened_with_a_seat_for_a_guest():
    browser = Browser("Ann")
    browser.do("host", game="durak", seats=3, bots=["normal"], private=True)
    assert "Only a computer" in browser.until(lambda: browser.model.get("refusal"))


def test_a_history_comes_to_a_new_key_once_and_without_any_secret(ann):
    packed, home = ann.ask("saved/history"), ann.engine._device._home
    closed, opened = (match["match"] for match in ann.past())
    deck_keys = home.deck_keys(bytes.fromhex(closed)).values()
    for secret in (home.identity.seed, *(key.scalar.to_bytes(32) for key in deck_keys)):
        assert secret not in packed and secret.hex().encode() not in packed

    new = Browser("Ann")
    assert new.take_in(packed) == (2, 0, [])
    new = Browser(journal=new.journal)
    assert new.take_in(packed) == ann.take_in(packed) == (0, 2, [])
    assert new.model["lobby"]["key"] != ann.model["lobby"]["key"]
    assert new.model["lobby"]["interrupted"] == []
    assert [(m["match"], m["outcome"]) for m in new.past()] == [(closed, "lost"), (opened, "lost")]
    assert new.review(opened)["summary"] == ann.review(opened)["summary"]
    assert "only the device that held them" in new.review(closed)
    assert Browser("Ann").take_in(new.ask("saved/history")) == (2, 0, [])


def test_a_later_export_completes_a_match_that_an_earlier_caught_in_play():
    old, new = Browser("Ann").host().move(), Browser("Ann")
    early = old.ask("saved/history")
    assert new.take_in(early) == new.take_in(old.resign_and_leave().ask("saved/history"))
    assert new.take_in(early) == (0, 1, [])
    assert [match["verdict"] for match in new.past()] == ["fair"]


def test_an_import_takes_nothing_that_is_spoilt_or_somebody_elses(ann, monkeypatch):
    files, new = unzipped(ann.ask("saved/history")), Browser("Bo")
    player, match, _ = files
    strangers = (FOLDER / "fair-resigned.p2pcards").read_bytes()
    monkeypatch.setattr(backup, "MOST_BYTES", 10**6)
    for upload, reason in [
        (zipped({player: files[player], match: flip_last_bit(files[match])}), "not signed"),
        (zipped({player: files[player], match: strangers}), "You had no seat"),
        (zipped({player: b'{"keys": ["00"]}'}), "is damaged"),
        (zipped({"a.p2plink": b"junk"}), "is damaged"),
        (zipped({match: files[match]}, zipfile.ZIP_BZIP2), "is damaged"),
        (zipped(files)[:-30], "is damaged"),
        (zipped({match: bytes(2 * 10**6)}), "too large"),
        (zipped({"notes.txt": b""}), "holds no transcripts"),
        (b"junk", "not a transcript"),
    ]:
        added, known, [refusal] = new.take_in(upload)
        assert (added, known) == (0, 0) and reason in refusal
    new.engine._device._home.meet(Transcript.decode(files[match]).charter.members)
    assert new.take_in(zipped(files))[0] == 0
    assert new.past() == []
