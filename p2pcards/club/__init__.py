"""This private package makes a club's standings from transcripts, and runs its nights.

played.py    what one match counts as, from all its copies together
ledger.py    gathers the copies, and remembers what it has audited
league.py    adds the matches up by person, in order of time, and rates
season.py    reads a folder or a home: its matches, its links between keys, and its nights
meetings.py  how one member has finished against each other

A night, with no I/O:

record.py      its signed events, and night.py what they mean
ranking.py     points, tie-breaks and the champion, from the record and audited matches
pairing.py     sharing sides out over tables, and tables.py which tables a game allows
director.py    every decision, with door.py for who is in, and placements.py for what each is told

And running one:

service.py     joins the director to a peer, and stores each decision before it is told
relays.py      follows each match, and audits it
stored.py      the nights in a home and in a folder
"""
