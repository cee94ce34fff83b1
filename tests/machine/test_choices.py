"""Choosing ahead, between real peers whose cards are known to the test."""

import pytest

from p2pcards import Card, wire
from p2pcards.errors import IllegalMove
from p2pcards.match.messages import Entry, Logged, Signed
from p2pcards.table import Found, SeatOptions, Table, Terms
from p2pcards.table.frames import Messages
from p2pcards.table.outputs import Send, Store
from p2pcards.table.play.choices import PAUSE_SECONDS
from tests.machine.by_hand import Bench, Driven
from tests.stacking import stack

SHORTEST, LONGEST = PAUSE_SECONDS


class Sitting(Bench):
    """Seat 0 leads, and clubs are trumps. Time passes only in `wait`."""

    def __init__(self, *hands, seed=0, auto_pass=True, stock="AC", **options):
        self.rng, options = stack("durak", hands, stock, 0, options, seed)
        self.now, self._far_ends = 0.0, {}
        self.peers = host, *guests = [Driven(seat, self.rng) for seat in range(len(hands))]
        how = SeatOptions(auto_pass=auto_pass)
        host.table = Table.host(host.me, how, Terms("durak", len(hands), options))
        found = Found(host.table.info, host.table.hosted.invite)
        for guest in guests:
            guest.table = Table.join(guest.me, how, found, [])
        while not all(peer.table.match and peer.table.match.view.due == 0 for peer in self.peers):
            self.wait(0.1)
        self.wait(60)  # The guests link up among themselves.

    def __getitem__(self, seat):
        return self.peers[seat].table.match

    def choose(self, seat, *moves):
        for move in moves:
            self[seat].choose(move)
        return self.wait(0)

    def wait(self, seconds):
        end = self.now + seconds
        while True:
            while any([self._work(peer) for peer in self.peers]):  # noqa: C419
                pass
            if self.now >= end:
                return self
            self.now = min(end, *(peer.table.wake_at for peer in self.peers))

    def moves(self):
        return [f"{seat} {move}" for seat, move in self[0].view.moves]

    def waiting(self, seat):
        return list(map(str, self[seat].choices.waiting))

    def _work(self, peer):
        if peer.unstored:
            peer.finish_storing()
        actions = peer.table.advance(self.now)
        for action in actions:
            peer.done.append(action)
            self._carry_out(peer, action)
        return actions or peer.table.wake_at <= self.now


def three(**how):
    """Seat 2 can throw sevens and a nine. Seat 0 has one more seven."""
    hands = "7S 7C JD QD KD AD", "9S 10S 8H 9H 10H 8D", "7H 7D 9D JS QS KS"
    return Sitting(*hands, **how)


def entries_sent_by(table, seat, since):
    """Whose entry each is, and at which step."""
    sends = [each for each in table.peers[seat].done[since:] if isinstance(each, Send)]
    batches = [each.frame.messages for each in sends if isinstance(each.frame, Messages)]
    said = [wire.decode(wire.decode(m, Signed).payload, Logged) for b in batches for m in b]
    return {(each.seat, each.step) for each in said if isinstance(each, Entry)}


def test_cards_of_several_ranks_wait_and_go_in_one_move_after_another():
    table = three().choose(0, "attack 7S").choose(1, "beat 7S with 9S")
    table.choose(2, "attack 7H 7D 9D").wait(60)
    assert table.waiting(2) == ["attack 7H 7D", "attack 9D"]
    assert len(table.moves()) == 2  # The attacker is asked first.
    table.choose(0, "pass").choose(1, "take").choose(0, "pass").wait(LONGEST)
    assert table.moves()[2:7] == ["0 pass", "2 attack 7H 7D", "1 take", "0 pass", "2 attack 9D"]
    assert table.wait(LONGEST)[1].view.table["last_taker"] == 1


