"""Whole tables under every misfortune at once: python -m tests.peer.simulation 2000

Only the sockets are pretend. A seed chooses the line-up, the people, and all that goes wrong:

    faults.py   Delays, duplicates, partitions, new addresses, crashes and power cuts
    people.py   Pages, phones, bots and nodes, which come late, leave, resign and doze
    lies.py     What altered hosts and guests say
    tables.py   Both line-ups, and where each must have got to once the faults have stopped
    checks.py   What must hold all the while
"""

from unittest import mock

from p2pcards.games import registry
from tests.peer.simulation.faults import run_seeded
from tests.peer.simulation.shed import Shed
from tests.peer.simulation.tables import FixedTable, OpenTable


def simulate(seed):
    """It raises if anything is amiss, and returns a count of what happened."""
    load, points = registry._load, {**registry._entry_points(), "shed": None}
    with mock.patch.multiple(
        registry,
        _entry_points=lambda: points,
        _load=lambda name: Shed if name == "shed" else load(name),
    ):
        return run_seeded(OpenTable if seed % 3 else FixedTable, seed)
