"""The home folder's database, and transcript files. Private."""
