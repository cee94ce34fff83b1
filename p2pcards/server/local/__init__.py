"""This package serves the laptop's own page, which is only a screen: keys and rules stay here."""
