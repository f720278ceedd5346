"""What employees ask to have corrected."""
