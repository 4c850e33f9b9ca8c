"""`rentier statement`."""

from rentier.cli.backend import Where
from rentier.cli.terminal import say, say_json, say_table
from rentier.cli.wiring import Services
from rentier.records.json_lines import plain
from rentier.runtime.paging import every_page
from rentier.v1.bank_service_pb2 import GetStatementRequest, GetStatementResponse, StatementLine


def run(game_id: str, player: str, where: Where, as_json: bool) -> None:
    async def ask(services: Services) -> list[GetStatementResponse]:
        request = GetStatementRequest(game_id=game_id, player=player)
        return [page async for page in every_page(services.bank.get_statement, request)]

    pages = where.backend().ask(ask)
    books, lines = pages[-1], [line for page in pages for line in page.lines]
    if as_json:
        verdict = {"game": game_id, "certified": books.certified, "refusal": books.refusal or None}
        say_json(verdict | {"accounts": list(map(plain, books.accounts)), "lines": list(map(plain, lines))})
        return
    if player:
        headings = ["Record", "With", "What", "Amount", "Balance"]
        say_table(headings, [_from_one_side(line, books.accounts[0].name) for line in lines])
    else:
        say_table(
            ["Record", "From", "To", "Amount", "What"], [[x.seq, x.payer, x.payee, x.amount, x.detail] for x in lines]
        )
    say()
    say_table(
        ["Account", "Opening", "Received", "Paid", "Closing", "Deeds", "Houses", "Hotels"],
        [[a.name, a.opening, a.received, a.paid, a.closing, len(a.deeds), a.houses, a.hotels] for a in books.accounts],
    )
    say()
    if books.refusal:
        say(f"The bank refuses to certify this game: {books.refusal}")
    else:
        say("The bank has certified this game." if books.certified else "The bank has not certified this game yet.")


def _from_one_side(line: StatementLine, name: str) -> list[str | int]:
    if line.payer == name:
        return [line.seq, line.payee, line.detail, -line.amount, line.payer_balance]
    return [line.seq, line.payer, line.detail, line.amount, line.payee_balance]
