"""How the built-in bots play Daupun."""
