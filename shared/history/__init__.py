"""Who changed what, and how to take it back."""
