"""A file on its way in: how a page carries it, and how HR says how to read it."""
