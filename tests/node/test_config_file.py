"""A node's file with the slips that people really make."""

import os
import sys

import pytest

from p2pcards.bots import load
from p2pcards.errors import BadInput
from p2pcards.node.config_file import read_config
from p2pcards.table import SeatInfo, TableInfo
from tests.bots.support import command, first_view, python_bot
from tests.support import on_posix, p2pcards


@pytest.fixture
def read(tmp_path):
    (tmp_path / "etc").mkdir()

    def read(text):
        (tmp_path / "etc" / "node.toml").write_text(text, encoding="utf-8")
        return read_config(tmp_path / "etc" / "node.toml")

    return read


@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param(
            'home = "~nobody-here/x"',
            "line 1, home: There is no home folder for ~nobody-here",
            marks=on_posix("list of users' homes"),
        ),
        ('port = 1\nout = "C:\\temp\\new"', "line 2, out: It holds a control character"),
        ('[[table]]\nbot = "bots\\test.py"', "Put a Windows path in single quotes"),
        ('home = "a\\u0000"', "line 1, home: It holds a control character"),
        ('home = "C:\\Users\\x"', "a Windows path single ones"),
        ("port\u00a0= 1", "no-break space or another unseen character there (U+00A0)"),
        ("port =\u00a01", "(U+00A0)"),
        ("port = 1\u202f\n", "(U+202F)"),
        ("[[table]]\n\u200bseats = 2", "line 2, column 1. There is a no-break space"),
        ("[[table]]\nspectators = true", "line 2, spectators: It is one of the options. Write: "),
        ("[[join]]\nante = 5", "options = { ante = ... }"),
        ("[[table]]\noptions = { reveal = true }", "Option reveal can't be 'yes'. Choose from"),
        ("[[table]]\nseats = 2\nmax-tables = 3", "line 3, max_tables: It is a setting of the who"),
        ("[[join]]\n[join.options]\nname = 'x'", "name: It is a setting of the whole node"),
        ("table = [{ seats = 2 }]\n\njoin = [\n{ seats = 99 },\n]", "line 3, seats: It must"),
        ("[[table]]\n[[join]]\n[[table]]\n\n# seats = 2\nseats = 99", "line 6, seats: It must"),
        ("name = '''\nport = 1'''\nport = 'x'", "line 3, port: It must"),
        ("[[table]]\n[[table]]\n[table.options]\ndeck = 7", "line 3, options: Option deck"),
        pytest.param("port = " + "9" * 5000, "too many digits", id="5,000 digits"),
        ("port = 1\nphones = True", "line 2, column 10. Write true or false, in small letters"),
        ("[[table]]\noptions = { swap = yes }", "Write true or false"),
        ("delay = 0,5  # it's slow", "line 1, column 10. Write a number with a point"),
        ("delay = .5", "Write a number like 60 or 0.5"),
        ("patience = 10 min", "Write a number like 60 or 0.5, with nothing after it"),
        ("name = House", "Text needs straight quotes"),
        ("interface = 127.0.0.1", "Text needs straight quotes"),
        ("[[table]]\nbot = ./bot", "Text needs straight quotes"),
        ("name = 'House\nport = 1\n", "line 1, column 14. A quote is left open"),
        ('name = "House\nport = 1', "line 1, column 14. A quote is left open"),
        ("port = 1\nname =", "line 2, column 7. The value is missing"),
        ("```toml\nport = 1\n```", "Delete the lines of backticks"),
        ("port: 1", "Write each setting as: key = value"),
        ("max tables = 1", "Write each setting as: key = value"),
        ("port = 1\nport = 2\n", "line 2, column 9. That is given twice"),
        ("port = 1\nport = 2", "line 2, column 9. That is given twice"),
        ("[table]\n[table]\n", "start another table with [[table]]"),
        ("[[table]\n", "Write a section's line as [[table]]"),
        ("; mine\nport = 1", "A comment starts with #"),
        ("port = 1 // mine", "A comment starts with #"),
        ("[[table]]\noptions = { deck: 24 }", "Write options on one line, like"),
        ("game = 'durak'", "line 1, game: It describes a table"),
        ("spectators = true", "line 1, spectators: It describes a table"),
        ("name = '\u3164'", "line 1, name: The name <U+3164> has a character"),
    ],
    ids=ascii,
)
def test_a_slip_is_named_by_its_cause(text, message, read):
    with pytest.raises(BadInput) as refusal:
        read(text)
    assert message in str(refusal.value)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a path is always Unicode")
def test_a_path_that_the_locale_cannot_spell_is_refused(tmp_path):
    (tmp_path / "node.toml").write_text("home = 'дом'", encoding="utf-8")
    in_ascii = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "P2PCARDS_HOME": ""}
    done = p2pcards("node", "status", "--config", tmp_path / "node.toml", env=in_ascii)
    assert "line 1, home: This system's locale can't spell that path" in done.stderr


def test_true_and_false_stand_for_yes_and_no(read):
    config = read("[[table]]\noptions.spectators = true\n[[join]]\noptions.spectators = false")
    assert config.tables[0].terms.options == {"spectators": "yes"}
    assert config.joins[0].options == {"spectators": "no"}


@pytest.mark.parametrize("spec", ["mine.py", command("lines.py")], ids=["file", "command"])
def test_a_bot_is_found_beside_the_file_or_else_in_the_working_folder(
    spec, read, tmp_path, monkeypatch
):
    def put_bots(folder, choice):
        python_bot(folder, f"def choose(view): return view.legal[{choice}]")
        python_bot(
            folder, f"import json; print(json.loads(input())['legal'][{choice}])", "lines.py"
        )

    def moves():
        config = read(f"[[table]]\nbot = '{spec}'\n[[join]]\nbot = '{spec}'")
        return {load(each.bot).choose(view) for each in (*config.tables, *config.joins)}

    view = first_view()
    monkeypatch.chdir(tmp_path)
    put_bots(tmp_path, 0)
    assert moves() == {view.legal[0]}
    put_bots(tmp_path / "etc", 1)
    assert moves() == {view.legal[1]}


def test_the_status_of_a_home_under_an_unknown_user_is_that_no_node_runs():
    assert p2pcards("node", "status", "--home", f"~nobody-here{os.sep}x").returncode == 3


def test_a_house_rule_that_an_older_table_leaves_out_has_its_default_there(read):
    host = SeatInfo("N", bytes(32), False)
    offer = b"abcd", "durak", 1, {}, 4, 1
    table = TableInfo(*offer, (host,), False, host, "fixed", "play on", 0, ())
    for wanted, matches in (("false", True), ("true", False)):
        [joining] = read(f"[[join]]\noptions = {{ teams = {wanted} }}").joins
        assert joining.matches(table) == matches


def test_a_table_with_teams_has_four_seats_unless_told_otherwise(read):
    assert read('[[table]]\npreset = "two"').tables[0].terms.seats == 4
