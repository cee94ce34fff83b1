"""The card table in a browser. The page is only a screen: keys and rules stay here."""
