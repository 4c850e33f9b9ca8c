"""Tells people what happened: a feed for each game, and notices for each player. It writes `deliveries`. Private."""
