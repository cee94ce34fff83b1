"""Past matches for a page, on a laptop or a phone: history, transcripts and audits. Private."""
