"""The commands that run the rules with no server: `simulate`, `compare`, `bot new` and `scenario`. Private."""
