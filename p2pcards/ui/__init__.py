"""The command line, the terminal table and the browser table. Private."""
