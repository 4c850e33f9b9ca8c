"""Keeps players, the record of tokens, revocations and webhook subscriptions. It writes `accounts`. Private."""
