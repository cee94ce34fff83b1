"""This package has the sentences that more than one screen says. It is private."""
