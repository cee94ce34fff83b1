"""This private package stores what a table leaves in a home, and reads it back.

Every driver uses it, a phone's too.
"""
