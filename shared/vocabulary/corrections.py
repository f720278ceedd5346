"""Requests for a correction."""
