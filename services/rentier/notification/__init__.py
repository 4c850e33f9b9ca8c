"""Tells people what happened: a feed for each game and an inbox for each player. It writes no log. Private."""
