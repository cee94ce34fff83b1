"""One module for each group of commands. Each imports late, so that --help stays quick."""
