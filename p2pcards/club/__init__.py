"""This private package makes a club's standings from a heap of transcripts.

played.py    what one match counts as, from all its copies together
ledger.py    gathers the copies, and remembers what it has audited
league.py    adds the matches up by person, in order of time, and rates
season.py    reads a folder or a home: its matches, its links between keys, and its nights
meetings.py  how one member has finished against each other
"""
