"""A day and its decision, the queue, and the team."""
