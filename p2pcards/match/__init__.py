"""A match as a signed log: messages, the referee that judges them, the seat that makes them.

Nothing here touches a socket, a clock or a disk. Private.
"""
