"""`rentier statement`: prints a game's ledger."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import islice

from rentier.audit.game import first_record
from rentier.bank.account import GameAccount
from rentier.cli.auditing.result import counted_for
from rentier.cli.auditing.targets import is_file, load_entries, log_reader_of
from rentier.cli.directing.access import DirectorAccess
from rentier.platform.console import say, say_json, say_table
from rentier.records.chain import is_seal, naming_damage
from rentier.records.codec import read_edition
from rentier.records.json_lines import plain
from rentier.records.replay import read_records
from rentier.reports.explain.statement import draw_up
from rentier.reports.story.money import cell_of
from rentier.rules import Edition
from rentier.text.words import counted
from rentier.v1.bank_service_pb2 import AccountSummary, GetStatementRequest, GetStatementResponse, StatementLine
from rentier.v1.game_pb2 import GameRecord


def run(target: str, player: str, access: DirectorAccess) -> None:
    request, from_a_file = GetStatementRequest(game_id=target, player=player), is_file(target, access)
    statement, records = _of_a_file(request, access) if from_a_file else _of_the_bank(request, access)
    edition, counted = read_edition(records[0].opening.edition), counted_for(target, records, access)
    totals = [_by_reason(statement.lines, account.account) for account in statement.accounts]
    if access.as_json:
        verdict = {"game": request.game_id, "certified": statement.certified, "refusal": statement.refusal or None}
        accounts = [plain(each) | {"totals": its} for each, its in zip(statement.accounts, totals, strict=True)]
        say_json(verdict | {"accounts": accounts, "lines": list(map(plain, statement.lines))} | counted.for_json())
        return
    if player:
        _say_one_account(statement, totals[0], edition)
    else:
        _say_every_account(statement, edition)
    say()
    if statement.refusal:
        say(f"The bank refuses to certify this game: {statement.refusal}")
    elif from_a_file:
        say("The books balance." if statement.certified else "The books balance so far; the game has not ended.")
    else:
        say("The bank has certified this game." if statement.certified else "The bank has not certified this game yet.")
    counted.say()


def _of_the_bank(request: GetStatementRequest, access: DirectorAccess) -> tuple[GetStatementResponse, list[GameRecord]]:
    """Of the records it gives only the first."""
    with log_reader_of(access) as log_reader:
        pages: list[GetStatementResponse] = list(log_reader.pages(request))
        first = first_record([*islice(log_reader.game(request.game_id), 1)])
    lines = [line for page in pages for line in page.lines]
    last = pages[-1]
    statement = GetStatementResponse(
        accounts=last.accounts, lines=lines, certified=last.certified, refusal=last.refusal
    )
    return statement, [first]


def _of_a_file(request: GetStatementRequest, access: DirectorAccess) -> tuple[GetStatementResponse, list[GameRecord]]:
    """The bank's own code, run here."""
    with naming_damage(request.game_id):
        entries = load_entries(request.game_id, access)
        records, ended = read_records(entries)[0], is_seal(entries[-1])
        request.game_id = records[0].game_id
        statement, account = draw_up(records, request.player), GameAccount(records[0])
    for record, entry in zip(records, entries, strict=False):
        account.enter(record, entry)
    statement.refusal = (
        account.certify(GameRecord.FromString(entries[-1]), entries[-1]).refusal if ended else account.flaw
    )
    statement.certified = ended and not statement.refusal
    return statement, records


def _by_reason(lines: Sequence[StatementLine], account: int) -> list[dict[str, str | int]]:
    received: Counter[str] = Counter()
    paid: Counter[str] = Counter()
    for line in lines:
        received[line.reason] += line.amount * (line.payee_account == account)
        paid[line.reason] += line.amount * (line.payer_account == account)
    return [{"reason": reason, "received": received[reason], "paid": paid[reason]} for reason in received + paid]


def _say_one_account(statement: GetStatementResponse, totals: Sequence[dict[str, str | int]], edition: Edition) -> None:
    [account], sum_ = statement.accounts, partial(cell_of, edition)
    rows: list[list[str | int]] = [[0, "the bank", "at the start", sum_(account.opening), sum_(account.opening)]]
    for line in statement.lines:
        if line.payer_account == account.account:
            rows.append([line.seq, line.payee, line.detail, sum_(-line.amount), sum_(line.payer_balance)])
        else:
            rows.append([line.seq, line.payer, line.detail, sum_(line.amount), sum_(line.payee_balance)])
    say_table(["Record", "With", "What", "Amount", "Balance"], rows)
    say()
    rows = [[str(x["reason"]).replace("_", " "), sum_(int(x["received"])), sum_(int(x["paid"]))] for x in totals]
    say_table(["For", "Received", "Paid"], rows)
    say()
    opening, received, paid, closing = _sums_of(account, edition)
    say(f"{account.name} began with {opening}, received {received} and paid {paid}, which leaves {closing}.")


def _say_every_account(statement: GetStatementResponse, edition: Edition) -> None:
    lines: list[list[str | int]] = [
        [x.seq, x.payer, x.payee, cell_of(edition, x.amount), x.detail] for x in statement.lines
    ]
    say_table(["Record", "From", "To", "Amount", "What"], lines)
    say()
    say_table(
        ["Account", "Opening", "Received", "Paid", "Closing", "Deeds", *_piece_names(edition)],
        [[a.name, *_sums_of(a, edition), len(a.deeds), *_pieces_of(a, edition)] for a in statement.accounts],
    )


def _sums_of(account: AccountSummary, edition: Edition) -> list[int]:
    return [cell_of(edition, units) for units in (account.opening, account.received, account.paid, account.closing)]


def _piece_names(edition: Edition) -> list[str]:
    return ["Pieces"] if edition.pieces else [edition.piece_name(piece, 2).capitalize() for piece in ("house", "hotel")]


def _pieces_of(account: AccountSummary, edition: Edition) -> list[str | int]:
    if not edition.pieces:
        return [account.houses, account.hotels]
    return [
        ", ".join(counted(count, piece.name) for piece in edition.pieces if (count := account.pieces.get(piece.id)))
    ]
