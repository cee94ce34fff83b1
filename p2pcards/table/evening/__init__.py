"""A table that outlives its matches. ``protocol/evening.md`` has its frames and rules.

One peer, the *keeper*, holds the truth about the table in one record, `Evening`: who is here, who
is ready, the score, and the latest deal's charter. It sends that to everybody at each change, and
everybody stores it. So any laptop can take over from where the keeper stopped, and a peer that
was away needs nothing but the latest record.

    stay.py       our own evening: getting ready, which deal is ours, changing roles,
                  with deal_watch.py (when a deal is over for us) and memory.py (what is stored)
    keeper.py     the keeper's role, with company.py and reception.py (people and their links),
                  line_up.py (who sits), dealing.py (the next charter), score.py,
                  and rivals.py (two keepers at once)
    visitor.py    everybody else's role, with heirs.py (who takes over, and when)
    talk.py       the chat
"""
