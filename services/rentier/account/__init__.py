"""Keeps players, revoked tokens and webhook subscriptions. It writes `accounts`. Private."""
