"""Verdicts, replays and statistics, from transcripts alone. Private."""
