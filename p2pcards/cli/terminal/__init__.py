"""This package is the terminal's screen: it prints tables, audits and history, and reads moves."""
