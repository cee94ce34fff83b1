"""This package gives a page past matches: history, transcripts and audits. It is private."""
