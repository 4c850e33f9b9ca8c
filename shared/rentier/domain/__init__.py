"""Tournaments, the ledger and editions, with no log, database or network. Private."""
