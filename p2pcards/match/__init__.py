"""This package keeps a match as a signed log: seats make messages, and a referee judges them.

Nothing here touches a socket, a clock or a disk. The package is private.
"""
