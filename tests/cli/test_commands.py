import json
import os
import re
import signal
import socket
import sys

import pytest

from p2pcards import Simulator
from p2pcards.cli.terminal import replay
from tests.cli.processes import Processes, unique_name
from tests.support import ROOT, needs, p2pcards

pytestmark = pytest.mark.slow


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path) as processes:
        yield processes


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        ("host durak -o deck=40", "Choose from: 36, 24, 52"),
        ("host durak -o variant", "KEY=VALUE"),
        ("host chess", "choose from: daupun, durak"),
        ("host daupun --seats 3", "Choose 2"),
        ("play durak --bots 0", "Choose 2 to 6"),
        ("play daupun --preset short", "Choose from: designer's rules, long game"),
        ("host durak --games 0", "1 or more"),
        ("host durak --games 3000000000", "2147483647 at most"),
        ("host durak --bot genius", "greedy"),
        ("host durak --delay nan", "0 or more"),
        ("host durak --interface 203.0.113.9", "Choose --interface from"),
        ("host durak --name " + "n" * 33, "1 to 32 characters"),
        ("join nobody-here --patience 1", "p2pcards tables"),
        ("join 127.0.0.1:1", "p2pcards doctor 127.0.0.1:1"),
        ("join 127.0.0.1:70000", "1 to 65535"),
        ("join p2pcards:abcd", "Copy all of it again"),
        (f"play durak --out {os.devnull}/x", "Choose another folder with --out"),
        ("resume", "No match was interrupted"),
    ],
)
def test_a_mistake_gets_one_line_with_the_next_step(arguments, line, tmp_path):
    done = p2pcards(*arguments.split(), "--home", tmp_path)
    assert (done.returncode, done.stderr.count("\n"), line in done.stderr) == (2, 1, True), done


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = p2pcards("host", "durak", "--port", port, "--home", tmp_path)
    assert done.stderr == f"Port {port} is in use. Choose another with --port, or leave that out.\n"


def test_the_demo_plays_rematches_whose_deals_replay(tmp_path):
    options = ["-o", "variant=perevodnoy", "-o", "deck=24"]
    done = p2pcards("demo", "durak", "--seats", 3, "--games", 2, *options, "--out", tmp_path)
    assert (done.returncode, "Losses after 2 matches" in done.stdout) == (0, True), done
    found = list(map(json.loads, p2pcards("audit", "--json", tmp_path).stdout.splitlines()))
    assert [each["verdict"] for each in found] == ["fair"] * 6
    for each in found:
        sim = Simulator(each["game"], len(each["seats"]), each["options"], deals=each["deals"])
        for move in each["moves"]:
            sim.play(move["move"])
        assert sim.losers == each["losers"]


def test_a_table_is_listed_watched_and_full_for_a_third(processes, tmp_path):
    name = unique_name()
    host = processes.start(name, "host", "daupun", "--confirm", "-o", "spectators=yes")
    table = host.expect("Table ").split()[1].rstrip(":")
    watcher = processes.run(
        *processes.command, "watch", table, "--out", tmp_path / "out" / "watcher"
    )
    watcher.expect("Seated")
    listed = map(json.loads, p2pcards("tables", "--json", "--wait", 4).stdout.splitlines())
    assert [t["players"] for t in listed if t["table"] == table] == [[name]]
    guest = processes.start("[red]:smile:", "join", table, "--bot", "greedy")
    host.expect("1 [red]:smile:")
    assert "table is full" in p2pcards("join", table, "--home", tmp_path / "late").stderr
    for line in ("start", "resign", "yes"):
        host.type(line)
    assert (host.wait(), guest.wait(), watcher.wait()) == (0, 0, 0)
    processes.assert_all_fair(3)
    assert "Your field" not in guest.output + watcher.output


def test_a_spectator_sees_the_board_after_each_move_and_no_hand(processes):
    name = unique_name()
    rules = "-o", "spectators=yes", "-o", "dealer=1", "-o", "lead=after-dealer"
    host = processes.start(name, "host", "durak", "--confirm", "--bots", "1", *rules)
    watcher = processes.run(*processes.command, "watch", host.expect("Table ").split()[1][:-1])
    watcher.expect("Seated")
    host.type("start")
    assert "6 cards" in watcher.expect(f"→ {name}")
    assert watcher.expect("Table:  ").split() == ["Table:", "-"]
    card = first_choice(host.expect("Your move:")).split()[-1]
    host.type(card)
    assert f"{card}/" in watcher.expect("Table:  ")
    assert "Your hand" not in watcher.output


def first_choice(prompt):
    """The first move of a "Your move:" line, as someone would type it."""
    return re.sub(r"\[(\S+?)[ \]].*", r"\1", prompt.split(": ", 1)[1].split("  |  ")[0])


def test_a_person_plays_to_the_end_against_bots(processes):
    me = processes.start("Me", "play", "durak", "--bots", 2, "-o", "deck=24")
    me.type("nonsense")
    me.type("help")
    while "Your move" in (line := me.expect("Your move", "Fair:")):
        me.type(first_choice(line))
    assert me.wait() == 0
    assert "is not a move or a card" in me.output and "Trumps" in me.output
    assert processes.assert_all_fair(1)[0]["seats"] == ["Me", "Me bot 1", "Me bot 2"]


