"""A command is one thing that a page may ask for."""
