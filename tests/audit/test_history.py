"""history and export."""

import json

from p2pcards.audit.head_to_head import head_to_head
from p2pcards.audit.history import past_matches
from p2pcards.crypto.signing import fingerprint
from p2pcards.store.home import Home
from p2pcards.store.transcript import Transcript
from p2pcards.translator import Translator
from p2pcards.wording.scores import line_up, standings
from tests.audit.support import remember, with_identities
from tests.support import p2pcards
from tests.table import Table


def test_the_score_is_kept_by_key_not_by_name(west):
    folder, tables = west
    with Home.peek(folder) as home:
        south, namesake = head_to_head(home)
    results = [tables[0].referee.result, tables[2].referee.result]
    assert (south.name, namesake.name) == ("South", "South")
    assert south.key == fingerprint(tables[0].charter.keys[1]) != namesake.key
    assert (south.won, south.lost) == (results.count((1,)), results.count((0,)))
    assert (south.unfinished, south.played, namesake.played) == (1, 3, 1)


def test_two_players_who_both_escape_the_loss_are_level():
    with Home.temporary() as home:
        seated = [home.identity.derive(1), home.identity]
        table = remember(home, with_identities(Table(seats=3), seated), seat=1)
        home.set_result(table.charter.id, "fair", [2])
        [match] = past_matches(home)
        scores = [(s.name, s.own_bot, s.won, s.lost, s.drawn) for s in head_to_head(home)]
    assert (match.seat, match.outcome) == (1, "won")
    assert scores == [("North", True, 0, 0, 1), ("South", False, 1, 0, 0)]


def test_a_partner_is_scored_with_us_and_not_against_us():
    with Home.temporary() as home:
        for seed, losers in enumerate(([1, 3], [1, 3], [0, 2], [])):
            table = Table(seats=4, options={"teams": "yes"}, seed=seed)
            seated = [home.identity, *map(home.identity.derive, (1, 2, 3))]
            remember(home, with_identities(table, seated))
            home.set_result(table.charter.id, "fair", losers)
        scores = head_to_head(home)
        told = line_up(past_matches(home)[0], Translator())
    rows = [(row.opponent(Translator()), row.score) for row in standings(scores)]
    assert [(name, each.won, each.lost, each.drawn) for name, each in rows] == [
        ("East", 2, 1, 1),
        ("West", 2, 1, 1),
        ("South, as your partner", 2, 1, 1),
    ]
    south = scores[-1].to_json()
    assert (south["won"], south["level"], south["as_partner"]["won"]) == (0, 0, 2)
    assert told == "North and South against East and West"


def test_a_result_that_an_earlier_release_stored_beside_a_foul_is_not_trusted():
    with Home.temporary() as home:
        table = with_identities(Table(options={"deck": 24}), [home.identity])
        table.run(lambda table: table.referee.current is None)
        table.send(table.entry(1, b"one more"))
        remember(home, table)
        home.set_result(table.charter.id, "cheated", table.referee.result)
        assert [(m.verdict, m.losers) for m in past_matches(home)] == [("cheated", None)]


def test_history_lists_the_newest_first(west):
    folder, tables = west
    lines = p2pcards("history", "--home", folder).stdout.splitlines()
    assert [line[:8] for line in lines[:4]] == [t.charter.id.hex()[:8] for t in reversed(tables)]
    assert "can be resumed" in lines[0]


def test_luck_over_a_history_counts_only_opened_hands(west, tmp_path):
    folder, _ = west
    page = tmp_path / "luck.html"
    told = json.loads(p2pcards("history", "--json", "--html", page, "--home", folder).stdout)
    [record] = told["luck"]
    assert (len(told["matches"]), record["matches"], record["left_out"]) == (4, 2, 2)
    assert record["measures"][0]["cards"] == 12
    printed = p2pcards("history", "--luck", "--home", folder).stdout
    for text in (printed, page.read_text(encoding="utf-8")):
        assert "Trumps in 2 opening hands" in text
        assert "the proofs, not the statistics" in text


def test_an_empty_history_says_so_and_makes_no_home(tmp_path):
    done = p2pcards("history", "--luck", "--home", tmp_path / "none")
    assert (done.returncode, done.stdout[:19]) == (0, "No match was played")
    assert not (tmp_path / "none").exists()


def test_export_writes_the_transcript_but_not_over_a_fuller_copy(west, tmp_path):
    folder, tables = west
    ours = tables[-1].transcript()
    path = tmp_path / "out" / ours.file_name
    for _ in range(2):
        assert p2pcards("export", "--out", path.parent, "--home", folder).returncode == 0
    assert Transcript.read(path) == ours

    theirs = Transcript.of(ours.charter, [*ours.messages, tables[-1].entry(1, b"evidence")])
    theirs.write(path)
    assert p2pcards("export", "--out", path, "--home", folder).returncode == 2
    assert Transcript.read(path) == theirs


def test_moves_as_text_show_no_card_that_only_this_home_could_read(west):
    folder, tables = west
    never = tables[2]
    text = p2pcards("export", never.charter.id.hex()[:6], "--text", "--home", folder).stdout
    moves = never.seats[0].view().moves
    assert f"1. {never.charter.names[moves[0][0]]} attacks with" in text
    assert f" {len(moves)}. " in text
    [own_hand] = [line for line in text.splitlines() if line.strip().startswith("West  ")]
    assert own_hand.count("??") >= 5