def test_after_ctrl_c_resume_returns_to_the_same_hand(processes):
    needs(os.name == "posix", "signals")
    me = processes.start("Me", "play", "daupun", "-o", "cantros=3")
    me.expect("Your move")
    me.type("rules")
    me.expect("first to 150 stones")
    field = re.findall("Your field.*", me.output)[-1]
    me.popen.send_signal(signal.SIGINT)
    assert (me.wait(), "p2pcards resume" in me.output) == (130, True)
    assert processes.audit()[0]["verdict"] == "unfinished"
    back = p2pcards("--lang", "ru", "resume", "--home", processes.home("Me"), stdin="сдаться\nда\n")
    assert field.split(": ")[1].translate(str.maketrans("JQKA", "ВДКТ")) in back.stdout
    assert "Me бот 1" in back.stdout and "Me bot" not in back.stdout
    assert (back.returncode, "Me сдаётся" in back.stdout) == (0, True)


def test_a_headless_peer_stops_waiting_and_can_give_the_match_up(processes):
    name = unique_name()
    guest_home = processes.home("Guest")
    host = processes.start(name, "host", "durak")
    invite = host.expect("Invite: ").split()[1]
    guest = processes.start("Guest", "join", invite, "--bot", "greedy", "--patience", 4)
    assert guest.wait() == 3
    assert f"Stopped waiting for {name}" in guest.output
    assert [each["verdict"] for each in processes.audit()] == ["unfinished"]
    assert p2pcards("resume", "--abandon", "--home", guest_home).returncode == 0
    assert "No match was interrupted" in p2pcards("resume", "--home", guest_home).stderr


def test_rules_lists_the_games_and_credits_the_designer():
    assert re.findall(r"(?m)^(\w+) +\d", p2pcards("rules").stdout) == ["daupun", "durak"]
    page = p2pcards("rules", "Daupun", env={"PYTHONIOENCODING": "ascii"}).stdout
    assert all(word in page for word in ("Galdseid", "exchange CARDS for CARDS", "none, 1 to 50"))


def test_the_api_example_plays_a_fair_match(processes):
    example = processes.run(sys.executable, ROOT / "examples" / "play_from_python.py")
    assert (example.wait(), example.output.startswith("fair: ")) == (0, True), example.output


def test_the_cheat_example_is_caught(processes, tmp_path):
    example = processes.run(
        sys.executable, ROOT / "examples" / "cheat.py", tmp_path / "out" / "honest"
    )
    example.expect("Cheating was caught. At step 3: Cheat returned a deck")
    assert example.wait() == 0
    assert [(each["verdict"], each["culprits"]) for each in processes.audit()] == [("cheated", [1])]


def test_a_report_never_replaces_other_work(tmp_path):
    (work := tmp_path / "bot.py").write_text("mine")
    done = p2pcards("audit", ROOT / "protocol/vectors/fair-resigned.p2pcards", "--html", work)
    assert (done.returncode, work.read_text()) == (2, "mine")


def test_the_language_flag_may_stand_anywhere():
    assert "Дурак" in p2pcards("rules", "--lang", "ru", "durak").stdout


def test_keys_that_arrive_together_each_step_a_replay(monkeypatch):
    monkeypatch.setattr("typer.getchar", iter(["\x1b[C\x1b[C ", "\xe0Kq "]).__next__)
    assert list(replay._steps()) == [1, 1, 1, -1]


def test_a_folder_that_stops_taking_transcripts_hides_no_result(processes, tmp_path):
    me = processes.start("Me", "play", "durak", "--games", 2, "-o", "deck=24")
    me.expect("Your move")
    (tmp_path / "out" / "Me").rmdir()
    (tmp_path / "out" / "Me").touch()
    for line in ("resign", "yes") * 2:
        me.type(line)
    assert me.wait() == 2
    assert (me.output.count("Fair:"), me.output.count("Can't write")) == (2, 2)


def test_guests_are_told_at_once_when_the_host_presses_ctrl_c(processes):
    needs(os.name == "posix", "signals")
    name = unique_name()
    host = processes.start(name, "host", "durak", "--seats", 3, "--bot", "greedy")
    guest = processes.start("East", "join", name, "--bot", "greedy")
    guest.expect("2 of 3")
    host.popen.send_signal(signal.SIGINT)
    assert (guest.wait(), "That table is gone" in guest.output) == (2, True)
    assert "No match was interrupted" in p2pcards("resume", "--home", processes.home("East")).stderr


def test_a_bot_given_by_a_relative_path_is_resumed_from_another_folder(processes, monkeypatch):
    monkeypatch.chdir(ROOT / "examples" / "bots")
    first = processes.start("Me", "play", "durak", "--bot", "thrifty.py", "--delay", 0.3)
    first.expect("attacks with")
    first.kill()
    monkeypatch.chdir(processes.folder)
    second = processes.start("Me", "resume")
    assert (second.wait(), "greedy" in second.output) == (0, False), second.output


def test_an_audit_tells_of_a_resignation_that_was_made_as_a_move():
    assert (
        " resigned." in p2pcards("audit", ROOT / "protocol/vectors/fair-resigned.p2pcards").stdout
    )
