"""This module bounds what other peers can make us do. ``protocol/network.md`` lists the bounds."""

FRAME_BYTES = 512 * 1024
GREETING_BYTES = 2048
"""A frame may be so long on a link that has not yet been let into a match."""

HANDSHAKE_SECONDS = 5.0
HEARTBEAT_SECONDS = 2.0
MISSED_HEARTBEATS = 4
SEND_SECONDS = 15.0

FRAMES_PER_SECOND = 2000
FRAME_BURST = 10_000

STRANGERS = 128
"""So many incoming connections may be open that hold no seat."""
SPECTATORS = 16
ADDRESSES = 12
"""One peer may have so many addresses."""
SIGHTINGS = 128

UNSENT_FRAMES = 10_000
"""So many frames may wait for one link that reads too slowly."""

RECORD_BYTES = 16 * 1024
"""One message of a WebSocket or a data channel carries so many bytes of a phone's link."""
MESSAGE_BYTES = RECORD_BYTES + 16
"""The longest such message is a whole record with its authentication tag."""
DATAGRAM_BYTES = 1500
WAITING_DATAGRAMS = 1024
"""So many may wait for one data channel: to be read, or for the rest of their messages."""
UNREAD_BYTES = 4 * FRAME_BYTES
"""So many bytes of whole messages may wait on one data channel."""
HEADER_BYTES = 16 * 1024
"""A phone's request may have so long a head, since it carries other programs' cookies too.

The browser sends every cookie that has been set for this address.
"""
LENT_SEATS = 16
"""So many lent seats may run at once."""
LENT_HOMES = 64
