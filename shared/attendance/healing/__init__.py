"""Keeps the attendance table equal to what the inputs give, however late they come."""
