"""A game's books, set out for a person."""

from collections import Counter
from collections.abc import Sequence

from rentier.books import BANK, Ledger, Posting
from rentier.errors import NotFoundError
from rentier.records.codec import read_edition
from rentier.records.mapping import enum_words
from rentier.runtime.paging import page_of_list
from rentier.story import Narrator, fold
from rentier.v1 import events_pb2
from rentier.v1.bank_service_pb2 import AccountSummary, GetStatementRequest, GetStatementResponse, StatementLine
from rentier.v1.game_pb2 import GameOpening, GameRecord

_REASONS = enum_words(events_pb2.Reason.DESCRIPTOR)


def draw_up(records: Sequence[GameRecord], request: GetStatementRequest) -> GetStatementResponse:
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

    if request.player:
        seat = _seat_of(request.player, opening, request.game_id)
        accounts = [accounts[seat]]
        journal = [posting for posting in journal if seat in (posting.paid.payer, posting.paid.payee)]
    postings, token = page_of_list(journal, request)
    lines = [_line(posting, narrator) for posting in postings]
    return GetStatementResponse(accounts=accounts, lines=lines, next_page_token=token)


def _seat_of(player: str, opening: GameOpening, game_id: str) -> int:
    names = [seat.name for seat in opening.seats]
    for seat, name in enumerate(names):
        if fold(name) == fold(player):
            return seat
    raise NotFoundError(f"Nobody in game {game_id} is called {player!r}; its players are {', '.join(names)}.")


def _holdings(ledger: Ledger, opening: GameOpening, account: int) -> AccountSummary:
    deeds = [square for square, holder in ledger.holder.items() if holder == account]
    houses, hotels = (sum(built[square] for square in deeds) for built in (ledger.houses, ledger.hotels))
    if account == BANK:
        houses = opening.edition.houses - sum(ledger.houses.values())
        hotels = opening.edition.hotels - sum(ledger.hotels.values())
    return AccountSummary(closing=ledger.cash[account], deeds=deeds, houses=houses, hotels=hotels)


def _line(posting: Posting, narrator: Narrator) -> StatementLine:
    paid, reason = posting.paid, _REASONS[posting.paid.reason]
    return StatementLine(
        seq=posting.seq,
        payer=narrator.who(paid.payer),
        payee=narrator.who(paid.payee),
        amount=paid.amount,
        reason=reason,
        detail=narrator.why(reason, paid.square if paid.HasField("square") else None),
        payer_balance=posting.payer_balance,
        payee_balance=posting.payee_balance,
    )
