"""A running peer: it joins matches, the network, the store and players. Private."""
