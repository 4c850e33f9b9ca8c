"""`rentier statement`."""

from collections import Counter
from collections.abc import Sequence

from rentier.audit.replay import read_records
from rentier.bank.account import GameAccount
from rentier.cli.directing.access import Access
from rentier.cli.inquiry.targets import is_file, load_entries, shelf_of
from rentier.cli.terminal import say, say_json, say_table
from rentier.explain.statement import draw_up
from rentier.records.chain import naming_damage
from rentier.records.json_lines import plain
from rentier.v1.bank_service_pb2 import GetStatementRequest, GetStatementResponse, StatementLine
from rentier.v1.game_pb2 import GameRecord


def run(target: str, player: str, access: Access, as_json: bool) -> None:
    request, from_a_file = GetStatementRequest(game_id=target, player=player), is_file(target, access)
    books = _of_a_file(request, access) if from_a_file else _of_the_bank(request, access)
    totals = [_by_reason(books.lines, account.account) for account in books.accounts]
    if as_json:
        verdict = {"game": request.game_id, "certified": books.certified, "refusal": books.refusal or None}
        accounts = [plain(each) | {"totals": its} for each, its in zip(books.accounts, totals, strict=True)]
        say_json(verdict | {"accounts": accounts, "lines": list(map(plain, books.lines))})
        return
    if player:
        _say_one_account(books, totals[0])
    else:
        _say_every_account(books)
    say()
    if books.refusal:
        say(f"The bank refuses to certify this game: {books.refusal}")
    elif from_a_file:
        say("The books balance." if books.certified else "The books balance so far; the game has not ended.")
    else:
        say("The bank has certified this game." if books.certified else "The bank has not certified this game yet.")


def _of_the_bank(request: GetStatementRequest, access: Access) -> GetStatementResponse:
    with shelf_of(access) as shelf:
        pages: list[GetStatementResponse] = list(shelf.pages(request))
    lines = [line for page in pages for line in page.lines]
    last = pages[-1]
    return GetStatementResponse(accounts=last.accounts, lines=lines, certified=last.certified, refusal=last.refusal)


def _of_a_file(request: GetStatementRequest, access: Access) -> GetStatementResponse:
    """The bank's own code, run here."""
    with naming_damage(request.game_id):
        entries = load_entries(request.game_id, access)
        records, sealed = read_records(entries)
        request.game_id = records[0].game_id
        books, account = draw_up(records, request.player), GameAccount(records[0])
    for record, entry in zip(records, entries, strict=False):
        account.enter(record, entry)
    books.refusal = account.certify(GameRecord.FromString(entries[-1]), entries[-1]).refusal if sealed else account.flaw
    books.certified = sealed and not books.refusal
    return books


def _by_reason(lines: Sequence[StatementLine], account: int) -> list[dict[str, str | int]]:
    received: Counter[str] = Counter()
    paid: Counter[str] = Counter()
    for line in lines:
        received[line.reason] += line.amount * (line.payee_account == account)
        paid[line.reason] += line.amount * (line.payer_account == account)
    return [{"reason": reason, "received": received[reason], "paid": paid[reason]} for reason in received + paid]


def _say_one_account(books: GetStatementResponse, totals: Sequence[dict[str, str | int]]) -> None:
    [account] = books.accounts
    rows: list[list[str | int]] = [[0, "the bank", "at the start", account.opening, account.opening]]
    for line in books.lines:
        if line.payer_account == account.account:
            rows.append([line.seq, line.payee, line.detail, -line.amount, line.payer_balance])
        else:
            rows.append([line.seq, line.payer, line.detail, line.amount, line.payee_balance])
    say_table(["Record", "With", "What", "Amount", "Balance"], rows)
    say()
    by_reason = [[str(each["reason"]).replace("_", " "), each["received"], each["paid"]] for each in totals]
    say_table(["For", "Received", "Paid"], by_reason)
    say()
    began, ended = f"began with {account.opening}", f"which leaves {account.closing}"
    say(f"{account.name} {began}, received {account.received} and paid {account.paid}, {ended}.")


def _say_every_account(books: GetStatementResponse) -> None:
    lines: list[list[str | int]] = [[x.seq, x.payer, x.payee, x.amount, x.detail] for x in books.lines]
    say_table(["Record", "From", "To", "Amount", "What"], lines)
    say()
    say_table(
        ["Account", "Opening", "Received", "Paid", "Closing", "Deeds", "Houses", "Hotels"],
        [[a.name, a.opening, a.received, a.paid, a.closing, len(a.deeds), a.houses, a.hotels] for a in books.accounts],
    )
