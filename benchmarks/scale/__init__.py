"""A tournament of 10,000 house bots. It takes a quarter of an hour on either log."""
