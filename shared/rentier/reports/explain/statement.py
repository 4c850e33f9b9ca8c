"""A game's books, set out for a person."""

from collections import Counter, defaultdict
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


class Statement:
    """Give `take` every record in order, the first included. Its lines are kept encoded, which takes less memory."""

    def __init__(self, first: GameRecord) -> None:
        self._first, opening = first, first.opening
        self._narrator = Narrator([seat.name for seat in opening.seats], read_edition(opening.edition))
        self._postings: list[Posting] = []
        self._ledger = Ledger(opening, self._postings)
        self._at_the_start = dict(self._ledger.cash)
        self._paid, self._received = Counter[int](), Counter[int]()
        self._lines: list[bytes] = []
        self._lines_by_account: defaultdict[int, list[bytes]] = defaultdict(list)

    def take(self, record: GameRecord) -> None:
        self._ledger.post(record)
        for posting in self._postings:
            paid, line = posting.paid, _line(posting, self._narrator).SerializeToString()
            self._paid[paid.payer] += paid.amount
            self._received[paid.payee] += paid.amount
            for lines in (self._lines, self._lines_by_account[paid.payer], self._lines_by_account[paid.payee]):
                lines.append(line)
        self._postings.clear()

    def lines(self, player: str) -> Sequence[bytes]:
        """Each is an encoded `StatementLine`. They are everybody's if no player is named, as the accounts are."""
        return self._lines_by_account[seat_called(player, self._first)] if player else self._lines

    def accounts(self, player: str) -> list[AccountSummary]:
        accounts = [seat_called(player, self._first)] if player else self._ledger.cash
        return [self._summary(account) for account in accounts]

    def _summary(self, account: int) -> AccountSummary:
        summary = _holdings(self._ledger, self._first.opening, account)
        summary.name, summary.opening = self._narrator.who(account), self._at_the_start[account]
        summary.paid, summary.received = self._paid[account], self._received[account]
        return summary


def draw_up(records: Sequence[GameRecord], player: str) -> GetStatementResponse:
    statement = Statement(records[0])
    for record in records:
        statement.take(record)
    lines = map(StatementLine.FromString, statement.lines(player))
    return GetStatementResponse(accounts=statement.accounts(player), lines=lines)


def _holdings(ledger: Ledger, opening: GameOpening, account: int) -> AccountSummary:
    deeds = [square for square, holder in ledger.holder.items() if holder == account]
    houses, hotels = (sum(built[square] for square in deeds) for built in (ledger.houses, ledger.hotels))
    if account == BANK:
        houses = opening.edition.houses - sum(ledger.houses.values())
        hotels = opening.edition.hotels - sum(ledger.hotels.values())
    return AccountSummary(
        account=account,
        closing=ledger.cash[account],
        deeds=deeds,
        houses=houses,
        hotels=hotels,
        pieces=ledger.pieces_of(account),
    )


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
