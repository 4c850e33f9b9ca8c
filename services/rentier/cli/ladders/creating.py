"""`rentier ladder create` and `enter`."""

from collections.abc import Sequence
from pathlib import Path

from rentier.cli.directing.entering import entered_in_words
from rentier.cli.directing.file_reading import sheet_beside
from rentier.cli.directing.session import Session
from rentier.cli.directing.times import in_words
from rentier.cli.ladders.overview import is_over, summary_of, warn_if_no_server
from rentier.cli.ladders.settings_file import LadderFile
from rentier.errors import InputError
from rentier.platform.clock import system_clock
from rentier.platform.console import warn
from rentier.reports.ladder.roster import read_roster
from rentier.v1 import ladder_pb2 as api


def request_for(
    settings: LadderFile, file: Path | None, name: str, sheet: Path | None, encoding: str | None, columns: Sequence[str]
) -> api.CreateLadderRequest:
    """All but `settings` come from the command line, and replace what the file says."""
    if not (name := name.strip() or settings.name):
        raise InputError('A ladder needs a name: give --name, or a file with a line such as name = "Spring term".')
    if 0 < settings.deadline <= system_clock():
        raise InputError(f"{file}: the deadline, {in_words(settings.deadline)}, is past.")
    request = settings.model_copy(update={"name": name}).request()
    if sheet := sheet or (sheet_beside(file, settings.roster) if file and settings.roster else None):
        request.roster.extend(rows_of(sheet, encoding or settings.roster_encoding, settings.columns.choices(columns)))
    elif columns or encoding:
        raise InputError("--column and --encoding are for a roster, and none is named.")
    return request


def rows_of(sheet: Path, encoding: str | None, columns: Sequence[str]) -> Sequence[api.RosterRow]:
    roster = read_roster(sheet, encoding, columns)
    for note in roster.notes:
        warn(note)
    return roster.rows


async def create(session: Session, request: api.CreateLadderRequest) -> None:
    earlier = {each.ladder_id: each for each in (await session.ask(api.ListLaddersRequest())).ladders}
    made = await session.ask(request)
    id_ = made.ladder_id
    ladder = await summary_of(session.ask, id_)
    lines, entered = [f"Ladder {id_}: {ladder.name}."], ladder.entrants
    if id_ in earlier:
        lines.append(f"It {'is over' if is_over(ladder) else 'was made'} already; another name makes a new one.")
        more = api.AddToRosterRequest(ladder_id=id_, roster=request.roster)
        entered = (await session.ask(more)).entered if request.roster and not is_over(ladder) else 0
    elif namesakes := [key for key, each in earlier.items() if each.name == ladder.name]:
        fate = "is over" if is_over(earlier[namesakes[0]]) else "goes on too"
        warn(f"This is a new ladder. {namesakes[0]} has the same name but other settings, and {fate}.")
    if not is_over(ladder):
        lines += [entered_in_words(entered, len(request.roster))] if request.roster else []
        lines.append(
            f"Its code, with which entrants submit, is {made.code}."
            if ladder.settings.open_to_code
            else f"Entrants submit with their personal links: rentier ladder links {id_} -o links.xlsx"
        )
        warn_if_no_server(session)
    session.tell({"id": id_, "code": made.code, "name": ladder.name, "entered": entered}, *lines)


async def enter(session: Session, ladder: str, rows: Sequence[api.RosterRow]) -> None:
    entered = (await session.ask(api.AddToRosterRequest(ladder_id=ladder, roster=rows))).entered
    session.tell(
        {"id": ladder, "entered": entered, "already": len(rows) - entered}, entered_in_words(entered, len(rows))
    )
