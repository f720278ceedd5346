"""The routes behind a function key."""
