"""Double-entry books of one game, kept from its records alone. They share no code with the rules. Private."""

from rentier.books.ledger import BANK, Ledger, Posting

__all__ = ["BANK", "Ledger", "Posting"]
