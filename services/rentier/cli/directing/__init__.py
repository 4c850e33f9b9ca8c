"""The work of the commands with which a tournament is directed, and read."""
