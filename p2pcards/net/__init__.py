"""This private package discovers peers and links them. It moves frames, and knows no game."""
