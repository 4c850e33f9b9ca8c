"""A tournament of 10,000 house bots, on either log, or thousands of games at once."""
