import csv
import json
import os
import re
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2pcards.audit.score import Played
from p2pcards.club import played
from p2pcards.club.league import League
from p2pcards.club.ledger import Ledger
from p2pcards.crypto.signing import Identity, fingerprint
from p2pcards.report.league import render_league
from p2pcards.store.transcript import Transcript
from p2pcards.wording.league_words import as_csv, summary
from tests.audit.support import HOSTILE_NAMES, with_identities
from tests.match.support import QUICK, seal
from tests.support import p2pcards
from tests.table import NOON, Table

DAY = 24 * 3600
PEOPLE = {name: Identity(name.encode().ljust(32)) for name in ("Ann", "Борис", "Cy", "Di")}


def dealt(names=("Ann", "Борис", "Cy"), seed=0, day=0, options=QUICK, people=PEOPLE, **more):
    table = Table(seats=len(names), options=options, seed=seed, names=names, **more)
    return with_identities(table, [people[name] for name in names], NOON + day * DAY).run_to("move")


def lost_by(seat, **how):
    table = dealt(**how)
    table.seats[seat].seal_early(concedes=True)
    return table.run()


def forfeited(seat, **how):
    table = dealt(**how)
    for other in table.seats:
        if other.number != seat:
            other.seal_early(absent=(seat,))
    return table


def file_all(folder, *tables):
    return [table.transcript().write(folder / f"{n}.p2pcards") for n, table in enumerate(tables)]


def league_of(*paths, cache=None):
    complaints = []
    with closing(Ledger(cache, lambda what, why: complaints.append(what))) as ledger:
        for path in paths:
            ledger.add_file(path)
        ledger.audit()
        league = League(ledger.in_order())
    league.complaints = complaints
    return league


def rows(league):
    return {row.tally.name: row for row in league.rows}


@pytest.mark.slow
def test_each_match_counts_once_by_its_fullest_copy_and_a_bad_file_stops_nothing(tmp_path):
    first, second = lost_by(1), lost_by(1, seed=1, day=1)
    file_all(tmp_path, first, first, second, dealt(seed=2))
    charter, messages = second.transcript()
    Transcript(charter, messages[:5]).write(tmp_path / "cut.p2pcards")
    forged = type(messages[0])(messages[0].payload, bytes(64))
    Transcript(charter, (forged,)).write(tmp_path / "deep" / "forged.p2pcards")
    (tmp_path / "junk.p2pcards").write_bytes(b"junk")

    done = p2pcards("standings", tmp_path, "--json")
    found = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(r["name"], r["played"], r["lost"], r["forfeited"]) for r in found[2:]] == [
        ("Борис", 2, 2, 0)
    ]
    assert found[0]["rating"] == found[1]["rating"] > 1000 > found[2]["rating"]
    assert found[2]["key"] == fingerprint(PEOPLE["Борис"].key)
    assert done.returncode == 0
    assert re.findall(r"(\w+)\.p2pcards: damaged", done.stderr) == ["junk", "forged"]

    assert "1 match counted" in p2pcards("standings", tmp_path, "--since", "2026-01-02").stdout
    assert "No match here" in p2pcards("standings", tmp_path, "--game", "daupun").stdout
    assert "YEAR-MONTH-DAY" in p2pcards("standings", tmp_path, "--since", "friday").stderr


@pytest.mark.parametrize("protocol", [2, 3])
def test_only_a_majoritys_forfeit_counts_and_doubts_are_marked(protocol, tmp_path):
    plain, disputed = (forfeited(2, seed=seed, protocol=protocol) for seed in (0, 1))
    disputed.seats[2].seal_early()
    by_one_side = forfeited(1, names=("Ann", "Di"), protocol=protocol)
    found = rows(league_of(*file_all(tmp_path, plain, disputed, by_one_side)))
    fields = "played", "lost", "forfeited", "disputed_forfeits", "one_sided_forfeits"
    counts = {name: [row.to_json()[field] for field in fields] for name, row in found.items()}
    assert (counts["Cy"], counts["Di"]) == ([2, 0, 2, 1, 0], [0, 0, 0, 0, 1])
    assert counts["Ann"] == counts["Борис"] == [2, 0, 0, 0, 0]
    assert found["Cy"].rating < found["Di"].rating == 1000 < found["Ann"].rating


def test_a_host_and_its_bot_cannot_make_a_guest_forfeit(tmp_path):
    found = rows(league_of(*file_all(tmp_path, forfeited(2, devices=(0, 0, 2)))))
    assert (found["Cy"].tally.forfeits, found["Cy"].tally.claims) == (0, 1)
    assert {(row.tally.matches, row.rating) for row in found.values()} == {(0, 1000)}


