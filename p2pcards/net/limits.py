"""Bounds on what other peers can make us do. ``protocol/network.md`` lists them."""

FRAME_BYTES = 512 * 1024
GREETING_BYTES = 2048
"""A frame's limit on a link that has not yet been let into a match."""

HANDSHAKE_SECONDS = 5.0
HEARTBEAT_SECONDS = 2.0
MISSED_HEARTBEATS = 4
SEND_SECONDS = 15.0

FRAMES_PER_SECOND = 2000
FRAME_BURST = 10_000

STRANGERS = 128
"""Incoming connections that hold no seat."""
SPECTATORS = 16
ADDRESSES = 12
"""For one peer."""
SIGHTINGS = 128

UNSENT_FRAMES = 10_000
"""Waiting for one link that reads too slowly."""

RECORD_BYTES = 16 * 1024
"""Of a phone's link, in one WebSocket message."""
HEADER_BYTES = 16 * 1024
"""Of a phone's request. It carries every cookie that other programs have set for this address."""
LENT_SEATS = 16
"""Running at once."""
LENT_HOMES = 64
