"""The types that the ledger's modules share."""

from typing import NamedTuple

from rentier.v1 import events_pb2

BANK = -1


class Posting(NamedTuple):
    """One payment, with the balances that it left."""

    seq: int
    paid: events_pb2.Paid
    payer_balance: int
    payee_balance: int


class Discrepancy(Exception):
    pass
