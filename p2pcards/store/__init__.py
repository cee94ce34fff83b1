"""This private package keeps the home folder's database, and reads and writes transcript files."""
