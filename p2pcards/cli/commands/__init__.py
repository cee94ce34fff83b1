"""This package has a module for each group of commands. Each imports late, to keep --help quick."""
