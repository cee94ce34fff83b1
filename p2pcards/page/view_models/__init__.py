"""This package builds view models. Each is all that one part of the page shows."""
