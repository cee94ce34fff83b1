"""This package is the ``p2pcards`` command, and the table in a terminal. It is private."""
