"""A job seeker's board. Its link is its only key, so every address here carries the token."""
