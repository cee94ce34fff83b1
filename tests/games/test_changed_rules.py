"""A plug-in's author changes its rules and keeps its version. That must frame nobody."""

import json
from contextlib import contextmanager
from itertools import islice

import pytest
import trio

from p2pcards import wire
from p2pcards.audit.batch import judge_all
from p2pcards.audit.verdict import authenticated, judge
from p2pcards.club.played import audit_copies
from p2pcards.errors import OtherRules
from p2pcards.games import Needs, registry
from p2pcards.games.digest import UNKNOWN, digest_of_rules
from p2pcards.match.messages import Opening, Seal, sign
from p2pcards.match.standing import standing_of
from p2pcards.store.transcript import Transcript
from p2pcards.table import wait_reason
from p2pcards.wording.phrases import other_rules
from tests import plugins
from tests.match.support import replayed
from tests.peer.world import BY_HAND, at_move, killed, open_room, restarted
from tests.support import p2pcards
from tests.table import Table

CHECK = "    def check(self, move: Move) -> Needs:\n"
STRICTER = CHECK, CHECK + "        if len(self.trick) == 1:\n            raise IllegalMove('No.')\n"
LOOSER = CHECK, CHECK + "        return Needs(move.cards)\n"
OTHER_LOSERS = "if fewest < taken == most]", "if taken == fewest or not seat]"
OTHER_DECK = 'deck("7 8 9', 'deck("6 7 8 9'
SHORTER = "if not self.hands[self.turn]:", "if True:"
OTHER_OPTIONS = "(6, 4, 8)", "(6, 8)"
FAILING = CHECK, CHECK + "        raise KeyError\n"
REWORDED = "# All optional.", "# Each is optional."


@pytest.fixture
def edition(tmp_path):
    """Installs the example with some changes, for as long as its context lasts."""

    @contextmanager
    def edition(*changes):
        site = tmp_path / str(len(list(tmp_path.iterdir())))
        rules = plugins.install(site) / "rules.py"
        for change in changes:
            plugins.edit(rules, *change)
            plugins.edit(rules, "import Card, Move", "import Card, Move, IllegalMove")
        with plugins.found_in(site):
            yield site

    return edition


def misere(protocol=3):
    return Table("misere", 3, {"cards": 4}, protocol=protocol)


def illegal_move(table):
    """The mover says that it plays a card, and proves nothing."""
    said = str(table.mover.view().legal[0])
    return table.entry(table.mover.number, wire.encode((said, b"", (), b"", ())))


@pytest.mark.parametrize("protocol", [1, 2, 3])
def test_a_finished_match_is_fair_or_cannot_be_judged(protocol, edition):
    with edition():
        transcript = misere(protocol).run().transcript()
    for change in (STRICTER, LOOSER, OTHER_LOSERS, OTHER_DECK, SHORTER, OTHER_OPTIONS, FAILING):
        with edition(change):
            found = judge(transcript)
        assert (found.verdict, found.cause, found.culprits) == ("damaged", "rules", []), change
    with edition(REWORDED):
        assert judge(transcript).verdict == "fair"


def test_a_plug_in_says_which_option_it_no_longer_takes(edition):
    with edition():
        charter = misere().charter
    with edition(OTHER_OPTIONS), pytest.raises(OtherRules, match="cards"):
        charter.new_game()


def test_a_last_move_that_nobody_built_on_is_saved_by_its_digest(edition):
    with edition():
        table = misere().run(lambda table: len(table.referee.game.trick) == 2)
        assert judge(table.transcript()).verdict == "unfinished"
    with edition(STRICTER):
        assert judge(table.transcript()).cause == "rules"


@pytest.mark.parametrize("protocol", [2, 3])
def test_a_cheat_is_still_named_by_the_rules_that_it_played(protocol, edition):
    with edition():
        table = misere(protocol).run_to("move")
        cheat = table.mover.number
        table.send(illegal_move(table))
        assert judge(table.transcript()).culprits == [cheat]


@pytest.mark.parametrize("protocol", [2, 3])
def test_an_entry_out_of_turn_is_not_excused_by_the_play_that_passed_it_by(protocol, edition):
    with edition():
        table = misere(protocol).run_to("move")
        cheat = (table.mover.number + 1) % 3
        extra = table.entry(cheat, b"")
        charter, messages = table.run().transcript()
        assert judge(Transcript.of(charter, [*messages, extra])).culprits == [cheat]


def test_a_foul_at_the_first_step_needs_no_rules(edition):
    with edition():
        table = misere().run_to("move")
        charter, messages = table.transcript()
        false = sign(table.identities[1], Seal(charter.id, 1, 0, charter.id, (0,)))
    with edition(REWORDED):
        assert judge(Transcript.of(charter, [*messages, false])).culprits == [1]


