"""Fits the weights of Durak's expert. See ``docs/bots.md``."""
