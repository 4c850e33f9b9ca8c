"""The double-entry ledger of one game, kept from its records alone. It shares no code with the rules. Private."""

from rentier.domain.ledger.ledger import Ledger, Posting
from rentier.domain.ledger.tariff import BANK

__all__ = ["BANK", "Ledger", "Posting"]
