"""This package is the laptop's end of the app's WebRTC data channels.

The app is an HTTPS page, so it can't open a WebSocket on a LAN. It can open a data channel, and
needs no signalling for that: the laptop only answers checks, and the code has all that the browser
must know. "The app's channel" in ``protocol/network.md`` has the details.

    port.py         serves the UDP port for trio, and starts the thread that aiortc needs
    channel.py      one channel, as trio sends and receives on it
    ice.py          answers checks, sorts datagrams by caller, and rations what strangers are sent
    association.py  DTLS and SCTP for one caller. Only it uses aiortc, and its private names.

The last two need the extra ``app``, and are imported only when a first datagram has come.
"""
