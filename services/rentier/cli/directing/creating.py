"""`rentier tournament create`."""

from pathlib import Path

from rentier.cli.directing.desk import Desk
from rentier.cli.directing.entering import enter_all, entered_in_words, sheet_at, signup_of
from rentier.cli.directing.plan import Plan
from rentier.cli.directing.plan_file import sheet_beside
from rentier.v1.tournament_service_pb2 import GetAgendaRequest, GetTournamentRequest


async def create(desk: Desk, path: Path, plan: Plan, bots: list[str]) -> None:
    # First, so that a bad sheet leaves no tournament behind.
    entrants = await sheet_at(desk, sheet_beside(path, plan.sheet), plan.sheet_encoding, bots) if plan.sheet else ()
    request = plan.request()
    request.why = desk.why
    made = await desk.ask(request)
    id_ = made.tournament_id
    now = await desk.ask(GetTournamentRequest(tournament_id=id_))
    entered = 0 if now.finished else await enter_all(desk, id_, [signup_of(each) for each in entrants])
    lines = [f"Tournament {id_}{f': {now.name}' if now.name else ''}."]
    if now.finished:
        lines.append("It is over already; a new name in the file makes another.")
    else:
        lines += [entered_in_words(entered, len(entrants))] if entrants else []
        lines.append(f"Its code, for players who register themselves, is {made.code}.")
        lines.append((await desk.ask(GetAgendaRequest(tournament_id=id_))).waiting_for)
    desk.tell({"id": id_, "code": made.code, "name": now.name, "entered": entered, "finished": now.finished}, *lines)
