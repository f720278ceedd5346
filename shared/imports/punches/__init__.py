"""Punch logs. Nobody can edit one, so its good lines load without the rest."""
