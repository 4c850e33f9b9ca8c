"""The bank service keeps the ledger, gives statements and certifies results.

It writes `audits`, and reads `games`. Private.
"""
