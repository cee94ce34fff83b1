"""Discovery and links. It moves frames, and knows no game. Private."""
