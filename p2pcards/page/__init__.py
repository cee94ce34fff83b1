"""This package has a page's view models and commands. It does no I/O, so any `Device` runs it."""
