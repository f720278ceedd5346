"""The database. Its tables, its transactions, and each engine's own SQL."""
