"""This private package is the coach: hints, reviews, practice, lessons and puzzles.

It knows no game. A game supplies values, reasons, lessons and puzzles through its `Extras`.
"""
