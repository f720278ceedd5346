"""What people were meant to work."""
