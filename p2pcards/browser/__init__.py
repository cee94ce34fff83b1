"""A whole peer in a phone's browser. It runs under Pyodide, in a Worker. Private.

The table, the referee, the proofs, the games and the pictures are the ones that a laptop runs.
This package only stands in for trio, sockets and a disk:

    engine.py     what the worker's script calls, and the `Shell` that it offers in return
    handset.py    the page's `Device`: where the player sits, and going back there
    driver.py     carries out what one `Table` asks for
    journal.py    the ordinary home, in memory, with each change kept in IndexedDB

A lent seat, on the laptop, uses these two as well:

    screen.py     the messages between a phone's page and its peer
    offer.py      how a table is named to a phone

The scripts are in ``frontend/phone``, and ``p2pcards.server.phones`` serves it all.
"""
