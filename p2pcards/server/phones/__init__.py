"""This package is the phone server: the one port at which a laptop serves phones. It is private.

It is shut unless a table with phones needs it. It serves fixed files and one WebSocket, and none
of the laptop's own page.

    inviter.py       when it opens and closes, and to which tables phones are invited
    server.py        on which addresses it listens, and what each link is for
    http.py          one connection: a file, or the upgrade to a link
    app_port.py      the UDP port of the same number, for the app's data channels
    app_extra.py     whether aiortc is installed for that, and adding it under run.py
    files.py         the fixed files, among them the engine's Python from `bundle.py`
    runtime.py       others' code among them, which `libraries/` pins and the build hook fetches
    home_secrets.py  what seals a phone's storage, and salts the files' paths
    preview.py       the table preview, for a phone's first screen
    lent.py          seats whose keys the laptop keeps, and their network
    lent_homes.py    those seats' folders, and which may be deleted
    awake.py         keeps the laptop from sleeping while phones are seated
    usage.py         counts seated phones, and a lent seat's screens
    standings.py     a node's standings, as a page for phones
    faults.py        keeps one phone's trouble from the laptop's match
    advice.py        what to tell a host whose phones don't arrive

``p2pcards.browser`` is what then runs on the phone.
"""
