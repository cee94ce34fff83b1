"""This private package says which keys are one person's. See ``protocol/members.md``.

A key belongs to one device and is never copied, so a person is a chain of keys joined by signed
links. These are no network links.

links.py      the signed records
people.py     joins keys into people, for every score, history and ranking
trust.py      whose vouching counts among a heap of matches
signer.py     makes and undoes links with a home's own key
regulars.py   who sat in a home's past matches, and under which names
codes.py      keys as people type them, and the two texts that move a person
"""