def test_a_void_match_counts_for_nobody(tmp_path):
    called_off = dealt()
    called_off.seats[0].seal_early()
    league = league_of(*file_all(tmp_path, called_off))
    assert (league.rows, league.counted, league.without_an_outcome) == ([], 0, 1)


@pytest.mark.parametrize("kind", ["end", "early", "both"])
def test_a_loser_cannot_erase_a_result_by_sealing_an_unknown_head(kind, tmp_path):
    table = dealt()
    table.mover.play("resign")
    for winner in (0, 2):
        table.seats[winner].act_automatically()
    end, early = seal(table, 1, (0,), head=bytes(32)), table.early_seal(1, head=bytes(32))
    seals = {"end": [end], "early": [early], "both": [end, early]}[kind]
    handed_in = Transcript.of(table.charter, [*table.transcript().messages[:3], *seals])
    paths = *file_all(tmp_path, table), handed_in.write(tmp_path / "loser.p2pcards")

    found = rows(league_of(*paths))
    assert {name: row.tally.losses for name, row in found.items()} == {
        "Ann": 0,
        "Борис": 1,
        "Cy": 0,
    }
    assert found["Борис"].tally.cheats == (kind == "both")
    assert found["Борис"].rating < 1000 < found["Ann"].rating


def test_the_command_counts_a_loss_whose_loser_hands_in_a_seal_of_an_unknown_head(tmp_path):
    table = dealt(names=("Ann", "Борис"))
    table.mover.play("resign")
    table.seats[0].act_automatically()
    file_all(tmp_path, table)
    withheld = [*table.transcript().messages[:-1], seal(table, 1, (0,), head=bytes(32))]
    Transcript.of(table.charter, withheld).write(tmp_path / "loser.p2pcards")

    done = p2pcards("standings", tmp_path, "--json")
    found = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(r["name"], r["played"], r["lost"]) for r in found] == [("Ann", 1, 0), ("Борис", 1, 1)]
    assert found[1]["rating"] < 1000 < found[0]["rating"]


def test_a_cheat_shows_even_if_only_two_copies_together_prove_it(tmp_path):
    table = lost_by(0)
    [honest] = file_all(tmp_path, table)
    other = Transcript(table.charter, (seal(table, 2, None),)).write(tmp_path / "other.p2pcards")
    assert rows(league_of(honest))["Cy"].tally.cheats == 0
    found = rows(league_of(honest, other))
    assert (found["Cy"].tally.cheats, found["Ann"].tally.losses) == (1, 1)
    assert found["Cy"].rating < found["Борис"].rating


def test_a_key_that_signed_nothing_gets_no_row(tmp_path):
    """In version 3 such a match is void."""
    table = Table(seats=3, names=list(PEOPLE), protocol=2)
    with_identities(table, list(PEOPLE.values())[:3])
    for seat in table.seats[:2]:
        seat.seal_early(absent=(2,))
    found = rows(league_of(*file_all(tmp_path, table)))
    assert {name: row.rating for name, row in found.items()} == {"Ann": 1000, "Борис": 1000}


def test_partners_win_and_lose_together_and_a_shared_name_is_marked(tmp_path):
    teams = lost_by(1, names=tuple(PEOPLE), options=QUICK | {"teams": "yes"})
    stranger = lost_by(0, names=("Ann", "Cy"), people=PEOPLE | {"Ann": Identity(bytes(32))})
    league = league_of(*file_all(tmp_path, teams, stranger))
    marked = [(row.tally.name, row.tally.losses) for row in league.rows if row.shares_its_name]
    assert sorted(marked) == [("Ann", 0), ("Ann", 1)]
    found = rows(league)
    assert found["Борис"].rating == found["Di"].rating < 1000
    assert (found["Борис"].tally.losses, found["Di"].tally.losses) == (1, 1)


def test_version_1_is_dated_by_its_oldest_copy(tmp_path):
    table = Table(options=QUICK, protocol=1).run()
    paths = file_all(tmp_path, table, table)
    os.utime(paths[1], (NOON, NOON))
    league = league_of(*paths)
    assert (league.undated, league.rows[0].over_time[0][0]) == (1, NOON)


