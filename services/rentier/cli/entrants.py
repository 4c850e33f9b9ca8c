"""`rentier tournament check`, and reading a sheet for `run`."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path

from rentier.bots.roster import Listing, load_roster
from rentier.cli.terminal import say, say_json, say_table, warn
from rentier.sheets import Entrant, read_sheet
from rentier.story import counted


def read_entrants(
    path: Path, encoding: str | None, registrations: Sequence[str]
) -> tuple[Sequence[Entrant], dict[str, Listing]]:
    with redirect_stdout(sys.stderr):
        roster = load_roster(registrations)
    sheet = read_sheet(path, roster, encoding=encoding)
    for note in sheet.notes:
        warn(note)
    return sheet.entrants, roster


def check(path: Path, encoding: str | None, registrations: Sequence[str], as_json: bool) -> None:
    entrants, _ = read_entrants(path, encoding, registrations)
    if len(entrants) < 2:
        warn("A tournament needs at least two entrants.")
    if as_json:
        say_json({"entrants": [{"name": each.name, "bot": each.bot} for each in entrants]})
        return
    say_table(["Row", "Name", "Bot"], [[each.row, each.public_name, each.bot or "(outside)"] for each in entrants])
    say()
    say(f"{counted(len(entrants), 'entrant')}.")