def test_a_waiting_card_that_no_longer_fits_never_leaves_its_peer():
    hands = "7S 7C 7D 9D 9C AD", "9S 10S 8H 9H 10H 8D", "7H JS QS KS AS AH"
    table = Sitting(*hands, stock="6C", limit="5-first")
    table.choose(0, "attack 7S").choose(1, "beat 7S with 9S")
    since, first_step = len(table.peers[2].done), table[2].referee.step
    table.choose(2, "attack 7H").wait(60)
    assert (table.waiting(2), table.peers[2].done[since:]) == (["attack 7H"], [])

    table.choose(0, "attack 7C 7D 9D 9C").choose(1, "take").wait(60)
    assert table.moves()[2:] == ["0 attack 7D 7C", "1 take", "0 attack 9D 9C"]
    assert table[2].choices.kept.cards == ["7H"]
    assert "7H" in table[2].view.hand
    assert all("7H" in table[seat].view.unseen for seat in (0, 1))

    # All that it has signed since is its share in the others' draws.
    signed = [each.content for each in table[2].referee.record if isinstance(each.content, Entry)]
    own = [entry for entry in signed if entry.seat == 2 and entry.step >= first_step]
    assert {entry.kind for entry in own} == {"shares"}
    sent = {step for seat, step in entries_sent_by(table, 2, since) if seat == 2}
    assert sent == {entry.step for entry in own}


def test_of_a_waiting_pair_only_as_many_go_as_there_is_room_for():
    hands = "7S 7C 9H 9C KD AD", "9S 10S 8H 6H 10H 8D", "7H 7D JS QS KS AS"
    table = Sitting(*hands, limit="5-first").choose(0, "attack 7S").choose(1, "beat 7S with 9S")
    table.choose(2, "attack 7H 7D").choose(0, "attack 7C 9H 9C").choose(1, "take")
    table.choose(0, "pass").wait(LONGEST)
    assert table.moves()[-1] == "2 attack 7H"
    assert "7D" in table[0].view.unseen


@pytest.mark.parametrize("forced", [True, False])
def test_a_hidden_pass_is_never_sent_early_and_takes_as_long_whatever_its_reason(forced):
    pauses = []
    for seed in range(6):
        second = "8S" if forced else "7H"
        table = Sitting(f"7S {second} JD QD KD AD", "9S 10S 8H 9H 10H 8D", seed=seed)
        table.choose(0, "attack 7S").wait(60).choose(1, "beat 7S with 9S")
        assert table[0].is_asked != forced
        if not forced:
            table.choose(0, "pass")
        began, since = table.now, len(table.peers[0].done)
        table.wait(SHORTEST - 0.001)
        assert not any(isinstance(each, Store | Send) for each in table.peers[0].done[since:])
        while len(table[1].view.moves) < 3:
            table.wait(0.01)
        pauses.append(table.now - began)
    assert SHORTEST <= min(pauses) < max(pauses) - 0.3 < LONGEST


def test_a_pass_on_the_heels_of_ones_own_throw_waits_too():
    table = Sitting("7S 7H JD QD KD AD", "9S 10S 8H 9H 10H 8D")
    table.choose(0, "attack 7S").choose(1, "take").wait(60).choose(0, "attack 7H")
    assert table.wait(SHORTEST - 0.001).moves()[-1] == "0 attack 7H"
    assert table.wait(LONGEST).moves()[-1] == "0 pass"


def test_the_pauses_of_all_seats_overlap():
    hands = [" ".join(rank + suit for rank in "2345") + f" J{suit} Q{suit}" for suit in "SHDC"]
    table = Sitting("7S 8S 8H 8D 8C 6S", "9S 10S 10H 10D 10C 6H", *hands, deck=52)
    table.choose(0, "attack 7S").choose(1, "beat 7S with 9S").wait(LONGEST)
    assert table.moves()[2:] == [f"{seat} pass" for seat in (0, 2, 3, 4, 5)]


def test_a_seat_that_is_seen_to_have_nothing_passes_at_once():
    table = Sitting("7S 7H 7D 7C KD AD", "9S 10S 8H 9H 10H 8D", stock="6C")
    table.choose(0, "attack 7S 7H 7D 7C").choose(1, "take")
    assert table.moves()[2:] == ["0 pass"]


def test_a_pass_stands_until_a_new_rank_or_a_take():
    hands = "7S 7D 9D 9C KD AD", "9S 9H 10S 8H 10H 8D", "7H 7C JS QS KS AS"
    table = Sitting(*hands).choose(0, "attack 7S").choose(1, "beat 7S with 9S")
    table.choose(0, "pass").wait(LONGEST).choose(2, "attack 7H")
    table.choose(1, "beat 7H with 9H")
    assert table.moves()[2:] == ["0 pass", "2 attack 7H", "1 beat 7H with 9H", "0 pass"]

    table.choose(2, "attack 7C").choose(1, "take").wait(60)
    assert table[0].is_asked

    table = three().choose(0, "attack 7S").choose(2, "pass")
    seen = table[2].referee.step
    assert table.waiting(2) == ["pass"]
    assert table.choose(1, "beat 7S with 9S").waiting(2) == []
    with pytest.raises(IllegalMove, match="moved on"):
        table[2].choose("pass", seen)
    table[2].choose("attack 7H", seen)