def test_rules_with_no_source_are_the_same_as_nobodys(edition, monkeypatch):
    monkeypatch.setattr("p2pcards.match.chain.digest_of_rules", lambda _: UNKNOWN)
    with edition():
        table = misere().run_to("move")
        table.send(illegal_move(table))
        found = judge(table.transcript())
    assert (found.cause, found.culprits) == ("rules", [])


def test_only_from_version_3_is_the_digest_signed_with_the_key(edition):
    with edition():
        digest = digest_of_rules(registry.find_game("misere"))
        firsts = [misere(each).run_to("coin").transcript().messages[0] for each in (1, 2, 3)]
    assert [digest in each.payload for each in firsts] == [False, False, True]


def test_signing_twice_needs_no_rules(edition):
    with edition():
        table = misere().run_to("move")
        cheat, extra = table.mover.number, illegal_move(table)
        charter, messages = table.run().transcript()
    with edition(STRICTER):
        assert judge(Transcript.of(charter, [*messages, extra])).culprits == [cheat]


def test_a_loser_cannot_hide_a_result_behind_other_rules(edition):
    with edition():
        table = misere().run_to("move")
        extra = table.entry((table.mover.number + 1) % 3, b"")
        charter, messages = table.run().transcript()
    with edition(REWORDED):
        found = judge(Transcript.of(charter, [*messages, extra]))
    assert (found.verdict, found.losers) == ("fair", table.referee.result)


@pytest.mark.parametrize("protocol", [2, 3])
def test_a_loser_cannot_erase_a_match_with_a_backdated_leaving(protocol, edition):
    with edition():
        table = misere(protocol).run_to("move")
        table.send(
            sign(table.identities[1], Seal(table.charter.id, 1, 1, table.referee.heads[1], None))
        )
        assert judge(table.transcript()).culprits == [1]


@pytest.mark.parametrize("ending", ["conceded", "forfeit", "void"])
def test_an_early_ending_is_not_hidden_by_a_move_under_other_rules(ending, edition):
    with edition():
        table = misere().run_to("move")
        mover, (charter, dealt) = table.mover.number, table.transcript()
        terms = {"concedes": ending == "conceded", "absent": (mover,) * (ending == "forfeit")}
        seals = [table.early_seal(seat, **terms) for seat in range(3) if seat != mover]
    with edition(REWORDED):
        found = judge(Transcript.of(charter, [*dealt, illegal_move(table), *seals]))
    assert found.cause is None
    assert [each for each in ("conceded", "forfeit", "void") if getattr(found, each)] == [ending]


def test_one_seats_fork_does_not_frame_another_that_has_other_rules(edition):
    with edition():
        table = misere().run_to("move")
        cheat, (charter, dealt) = (table.mover.number + 1) % 3, table.transcript()
        rival = table.entry(cheat, b"other", step=0, kind="keys")
    with edition(REWORDED):
        found = judge(Transcript.of(charter, [*dealt, illegal_move(table), rival]))
    assert found.culprits == [cheat]


def test_beside_a_copy_that_cannot_be_judged_an_innocent_one_keeps_its_verdict(edition):
    with edition():
        table = misere().run_to("move")
        charter, dealt = cut = table.transcript()
    with edition(REWORDED):
        found = judge_all([cut, Transcript.of(charter, [*dealt, illegal_move(table)])])
        assert [each.verdict for each in found] == ["unfinished", "damaged"]


def without_seals(transcript, seats):
    def is_cut(said):
        return isinstance(said, Seal | Opening) and said.seat in seats

    kept = (signed for said, signed in authenticated(transcript) if not is_cut(said))
    return Transcript.of(transcript.charter, kept)


@pytest.mark.parametrize(("protocol", "unsealed"), [(3, {0, 1, 2}), (3, {2}), (2, {2})])
def test_missing_seals_let_other_rules_give_neither_losers_nor_culprits(
    protocol, unsealed, edition
):
    with edition():
        transcript = misere(protocol).run().transcript()
    with edition(OTHER_LOSERS):
        assert judge(without_seals(transcript, unsealed)).cause == "rules"


def test_a_cut_copy_frames_nobody_beside_a_whole_one(edition):
    with edition():
        table = misere(2).run(lambda table: len(table.referee.game.trick) == 2)
        copies = [table.transcript(), table.run().transcript()]
    with edition(STRICTER):
        assert [each.cause for each in judge_all(copies)] == ["rules", "rules"]
        assert audit_copies(copies).played is None


def test_a_copy_that_cannot_be_judged_still_shows_a_double_signing(edition):
    with edition():
        table = misere().run_to("move")
        cheat, (charter, dealt) = table.mover.number, table.transcript()
        copies = [Transcript.of(charter, [*dealt, illegal_move(table)])]
        table.advance()
        copies.append(table.transcript())
    with edition(REWORDED):
        assert [each.culprits for each in judge_all(copies)] == [[], [cheat]]
        assert audit_copies(copies).played.culprits == [cheat]


