"""The pages: opening large standings, and a crowd at one game."""
