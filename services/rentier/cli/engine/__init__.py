"""The commands that run the rules with no log: `rentier simulate` and `rentier scenario`. Private."""
