"""What must hold whatever goes wrong.

- No result that a peer has stored is ever lost.
- No match ends by a lobby's event.
- No seat that stays linked to the others is named by an honest one.
- Nothing is sent before it is stored, no honest seat signs twice, and nobody is framed.
"""

from collections import defaultdict
from contextlib import contextmanager, suppress
from unittest import mock

import trio

from p2pcards import wire
from p2pcards.audit.verdict import judge
from p2pcards.match.messages import Entry, Logged, Opening, Signed, Without
from p2pcards.persistence.storage import results_at
from p2pcards.store.home import Home
from p2pcards.store.transcript import Transcript
from p2pcards.table import Match
from p2pcards.table.frames import Messages
from p2pcards.table.play.own_seats import OwnSeats

RECOVERY_SECONDS = 25
"""A dead link is noticed, and made again, within this time."""


class Checks:
    def __init__(self, storm):
        self.storm, self.people = storm, {each.key: each for each in storm.people}
        self.signed = defaultdict(set)
        self.results = {}
        self.tables = set()
        self.upset_at = defaultdict(float)
        self.faults = []

    @contextmanager
    def watching(self):
        def leave(match, as_ever=Match.leave):
            self.note_leaving(match)
            as_ever(match)

        def agree_to(own, absent, as_ever=OwnSeats.agree_to):
            self.note_naming(own, absent)
            as_ever(own, absent)

        with (
            mock.patch.object(Match, "leave", leave),
            mock.patch.object(OwnSeats, "agree_to", agree_to),
        ):
            yield

    def require(self, condition, fault):
        """The product would catch an exception, so a fault is raised at the next tick."""
        if not condition:
            self.faults.append(f"at {trio.current_time():.1f}, {fault}")

    def tick(self):
        assert not self.faults, self.faults[0]
        for a, b in self.storm.world.cuts:
            self.upset(a)
            self.upset(b)
        for person in self.people.values():
            table = person.table
            if person.is_dozing or person.wants_to_leave or not table:
                self.upset(person.name)
            if table:
                self.tables.add(table.id)
                if table.results.is_loaded:
                    self.note_results(person, table)

    def upset(self, name):
        self.upset_at[name] = trio.current_time()

    def overhear(self, frame, name):
        [sender] = [each for each in self.people.values() if each.name == name]
        with suppress(wire.Malformed):
            for message in wire.decode(frame[4:], Messages).messages:
                payload = wire.decode(message, Signed).payload
                said = wire.decode(payload, Logged | Without)
                if isinstance(said, Without) or sender.has_signed_twice:
                    continue
                stored = sender.disk.run("SELECT 1 FROM messages WHERE payload = ?", payload)
                self.require(stored, "a message was sent that wasn't stored")
                slot = said.step if isinstance(said, Entry) else str(isinstance(said, Opening))
                self.signed[said.match, said.seat, slot].add(payload)

    def note_results(self, person, table):
        """A result stays held, and only proof of cheating can leave it without losers."""
        earlier = self.results.setdefault((person.name, table.id), {})
        self.require(earlier.keys() <= table.results.held.keys(), "a result was lost")
        if len(earlier) < len(table.results.held) or self.storm.is_raging:
            for saved in results_at(person.home, table.id):
                was, now = earlier.get(saved.match, saved.played), saved.played
                stands = was.losers is None or was.losers == now.losers
                self.require(stands or self.may_change(saved), f"{was.losers} became {now.losers}")
                earlier[saved.match] = now

    def may_change(self, saved):
        """A second seat may concede at the same moment as the first."""
        return saved.played.losers is not None or saved.played.culprits

    def note_leaving(self, match):
        person = self.people[match._me.identity.key]
        was_ordered = person.wants_to_leave or person.run.dead or self.storm.is_over
        if match.holds_a_hand and not (was_ordered or match.given_up_by):
            self.require(False, f"{person.name} was taken out of a running match")

    def note_naming(self, own, absent):
        """A phone has only its host's word for who is there, so it shares anybody's trouble."""
        charter, referee = own.setup.charter, own._referee
        signer = self.people[charter.keys[min(own.seats)]]
        for seat in set(absent) - referee.early_seals.keys():
            named = self.people[charter.keys[seat]]
            concerned = signer, named
            if "phone" in (signer.kind, named.kind):
                concerned = self.people.values()
            latest = max(self.upset_at[each.name] for each in concerned)
            has_cause = trio.current_time() - latest < RECOVERY_SECONDS
            is_in_it = named.table and named.table.holds(charter.id)
            if not has_cause and not is_in_it:
                # It may have left before it heard of the match, or have been lied to about it.
                has_cause = named.home.match(charter.id) is None or charter.id in named.matches_left
                # Or it has sealed and gone on, and as a phone can't be asked for that seal.
                has_cause |= named.kind == "phone" and bool(named.home.own_seal(charter.id, seat))
            self.require(has_cause or signer.is_a_liar, f"{signer.name} named {named.name}")

    def check_homes(self):
        """Return, for each match, what all its copies show together."""
        assert not self.faults, self.faults[0]
        for (name, table), seen in self.results.items():
            stored = {each.match for each in results_at(Home(self.storm.disks[name]), table)}
            assert stored >= seen.keys(), "a result was lost"
        copies = defaultdict(list)
        for home in (person.home for person in self.people.values()):
            for stored in home.matches():
                copies[stored.charter.id].append((stored, home.transcript(stored.charter)))
        return {match: self.check_match(found) for match, found in copies.items()}

    def check_match(self, copies):
        charter = copies[0][0].charter
        cheats = {
            seat for seat, key in enumerate(charter.keys) if self.people[key].has_signed_twice
        }
        everything = Transcript.of(charter, (m for _, each in copies for m in each.messages))
        distinct = {frozenset(t.messages): t for t in (everything, *(t for _, t in copies))}
        audits = {messages: judge(transcript) for messages, transcript in distinct.items()}
        for found in audits.values():
            assert {*found.culprits} <= cheats, "a seat was framed"
        for (match, seat, _), signed in self.signed.items():
            assert match != charter.id or len(signed) == 1 or seat in cheats, "signed twice"
        for stored, transcript in copies:
            found = audits[frozenset(transcript.messages)]
            assert stored.verdict == found.verdict, f"{stored.verdict} is audited {found.verdict}"
            if not found.culprits:
                losers = None if stored.losers is None else tuple(stored.losers)
                assert (losers, stored.forfeit) == (found.losers, found.forfeit)

        whole = audits[frozenset(everything.messages)]
        for found in audits.values():
            if found.verdict == "fair" and len(whole.culprits) < len(whole.sealers):
                added = set(whole.losers or ()) ^ set(found.losers)
                assert added <= set(whole.culprits), "a sealed result changed"
        self.storm.count[f"matches {whole.verdict}, {_ending_of(whole)}"] += 1
        return whole


def _ending_of(found):
    if found.forfeit:
        return "by a forfeit" if found.forfeit.is_majority else "by one side's word"
    if found.losers is not None:
        return "by concession" if found.conceded else "by play"
    return "void" if found.void else "with no result"
