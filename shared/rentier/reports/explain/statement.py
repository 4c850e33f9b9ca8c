"""A game's books, set out for a person."""

from collections import Counter
from collections.abc import Sequence

from rentier.domain.ledger import BANK, Ledger, Posting
from rentier.records.codec import read_edition
from rentier.records.mapping import enum_words
from rentier.reports.explain.feed import seat_called
from rentier.rules.narrator import Narrator
from rentier.v1 import events_pb2
from rentier.v1.bank_service_pb2 import AccountSummary, GetStatementResponse, StatementLine
from rentier.v1.game_pb2 import GameOpening, GameRecord

_REASONS = enum_words(events_pb2.Reason.DESCRIPTOR)


def draw_up(records: Sequence[GameRecord], player: str) -> GetStatementResponse:
    opening = records[0].opening
    narrator = Narrator([seat.name for seat in opening.seats], read_edition(opening.edition))
    journal: list[Posting] = []
    ledger = Ledger(opening, journal)
    at_the_start = dict(ledger.cash)
    for record in records:
        ledger.post(record)

    paid: Counter[int] = Counter()
    received: Counter[int] = Counter()
    for posting in journal:
        paid[posting.paid.payer] += posting.paid.amount
        received[posting.paid.payee] += posting.paid.amount
    accounts = [_holdings(ledger, opening, account) for account in ledger.cash]
    for summary, account in zip(accounts, ledger.cash, strict=True):
        summary.name, summary.opening = narrator.who(account), at_the_start[account]
        summary.paid, summary.received = paid[account], received[account]

    if player:
        seat = seat_called(player, records[0])
        accounts = [accounts[seat]]
        journal = [posting for posting in journal if seat in (posting.paid.payer, posting.paid.payee)]
    return GetStatementResponse(accounts=accounts, lines=[_line(posting, narrator) for posting in journal])


def _holdings(ledger: Ledger, opening: GameOpening, account: int) -> AccountSummary:
    deeds = [square for square, holder in ledger.holder.items() if holder == account]
    houses, hotels = (sum(built[square] for square in deeds) for built in (ledger.houses, ledger.hotels))
    if account == BANK:
        houses = opening.edition.houses - sum(ledger.houses.values())
        hotels = opening.edition.hotels - sum(ledger.hotels.values())
    return AccountSummary(account=account, closing=ledger.cash[account], deeds=deeds, houses=houses, hotels=hotels)


def _line(posting: Posting, narrator: Narrator) -> StatementLine:
    paid, reason = posting.paid, _REASONS.get(posting.paid.reason, "")
    return StatementLine(
        seq=posting.seq,
        payer_account=paid.payer,
        payee_account=paid.payee,
        payer=narrator.who(paid.payer),
        payee=narrator.who(paid.payee),
        amount=paid.amount,
        reason=reason,
        detail=narrator.why(reason, paid.square if paid.HasField("square") else None),
        payer_balance=posting.payer_balance,
        payee_balance=posting.payee_balance,
    )
