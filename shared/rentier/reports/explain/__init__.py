"""What happened in a game and why, in plain words. Private."""
