"""Runs rounds, seating and standings. It writes `tournaments`, and reads `audits`. Private."""
