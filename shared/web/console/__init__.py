"""The website at /console. Its frame is here: who is asking, what they may do, and how."""
