"""The notification service: each game's feed, each player's notices, and webhooks. It writes `deliveries`. Private.

To add a notice: append its kind to `KINDS` in `notices.py`, and word it there. Yield it from the module that reads its
cause: `from_games.py`, `from_auctions.py`, `from_tournaments.py`, or `from_acts.py` for a director's act. Then raise
`version` in `projection.py`, and list the kind in docs/notifications.md. Inboxes, streams and webhooks all carry it.
"""
