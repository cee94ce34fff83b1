"""This package runs one match on one peer. It knows nothing of the lobby, which can't end it.

match.py, own_seats.py       what screens read, the user's commands, and the seats we sign for
loading.py, log.py           reading the log back from the store, and adding to it
mesh.py, outbox.py           relaying between seats, with redial.py for the links
choices.py, turn_clock.py    moves chosen ahead, and the time for a move
absences.py                  going on without a seat, or calling the match off
ending.py, wait_reasons.py   how long to wait for the others, and how screens say why
openings.py                  whose deck keys are opened afterwards, and when
"""
