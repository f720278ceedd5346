"""Who works here, and on what terms."""
