"""A long table in a terminal lets go of the matches that it has played."""

import gc
import weakref

import pytest
import typer

from p2pcards.cli.terminal.narrator import Narrator
from p2pcards.cli.terminal.run import run_table
from p2pcards.peer import PeerOptions, hosting
from p2pcards.table import Terms


def test_only_the_latest_matches_are_kept(tmp_path, monkeypatch):
    played, alive, tell_result = [], [], Narrator.tell_result

    def note(narrator, match, transcript):
        tell_result(narrator, match, transcript)
        played.append(weakref.ref(match.referee))
        if len(played) == 5:
            gc.collect()
            alive.extend(each() is not None for each in played)

    monkeypatch.setattr(Narrator, "tell_result", note)
    terms = Terms("durak", 2, {"deck": 24}, 5, ("greedy",), private=True)
    with pytest.raises(typer.Exit) as ended:
        run_table(hosting(terms), PeerOptions(tmp_path), "greedy", 0, None)
    assert (ended.value.exit_code, alive[:3], alive[-1]) == (0, [False] * 3, True)
