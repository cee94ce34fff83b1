"""This package holds the built-in bots for Daupun."""
