"""A game's events in plain words. Private."""
