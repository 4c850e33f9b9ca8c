"""`rentier tournament check`, and reading a sheet for `run`."""

import sys
from collections.abc import Collection, Sequence
from contextlib import redirect_stdout
from pathlib import Path

from rentier.bots.roster import Listing, load_roster
from rentier.errors import InputError
from rentier.platform.console import say, say_json, say_table, warn
from rentier.reports.sheets.reading import read_sheet
from rentier.reports.sheets.sheet import SheetEntrant
from rentier.server.location import Location
from rentier.text.words import counted
from rentier.v1.game_service_pb2 import HostedBot, ListBotsRequest


def bots_for(where: Location, registrations: Sequence[str]) -> tuple[dict[str, HostedBot], dict[str, Listing]]:
    """The bots that a sheet may name, and those that can be played in this process."""
    with redirect_stdout(sys.stderr):
        roster = load_roster(registrations)
    if not where.server:
        return {
            x.name: HostedBot(name=x.name, code_hash=x.code_hash, house=x.is_house) for x in roster.values()
        }, roster
    listed = where.backend().ask(lambda services: services.game.list_bots(ListBotsRequest()))
    hosted = {bot.name: bot for bot in listed.bots}
    for name, listing in roster.items():
        if not listing.is_house and (name not in hosted or hosted[name].code_hash != listing.code_hash):
            raise InputError(
                f"The cluster does not have this bot {name}, and no code is ever sent to it; "
                "give the same --bot to `rentier serve game`."
            )
    return hosted, roster


def read_entrants(
    path: Path, encoding: str | None, bots: Collection[str], columns: Sequence[str] = ()
) -> Sequence[SheetEntrant]:
    sheet = read_sheet(path, bots, encoding=encoding, columns=columns)
    for note in sheet.notes:
        warn(note)
    return sheet.entrants


def check(
    path: Path,
    encoding: str | None,
    registrations: Sequence[str],
    programs: Sequence[str],
    where: Location,
    as_json: bool,
    columns: Sequence[str] = (),
) -> None:
    names = [*bots_for(where, registrations)[0], *(program.partition("=")[0].strip() for program in programs)]
    entrants = read_entrants(path, encoding, names, columns)
    if len(entrants) < 2:
        warn("A tournament needs at least two entrants.")
    if as_json:
        say_json({"entrants": [entrant_json(each) for each in entrants]})
        return
    say_entrants(entrants)
    say()
    say(f"{counted(len(entrants), 'entrant')}.")


def entrant_json(entrant: SheetEntrant) -> dict[str, object]:
    """A club and a rating are there only where the sheet gives them."""
    extras = {"club": entrant.club or None, "rating": entrant.rating}
    return {"name": entrant.name, "bot": entrant.bot} | {key: x for key, x in extras.items() if x is not None}


def say_entrants(entrants: Sequence[SheetEntrant]) -> None:
    columns: dict[str, Sequence[str | int]] = {
        "Row": [each.row for each in entrants],
        "Name": [each.public_name for each in entrants],
        "Bot": [each.bot or "(outside)" for each in entrants],
        "Club": [each.club for each in entrants],
        "Rating": ["" if each.rating is None else f"{each.rating:.15g}" for each in entrants],
    }
    filled = {heading: cells for heading, cells in columns.items() if any(cells)}
    say_table(list(filled), list(zip(*filled.values(), strict=True)))
