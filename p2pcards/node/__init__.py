"""The headless service, with its settings and its status. Private."""
