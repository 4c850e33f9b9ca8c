"""`rentier tournament create`."""

from collections.abc import Sequence
from pathlib import Path

from rentier.cli.directing.entering import SheetFile, enter_all, entered_in_words, rows_in
from rentier.cli.directing.file_reading import sheet_beside
from rentier.cli.directing.file_settings import TournamentFile
from rentier.cli.directing.session import Session
from rentier.errors import InputError
from rentier.v1.lobby_pb2 import CheckTournamentRequest
from rentier.v1.tournament_service_pb2 import GetAgendaRequest, GetTournamentRequest


async def create(
    session: Session, path: Path, settings: TournamentFile, bots: list[str], columns: Sequence[str] = ()
) -> None:
    if columns and not settings.sheet:
        raise InputError(f"--column is for a sheet, and {path} names none.")
    request = settings.request()
    request.why = session.why
    # First, so that a sheet that is refused leaves no tournament behind.
    sheet = SheetFile(
        sheet_beside(path, settings.sheet), settings.sheet_encoding, bots, settings.columns.choices(columns)
    )
    batches = await sheet.read(session) if settings.sheet else []
    for batch in batches:
        await session.ask(CheckTournamentRequest(tournament=request, signups=batch.signups))
    made = await session.ask(request)
    id_ = made.tournament_id
    now = await session.ask(GetTournamentRequest(tournament_id=id_))
    entered = 0 if now.finished else await enter_all(session, id_, batches)
    lines = [f"Tournament {id_}{f': {now.name}' if now.name else ''}."]
    if now.finished:
        lines.append("It is over already; a new name in the file makes another.")
    else:
        lines += [entered_in_words(entered, rows_in(batches))] if batches else []
        lines.append(f"Its code, for players who register themselves, is {made.code}.")
        lines.append((await session.ask(GetAgendaRequest(tournament_id=id_))).waiting_for)
    session.tell({"id": id_, "code": made.code, "name": now.name, "entered": entered, "finished": now.finished}, *lines)
