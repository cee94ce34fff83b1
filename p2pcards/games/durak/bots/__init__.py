"""How the built-in bots play Durak."""