def test_the_cache_spares_audits_but_never_hides_a_change(tmp_path, monkeypatch):
    cache = tmp_path / "cache" / "standings.sqlite3"
    [path] = file_all(tmp_path, lost_by(1))
    assert rows(league_of(path, cache=cache))["Борис"].tally.losses == 1
    with monkeypatch.context() as patched:
        patched.setattr(played, "judge", pytest.fail)
        patched.setattr(Transcript, "decode", pytest.fail)
        assert rows(league_of(path, cache=cache))["Борис"].tally.losses == 1

    before = path.stat()
    path.write_bytes(lost_by(2).transcript().encode())
    assert path.stat().st_size == before.st_size
    with monkeypatch.context() as patched:  # As on Windows, no time need show the change.
        stat = Path.stat
        patched.setattr(Path, "stat", lambda p, **how: before if p == path else stat(p, **how))
        assert rows(league_of(path, cache=cache))["Cy"].tally.losses == 1
    cache.write_bytes(b"junk" * 1000)
    assert rows(league_of(path, cache=cache))["Cy"].tally.losses == 1


def test_names_stay_text_in_a_spreadsheet_and_a_page(tmp_path):
    names = ("=1+1", "@x;-2", HOSTILE_NAMES[1], "Борис")
    people = dict(zip(names, PEOPLE.values(), strict=True))
    paths = file_all(tmp_path, lost_by(3, names=names, people=people))
    assert p2pcards("standings", *paths, "--csv", tmp_path / "t.csv").returncode == 0
    data = (tmp_path / "t.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfkey,name,") and data.count(b"\r\n") == data.count(b"\r")
    read = {row["name"] for row in csv.DictReader(data.decode("utf-8-sig").splitlines())}
    assert read == {"'=1+1", "'@x;'-2", HOSTILE_NAMES[1], "Борис"}
    league = league_of(*paths)
    assert as_csv(league, "ru").startswith("\ufeffkey;name;")
    page = render_league(league, "en")
    assert "<b>" not in page and "<script" not in page and page.count("<polyline") == 4


def test_by_default_it_counts_the_homes_matches(west):
    done = p2pcards("standings", "--home", west[0])
    assert "3 matches counted. Left out, with no result: 1." in done.stdout
    assert done.stdout.count("another key has this name") == 2


def rated(*matches):
    """Each match is its seats' names, and the seats that lost."""

    def one(names, losers):
        keys = [name.encode().ljust(32) for name in names]
        return Played("durak", list(names), keys, (), list(range(len(names))), losers, None, [], 1)

    return League((when, one(*match)) for when, match in enumerate(matches))


def test_a_champion_who_survives_a_full_table_gains():
    wins = [("AB", (1,))] * 10
    assert rows(rated(*wins))["A"].rating == 1330
    assert rows(rated(*wins, ("ACDEFG", (5,))))["A"].rating > 1330


@given(
    st.lists(st.tuples(st.permutations("ABCDEF"), st.integers(2, 6), st.sets(st.integers(0, 1))))
)
@settings(max_examples=30)
def test_whoever_does_not_lose_never_loses_rating(tables):
    matches = [(names[:seats], tuple(sorted(losers))) for names, seats, losers in tables]
    for name, row in rows(rated(*matches)).items():
        ratings = [1000, *(rating for _, rating in row.over_time)]
        lost = [names.index(name) in losers for names, losers in matches if name in names]
        assert all(a <= b for a, b, has in zip(ratings, ratings[1:], lost, strict=False) if not has)


def test_tied_rows_share_a_place():
    assert [place for place, _ in rated(("ABCD", (3,))).placed] == [1, 1, 1, 4]


@pytest.mark.parametrize(
    ("wrong", "is_undated"), [(365 * DAY, False), (NOON + 400 * DAY, True), (NOON + 60, False)]
)
def test_one_wrong_clock_does_not_drop_a_match(wrong, is_undated, tmp_path):
    table = Table(options=QUICK, times=[NOON + 300 * DAY if is_undated else NOON, wrong])
    table.run_to("move").seats[0].seal_early(concedes=True)
    [path] = file_all(tmp_path, table.run())
    os.utime(path, (NOON + 400 * DAY,) * 2)
    with closing(Ledger(None, print)) as ledger:
        ledger.add_file(path)
        ledger.audit()
        league = League(ledger.in_order(), since=NOON + 399 * DAY * is_undated)
        later = League(ledger.in_order(), since=NOON + 401 * DAY)
    assert (league.counted, league.undated) == (1, is_undated)
    assert "Left out, as dated before that day: 1." in map(str, summary(later))
