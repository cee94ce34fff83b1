"""Feeds every parser spoilt copies of valid input: python -m tests.fuzz [ROUNDS]

The slower kinds of parser get a share of the rounds.
"""

import sys

from tests.fuzz import phone_server, records, texts, udp_port

rounds = int(sys.argv[1]) if sys.argv[1:] else 5_000_000
for kind, share in ((records, 1), (texts, 20), (phone_server, 500), (udp_port, 500)):
    print(kind.__name__, dict(kind.fuzz(rounds // share, seed=1)), flush=True)
