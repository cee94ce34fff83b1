"""This package has the commands: each is one thing that a page may ask for."""