def test_a_choice_can_be_taken_back_until_it_is_played():
    table = three().choose(0, "attack 7S").choose(2, "attack 7H 7D", "pass")
    table[2].take_back(Card("7H"))
    assert table.waiting(2) == ["attack 7D", "pass"]
    table[2].take_back()
    table.choose(1, "beat 7S with 9S").choose(0, "pass").wait(SHORTEST / 2)
    table[0].take_back()
    assert len(table.wait(60).moves()) == 2


@pytest.mark.parametrize("transfer", ["transfer 7C", "show 7C"])
def test_a_transfer_lets_every_choice_lapse(transfer):
    hands = "7S 8S JD QD KD AD", "7C 10S 8H 9H 10H 8D", "6S 6H 6D JS QS KS", "7H 7D JH QH KH AH"
    table = Sitting(*hands, variant="perevodnoy", showing="yes").choose(0, "attack 7S")
    assert table.choose(3, "attack 7H").waiting(3) == ["attack 7H"]
    assert table.choose(1, transfer).waiting(3) == []


def test_the_defender_gets_a_cover_or_a_take_ready():
    def after(answer, throw):
        table = three().choose(0, "attack 7S").choose(1, "beat 7S with 9S", answer)
        table.choose(0, "pass").wait(LONGEST).choose(2, throw).wait(60)
        return table.moves()[4:5], table[1].is_asked

    assert after("beat 8H", "attack 7H") == (["1 beat 7H with 8H"], False)
    assert after("beat 8H", "attack 7D") == ([], True)
    assert after("take", "attack 9D") == (["1 take"], False)
    assert after("take", "attack 7H") == ([], True)


def test_what_could_never_be_played_is_refused_at_once():
    table = three(auto_pass=False)
    with pytest.raises(IllegalMove, match="not your turn"):
        table[2].choose("attack 7H")
    with pytest.raises(IllegalMove, match="of one rank"):
        table[0].choose("attack 7S JD")
    table.choose(0, "attack 7S")
    for move, reason in [
        ("attack 7H JS", "rank that is on the table"),
        ("attack 7C", "don't hold"),
        ("attack 7H 7H", "same card twice"),
        ("take", "Only the defender"),
        ("attack", "Write that move as"),
    ]:
        with pytest.raises(IllegalMove, match=reason):
            table[2].choose(move)
    assert table.waiting(2) == []


def test_with_automatic_passing_off_a_forced_pass_is_asked_for():
    table = Sitting("7S 8S JD QD KD AD", "9S 10S 8H 9H 10H 8D", auto_pass=False)
    assert table.choose(0, "attack 7S").choose(1, "take").wait(60)[0].is_asked


def test_with_teams_only_the_defenders_opponents_choose():
    hands = "7S 8S JD QD KD AD", "9S 10S 8H 9H 10H 8D", "7H 6H 6D JS QS KS", "7C 7D JH QH KH AH"
    table = Sitting(*hands, teams="yes").choose(0, "attack 7S").choose(2, "attack 7H")
    with pytest.raises(IllegalMove, match="not your turn"):
        table[3].choose("attack 7C")
    table.choose(1, "beat 7S with 9S").wait(LONGEST)
    assert table.moves()[2:] == ["0 pass", "2 attack 7H"]


@pytest.mark.parametrize(("throwers", "seats"), [("attacker", [0]), ("none", [])])
def test_nobody_chooses_who_may_not_throw(throwers, seats):
    table = three(throwers=throwers).choose(0, "attack 7S")
    assert [seat for seat in (0, 2) if table[seat].choices.still_open] == seats


def test_a_seat_that_could_swap_is_asked_and_may_swap_ahead():
    hands = "7S 7H 7D 7C KD AD", "9S 10S 8H 9H 10H 8D", "6C JS QS KS AS AH"
    table = Sitting(*hands, swap="yes").choose(0, "attack 7S 7H 7D 7C").choose(1, "take")
    assert table.wait(SHORTEST - 0.001).moves()[2:] == []  # For all they know, it has the six.
    assert table.wait(LONGEST)[2].is_asked

    table = Sitting(*hands, swap="yes").choose(0, "attack 7S").choose(2, "swap 6C")
    table.choose(1, "take").choose(0, "pass").wait(2 * LONGEST)
    assert table.moves()[2:] == ["0 pass", "2 swap 6C", "2 pass"]
