"""This package gives a page past matches: history, audits and reviews. It is private."""
