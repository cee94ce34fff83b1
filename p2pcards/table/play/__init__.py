"""One match on one peer. It knows nothing of the lobby, so nothing there can end it.

match.py                    our seats, what screens read, and the user's orders
loading.py, log.py          reading the log back from the store, and adding to it
mesh.py, outbox.py          relaying between seats, with redial.py for the links
choices.py, turn_clock.py   moves chosen ahead, and the time for a move
absences.py                 going on without a seat, or calling the match off
ending.py, holdups.py       how long to wait for the others, and how screens say why
"""
