"""What a page is shown, and what it may ask for. No I/O, so that any `Device` can run it."""
