"""This package runs a table between its matches. ``protocol/table.md`` has the frames and rules.

The host seats people, and sends everybody one record, the `Lobby`, at each change. Everybody
stores it, so any laptop can take over where the host stopped. The score is not in that record:
each peer works it out from the signed results that it holds.

    session.py                  our own seat: getting ready, which match is ours, changing roles
    leaving.py                  when a peer with no lasting screen has had enough
    host.py, host_links.py      the host's commands, and its links to guests
    roster.py, line_up.py       who is here, and who has a chair; seating.py adds teams
    schedule.py, dealing.py     when the next match begins, and what a seat checks of its charter
    guest.py, alike.py          the link to the host, and another table if this one has filled
    succession.py, rivals.py    who takes over, and what two hosts do when they meet
    heard_of.py                 the other hosts that a guest or a host has been pointed to
    results.py, exchange.py     the set of results, and how two peers merge theirs
    shared_links.py, chat.py    what else a lobby's links carry, with reactions.py
    next_level.py               which bots to suggest after a match
"""