def test_a_peer_with_other_rules_waits_and_accuses_nobody(edition):
    with edition():
        table = misere().run()
    with edition(STRICTER):
        referee = replayed(table, table.transcript().messages)
    assert (standing_of(referee).verdict, list(referee.doubts)) == ("unfinished", referee.awaited)


def test_a_seat_knows_whether_its_rules_changed_after_it_signed_for_them(edition):
    with edition():
        table = misere().run_to("move")
        assert replayed(table, table.transcript().messages).has_our_digest(0)
    with edition(REWORDED):
        assert not replayed(table, table.transcript().messages).has_our_digest(0)
        assert replayed(table, []).has_our_digest(0)


def test_a_doubted_move_still_fills_its_slot(edition):
    with edition():
        table = misere().run_to("move")
        cheat, dealt = table.mover.number, table.transcript().messages
        doubted = illegal_move(table)
        table.advance()
    with edition(REWORDED):
        referee = replayed(table, [*dealt, doubted])
        assert (list(referee.doubts), list(referee.evidence)) == ([cheat], [])
        referee.receive(table.transcript().messages[-1])
    assert list(referee.evidence) == [cheat]


def test_only_a_seats_first_doubted_message_is_kept_and_the_one_awaited(edition):
    with edition():
        table = misere().run_to("move")
    mover, other = table.mover.number, (table.mover.number + 1) % 3

    def out_of_turn(seat):
        steps = (
            step for step in range(table.referee.step) if not table.referee.entry_of(seat, step)
        )
        return [table.entry(seat, b"", step) for step in islice(steps, 2)]

    first, second = out_of_turn(mover)
    others_first, others_now = out_of_turn(other)[0], table.entry(other, b"")
    sent = [first, second, others_first, others_now, awaited := illegal_move(table)]
    dealt = table.transcript().messages
    with edition(REWORDED):
        referee = replayed(table, [*dealt, *sent])
    kept = [each.signed for each in referee.record[len(dealt) :]]
    assert kept == [first, others_first, awaited]


async def test_a_table_says_why_it_waits_and_a_changed_seat_does_not_resume(
    edition, autojump_clock, monkeypatch
):
    digests = iter([b"a" * 32, b"b" * 32, b"c" * 32])
    monkeypatch.setattr("p2pcards.match.chain.digest_of_rules", lambda _: next(digests, b"d" * 32))
    with edition():
        async with open_room() as room:
            seats = await room.table(3, BY_HAND, game="misere", options={})
            await at_move(seats[0])
            await trio.sleep(1)
            assert all("not installed alike" in str(other_rules(each.match)) for each in seats)
            [mover] = [each for each in seats if each.match.my_turn]
            mover.match.play(mover.match.view.legal[0])
            monkeypatch.setattr(registry.find_game("misere"), "check", lambda *_: Needs())
            await trio.sleep(5)
            for other in set(seats) - {mover}:
                assert wait_reason(other.match) == ("other rules", [mover.match.seat])
                assert other.match.standing.verdict == "unfinished"

            await killed(mover)
            peer = await restarted(room, mover)
            again = room.sit(peer, peer.resume, mover.match.setup)
            await again.ended.wait()
            assert "changed since that match began" in str(again.error)


def test_the_digest_covers_what_the_rules_import_and_nothing_else(tmp_path):
    def digest(name, files, line_end="\n"):
        package = plugins.install(tmp_path / name, files={"points.py": "ACE = 1"} | files)
        source = "from .points import ACE\n" + (package / "rules.py").read_text("utf-8")
        (package / "rules.py").write_text(source, "utf-8", newline=line_end)
        with plugins.found_in(tmp_path / name):
            return digest_of_rules(registry.find_game("misere"))

    assert digest("a", {}) == digest("b", {"bot.py": ""}) == digest("c", {}, line_end="\r\n")
    assert digest("d", {}) != digest("e", {"points.py": "ACE = 11"})
    assert digest("f", {"points.json": "1"}) != digest("g", {"points.json": "11"})
    assert digest("h", {"points.py": "ACE = 1\nif not ACE:\n    from ...far import away"})


@pytest.mark.slow
def test_the_commands_say_that_it_cannot_be_judged(edition, tmp_path):
    with edition():
        path = misere().run().transcript().write(tmp_path / "match.p2pcards")
    with edition(STRICTER) as site:
        changed = plugins.environment(site)
    for command, env in (("audit", changed), ("audit", {}), ("standings", changed)):
        done = p2pcards(command, path, env=env)
        said = done.stdout + done.stderr
        assert "can't be judged with the rules installed here" in said and "damaged" not in said
    done = p2pcards("audit", "--json", path, tmp_path / "missing.p2pcards", env=changed)
    found = [(each["verdict"], each["cause"]) for each in map(json.loads, done.stdout.splitlines())]
    assert (done.returncode, found) == (4, [("damaged", "rules"), ("damaged", "file")])
