"""Declares the commands of a ladder's director. Each imports its work only when it runs."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from rentier.cli.directing.shared_options import ActCommand, Call, ReadCommand
from rentier.cli.options import Address, Edition, Encoding, Output, Rules, Settings, Site, an_id
from rentier.errors import InputError

commands = Typer(rich_markup_mode=None)

_Ladder = Annotated[str, Argument(metavar="ID", callback=an_id, help="As `rentier ladder list` gives it.")]
_Columns = Annotated[
    list[str] | None,
    Option(metavar="WHAT=HEADING", help="The roster's column for name, first, last, id or email. Repeatable."),
]
_ROSTER = "CSV, TSV or xlsx, with names, and any ids and e-mail addresses."


def _act(call: Call, ladder: str, sentence: str = "", **act: Any) -> None:
    from rentier.cli.ladders.acts import do

    call.run(do, ladder, sentence, act)


@commands.command("create", cls=ActCommand)
def _create(
    call: Call,
    file: Annotated[Path | None, Argument(metavar="[FILE]", help="Its settings, in TOML.")] = None,
    name: Annotated[str, Option("--name", metavar="NAME", help="What it is called.")] = "",
    roster: Annotated[Path | None, Option("--roster", metavar="SHEET", help=_ROSTER)] = None,
    rules: Rules = "",
    edition: Edition = "",
    option: Settings = None,
    encoding: Encoding = None,
    column: _Columns = None,
) -> None:
    """Make a ladder, which plays while a server runs.

    Options replace what the file says. The same settings again name the same ladder, and enter whoever is new in the
    roster.
    """
    from rentier.cli.directing.file_reading import read_event_file
    from rentier.cli.ladders.creating import create, request_for
    from rentier.cli.ladders.settings_file import LadderFile

    settings = read_event_file(LadderFile, file, rules, edition, option or [])
    call.run(create, request_for(settings, file, name, roster, encoding, column or []), may_begin_a_folder=True)


@commands.command("list", cls=ReadCommand)
def _list(call: Call) -> None:
    """List the ladders."""
    from rentier.cli.ladders.overview import ladders

    call.run(ladders)


@commands.command("enter", cls=ActCommand)
def _enter(
    call: Call,
    ladder: _Ladder,
    sheet: Annotated[Path, Argument(metavar="SHEET", help=_ROSTER)],
    encoding: Encoding = None,
    column: _Columns = None,
) -> None:
    """Enter whoever is new in a roster."""
    from rentier.cli.ladders.creating import enter, rows_of

    call.run(enter, ladder, rows_of(sheet, encoding, column or []))


@commands.command("links", cls=ActCommand)
def _links(call: Call, ladder: _Ladder, output: Output = None, address: Address = "", site: Site = "") -> None:
    """Write the entrants' personal links, for a mail merge."""
    from rentier.cli.directing.links import ServerAddress
    from rentier.cli.ladders.roster import links

    call.run(links, ladder, output, ServerAddress(address, call.access.uses_tls, site))


@commands.command("roster", cls=ReadCommand)
def _roster(call: Call, ladder: _Ladder) -> None:
    """Show who has not submitted, and who is failing and why."""
    from rentier.cli.ladders.roster import show

    call.run(show, ladder)


@commands.command("deadline", cls=ActCommand)
def _deadline(
    call: Call,
    ladder: _Ladder,
    when: Annotated[str, Argument(metavar="TIME", help='Such as "2030-03-01 23:59" or +2w; now; or none.')],
) -> None:
    """Set when submissions end and the final begins."""
    from rentier.cli.ladders.acts import deadline_ms

    _act(call, ladder, deadline_ms=deadline_ms(ladder, when))


@commands.command("pause", cls=ActCommand)
def _pause(call: Call, ladder: _Ladder) -> None:
    """Begin no more matches. Submissions and their trials go on."""
    _act(call, ladder, paused=True)


@commands.command("resume", cls=ActCommand)
def _resume(call: Call, ladder: _Ladder) -> None:
    """End a pause."""
    _act(call, ladder, paused=False)


@commands.command("open", cls=ActCommand)
def _open(call: Call, ladder: _Ladder) -> None:
    """Let anybody enter who has the ladder's code."""
    _act(call, ladder, "Anybody who has the code can enter.", open_to_code=True)


@commands.command("close", cls=ActCommand)
def _close(call: Call, ladder: _Ladder) -> None:
    """Let nobody new enter with the code."""
    _act(call, ladder, "The code admits nobody new. Those who have entered can still submit.", open_to_code=False)


@commands.command("disqualify", cls=ActCommand)
def _disqualify(
    call: Call, ladder: _Ladder, player: Annotated[str, Argument(metavar="PLAYER", help="Their name.")]
) -> None:
    """Take an entrant out for good."""
    _require_a_reason(call)
    _act(call, ladder, f"{player} is disqualified.", disqualify=player)


@commands.command("cancel", cls=ActCommand)
def _cancel(call: Call, ladder: _Ladder) -> None:
    """End a ladder with no final."""
    _require_a_reason(call)
    _act(call, ladder, cancel=True)


@commands.command("results", cls=ReadCommand)
def _results(call: Call, ladder: _Ladder, output: Output = None) -> None:
    """Write a row for each entrant, with the roster's ids."""
    from rentier.cli.ladders.roster import results

    call.run(results, ladder, output)


def _require_a_reason(call: Call) -> None:
    if not call.access.why.strip():
        raise InputError("Give the reason with --why; it goes into the ladder's log.")
