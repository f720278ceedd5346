"""How a change came."""
