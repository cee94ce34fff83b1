"""This package runs a whole peer in a phone's browser, under Pyodide in a Worker. It is private.

The table, the referee, the proofs, the games and the view models are the ones that a laptop runs.
This package only stands in for trio, sockets and a disk:

    engine.py     what the worker's script calls, and the `Shell` that it offers in return
    device.py     the page's `Device`: where the player sits, and going back there
    driver.py     carries out what one `Table` asks for
    addresses.py  which address and port to dial for a laptop
    joining.py    the app's way from a scanned code to a seat
    laptops.py    where the app may dial each laptop, and how often
    journal.py    the ordinary home, in memory, with each change kept in IndexedDB

The app, a static site, adds these:

    app.py        its engine and device, which also host a table of bots
    bots.py       plays those bots
    backup.py     exports and imports the history
    bytecode.py   compiles modules once, for a quicker start

The phone server, on the laptop, uses these two as well:

    screen.py     the messages between a phone's page and its peer
    offer.py      how a table is named to a phone

The scripts are in ``frontend/phone``, and ``p2pcards.server.phones`` serves it all.
"""
