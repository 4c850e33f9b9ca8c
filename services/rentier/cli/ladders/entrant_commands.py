"""Declares the commands of a ladder's entrant, which a director may give too. Each imports its work when it runs."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from rentier.cli.ladders.command_classes import EntrantAct, EntrantCall, EntrantCommand
from rentier.cli.options import Top, an_id
from rentier.errors import InputError

commands, top_commands = Typer(rich_markup_mode=None), Typer(rich_markup_mode=None)

_Ladder = Annotated[str, Argument(metavar="[ID]", callback=an_id, help="By default the one of your token or code.")]
_OtherLadder = Annotated[
    str, Option("--ladder", metavar="ID", callback=an_id, help="Only for a token that covers all events.")
]
_Bot = Annotated[Path, Argument(metavar="PATH", help="A Python file that defines one Bot, a folder, or a zip archive.")]
_Player = Annotated[str, Option("--player", metavar="NAME", help="For a director: the entrant's name or id.")]
_SUBMISSION = "As `rentier ladder versions` numbers it"


@top_commands.command("submit", cls=EntrantCommand)
def _submit(call: EntrantCall, path: _Bot, ladder: _OtherLadder = "") -> None:
    """Send a bot to a ladder, and wait for its trial.

    The exit status is 1 if the trial fails. Your last good bot then goes on playing.
    """
    from rentier.cli.ladders.submitting import submit

    raise Exit(0 if submit(path, ladder, call.access) else 1)


@top_commands.command("trial", cls=EntrantCommand)
def _trial(
    call: EntrantCall,
    path: _Bot,
    save: Annotated[Path | None, Option(metavar="FILE", help="Keep the game's log, for `rentier open`.")] = None,
    ladder: _OtherLadder = "",
) -> None:
    """Play a ladder's trial on this machine, and submit nothing.

    With a token or a code, it takes that ladder's rules and limits. The exit status is 1 if the trial fails.
    """
    from rentier.cli.ladders.trial import run

    raise Exit(0 if run(path, ladder, save, call.access) else 1)


@commands.command("show", cls=EntrantAct)
def _show(call: EntrantCall, ladder: _Ladder = "") -> None:
    """Show a ladder's progress, rules and limits."""
    from rentier.cli.ladders.overview import show

    call.run(show, ladder)


@commands.command("standings", cls=EntrantCommand)
def _standings(
    call: EntrantCall,
    ladder: _Ladder = "",
    before_final: Annotated[bool, Option("--before-final", help="The ladder as it stood at the deadline.")] = False,
    top: Top = None,
) -> None:
    """Show the ratings, or the final's once it has begun."""
    from rentier.cli.ladders.overview import standings

    call.run(standings, ladder, before_final, top)


@commands.command("versions", cls=EntrantCommand)
def _versions(call: EntrantCall, ladder: _Ladder = "", player: _Player = "") -> None:
    """List an entrant's submissions."""
    from rentier.cli.ladders.versions import show

    call.run(show, ladder, player)


@commands.command("games", cls=EntrantCommand)
def _games(
    call: EntrantCall,
    ladder: _Ladder = "",
    player: _Player = "",
    failed: Annotated[bool, Option("--failed", help="Only those in which the program failed.")] = False,
    top: Annotated[int, Option(min=1, max=10**6, metavar="N", help="Only the latest N.")] = 20,
) -> None:
    """List an entrant's games, with each failure's cause and move."""
    from rentier.cli.ladders.games import show

    call.run(show, ladder, player, failed, top)


@commands.command("output", cls=EntrantCommand)
def _output(
    call: EntrantCall,
    ladder: _Ladder = "",
    player: _Player = "",
    game: Annotated[str, Option("--game", metavar="GAME", callback=an_id, help="As `ladder games` gives it.")] = "",
    submission: Annotated[int | None, Option(min=1, metavar="N", help=f"{_SUBMISSION}; by default the latest.")] = None,
) -> None:
    """Show what an entrant's program printed in a game or a trial."""
    from rentier.cli.ladders.games import output

    if game and submission:
        raise InputError("Give either --game, or --submission for the output of a trial.")
    call.run(output, ladder, player, game, submission)


@commands.command("choose", cls=EntrantAct)
def _choose(
    call: EntrantCall,
    submission: Annotated[int, Option(min=1, metavar="N", help=f"{_SUBMISSION}.")],
    ladder: _Ladder = "",
    player: _Player = "",
) -> None:
    """Let an earlier submission play, also in the final."""
    from rentier.cli.ladders.versions import choose

    call.run(choose, ladder, player, submission)


@commands.command("code", cls=EntrantCommand)
def _code(
    call: EntrantCall,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="A .zip file.")],
    ladder: _Ladder = "",
    player: _Player = "",
    submission: Annotated[
        int | None, Option(min=1, metavar="N", help=f"{_SUBMISSION}; by default the one that plays.")
    ] = None,
) -> None:
    """Save the files of a submission."""
    from rentier.cli.ladders.versions import save_code

    call.run(save_code, ladder, player, submission, output)
