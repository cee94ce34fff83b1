"""This private package is the headless service, with its settings and its status."""
