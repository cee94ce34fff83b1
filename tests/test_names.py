"""Names that draw nothing: refused from the user, and spelled out when they are someone else's."""

import json
import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2pcards.cli.logs import _Lines
from p2pcards.errors import BadInput
from p2pcards.names import checked_name, visible
from p2pcards.store.home import Home
from tests.audit.support import remember, with_identities
from tests.support import p2pcards
from tests.table import Table

FILLER = "\u3164"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        (FILLER, "<U+3164>"),
        ("\u200d", "<U+200D>"),
        ("\u2800\ufe0f", "<U+2800><U+FE0F>"),
        ("\u0301", "<U+0301>"),
        ("North\u200d", "North<U+200D>"),
        ("Се\u00adвер", "Се<U+00AD>вер"),
        ("North\U000e0041", "North<U+E0041>"),
        ("North\u206a", "North<U+206A>"),
        (FILLER * 32, "<U+3164>" * 5 + "…"),
    ],
    ids=ascii,
)
def test_what_draws_nothing_is_spelled_out_and_refused(name, shown):
    assert visible(name) == shown
    with pytest.raises(BadInput, match="can't be seen"):
        checked_name(name)


@pytest.mark.parametrize(
    "name",
    [
        "Север 2",
        "Nord-Oue\u0301st",
        "北\u3000方",
        "شمال\u200cشرق",
        "👩\u200d🚀",
        "🏳\ufe0f\u200d🌈",
        "♠\ufe0f ©\ufe0f 1\ufe0f\u20e3",
    ],
    ids=ascii,
)
def test_real_names_and_emoji_are_left_alone(name):
    assert visible(name) == name
    assert checked_name(f" {name}\n") == name.replace("\u3000", " ")


def test_a_name_of_wide_spaces_is_spelled_out():
    assert visible("\u00a0\u3000") == "<U+00A0><U+3000>"


@given(st.text(f"a {FILLER}\u00a0\u200d\ufe0f\u20e3\u0301♠", max_size=32))
def test_showing_a_name_twice_changes_nothing(name):
    assert visible(visible(name)) == visible(name)


def test_the_user_is_told_which_character(tmp_path):
    done = p2pcards("play", "--name", f"North{FILLER}", "--home", tmp_path)
    assert (done.returncode, "North<U+3164> has a character" in done.stderr) == (2, True)


@pytest.mark.slow
def test_screens_spell_it_out_and_json_keeps_it(tmp_path):
    with Home.open(tmp_path) as home:
        table = Table(options={"deck": 24}, names=["North", FILLER])
        remember(home, with_identities(table, [home.identity]).run())

    def printed(*arguments):
        return p2pcards(*arguments, "--home", tmp_path).stdout

    report = tmp_path / "report.html"
    match = table.charter.id.hex()
    for command in (["history"], ["audit", "--html", report], ["audit", match, match], ["replay"]):
        shown = printed(*command)
        assert ("<U+3164>" in shown, FILLER in shown) == (True, False), command
    page = report.read_text(encoding="utf-8")
    assert ("&lt;U+3164&gt;" in page, FILLER in page) == (True, False)
    assert json.loads(printed("audit", "--json"))["seats"] == ["North", FILLER]
    assert json.loads(printed("history", "--json"))["scores"][0]["name"] == FILLER


def test_a_nodes_log_spells_it_out_unless_it_is_json():
    fields = {"seats": ["North", FILLER], "host": FILLER}
    record = logging.makeLogRecord({"msg": "playing", "levelname": "INFO", "fields": fields})
    assert _Lines(False).format(record).endswith('seats=["North", "<U+3164>"] host="<U+3164>"')
    assert json.loads(_Lines(True).format(record))["host"] == FILLER
