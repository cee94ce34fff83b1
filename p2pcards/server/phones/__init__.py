"""This package is the phone server: the one port at which a laptop serves phones. It is private.

It stays shut until somebody invites phones. It then serves fixed files and one WebSocket, and
none of the laptop's own page.

    inviter.py    when it opens, and to which tables phones are invited
    server.py     on which addresses it listens, and what each link is for
    http.py       one connection: a file, or the upgrade to a link
    files.py      the fixed files, among them the engine's Python from `bundle.py`
    runtime.py    others' code among them, which `libraries/` pins and the build hook fetches
    preview.py    the table preview, for a phone's first screen
    lent.py       seats whose keys the laptop keeps, and their network
    standings.py  a node's standings, as a page for phones
    faults.py     keeps one phone's trouble from the laptop's match
    advice.py     what to tell a host whose phones don't arrive

``p2pcards.browser`` is what then runs on the phone.
"""
