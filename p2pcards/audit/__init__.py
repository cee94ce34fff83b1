"""This private package makes verdicts, replays and statistics from transcripts alone."""
