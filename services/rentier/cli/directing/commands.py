"""Declares the commands of a tournament's director. Each imports its work only when it runs."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from rentier.cli.directing.shared_options import ActCommand, Call, ReadCommand
from rentier.cli.options import Address, Columns, Edition, Encoding, Output, Rules, Settings, Site, Top, an_id
from rentier.errors import InputError

commands = Typer(rich_markup_mode=None)


_Tournament = Annotated[str, Argument(metavar="ID", callback=an_id, help="As `rentier tournament list` gives it.")]
_Game = Annotated[str, Argument(metavar="GAME", callback=an_id, help="As `rentier tournament seating` gives it.")]
_Player = Annotated[str, Argument(metavar="PLAYER", help="Their name or id.")]
_PlayerOrSelf = Annotated[str, Argument(metavar="[PLAYER]", help="Their name or id; none with their own token.")]
_Ranking = Annotated[
    list[str] | None, Argument(metavar="[PLAYER]...", help="Best first. Any who are left out score nothing.")
]
_Void = Annotated[bool, Option("--void", help="Nobody scores.")]
_Bots = Annotated[list[str] | None, Option("--bot", metavar="NAME", help="A bot that the server has. Repeatable.")]
_Verdict = Literal["upheld", "rejected"]


@commands.command("create", cls=ActCommand)
def _create(
    call: Call,
    file: Annotated[Path, Argument(metavar="FILE", help="Its settings, in TOML.")],
    bot: _Bots = None,
    rules: Rules = "",
    edition: Edition = "",
    option: Settings = None,
    column: Columns = None,
) -> None:
    """Make a tournament from a file.

    The same settings again name the same tournament, and enter whoever is new in its sheet. --rules, --edition,
    --option and --column replace what the file says.
    """
    from rentier.cli.directing.creating import create
    from rentier.cli.directing.file_reading import read_tournament_file

    settings = read_tournament_file(file, rules, edition, option or [])
    call.run(create, file, settings, bot or [], column or [], may_begin_a_folder=True)


@commands.command("list", cls=ReadCommand)
def _list(call: Call) -> None:
    """List the tournaments."""
    from rentier.cli.directing.overview import tournaments

    call.run(tournaments)


@commands.command("status", cls=ReadCommand)
def _status(call: Call, tournament: _Tournament) -> None:
    """Say what a tournament is waiting for."""
    from rentier.cli.directing.overview import status

    call.run(status, tournament)


@commands.command("open", cls=ActCommand)
def _open(call: Call, tournament: _Tournament) -> None:
    """Open registration, for players who have the code."""
    call.do(tournament, "open_registration")


@commands.command("close", cls=ActCommand)
def _close(call: Call, tournament: _Tournament) -> None:
    """Close registration."""
    call.do(tournament, "close_registration")


@commands.command("enter", cls=ActCommand)
def _enter(
    call: Call,
    tournament: _Tournament,
    sheet: Annotated[Path | None, Argument(metavar="[SHEET]", help="CSV, TSV or xlsx, with a name column.")] = None,
    name: Annotated[str, Option("--name", metavar="NAME", help="One entrant, in place of a sheet.")] = "",
    club: Annotated[str, Option("--club", metavar="NAME", help="Their club.")] = "",
    rating: Annotated[float | None, Option(metavar="N", help="Their rating, for seeding.")] = None,
    bot: _Bots = None,
    encoding: Encoding = None,
    column: Columns = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show who is new, and enter nobody.")] = False,
) -> None:
    """Enter a sheet or one name, also late.

    Whoever has entered already is passed over. With --name, --bot plays for them.
    """
    from rentier.cli.directing.entering import SheetFile, enter_one, enter_sheet

    if sheet and not (name or club) and rating is None:
        call.run(enter_sheet, tournament, SheetFile(sheet, encoding, bot or [], column or []), dry_run)
    elif name.strip() and not (sheet or column):
        call.run(enter_one, tournament, name, bot or [], club, rating, dry_run)
    else:
        raise InputError("Give either a sheet, or one entrant's --name with any --club and --rating.")


@commands.command("links", cls=ActCommand)
def _links(
    call: Call,
    tournament: _Tournament,
    output: Output = None,
    sheet: Annotated[
        list[Path] | None, Option("--sheet", metavar="SHEET", help="Take e-mail addresses from this. Repeatable.")
    ] = None,
    address: Address = "",
    site: Site = "",
    bot: _Bots = None,
    encoding: Encoding = None,
    column: Columns = None,
) -> None:
    """Write the players' personal links, for a mail merge."""
    from rentier.cli.directing.entering import SheetFile
    from rentier.cli.directing.links import ServerAddress, export

    if column and not sheet:
        raise InputError("--column is for the sheet that --sheet names.")
    sheets = [SheetFile(path, encoding, bot or [], column or []) for path in sheet or []]
    call.run(export, tournament, output, ServerAddress(address, call.access.uses_tls, site), *sheets)


@commands.command("reissue", cls=ActCommand)
def _reissue(call: Call, tournament: _Tournament, player: _Player, address: Address = "", site: Site = "") -> None:
    """Give a player a new link, and end their old ones."""
    from rentier.cli.directing.links import ServerAddress, reissue

    call.run(reissue, tournament, player, ServerAddress(address, call.access.uses_tls, site))


@commands.command("check-in", cls=ActCommand)
def _check_in(call: Call, tournament: _Tournament, player: _PlayerOrSelf = "") -> None:
    """Check a player in, or bring one back."""
    call.do(tournament, "check_in", player=player)


@commands.command("start", cls=ActCommand)
def _start(
    call: Call,
    tournament: _Tournament,
    end_early: Annotated[bool, Option("--end-early", help="Close it, where fewer than two players are left.")] = False,
) -> None:
    """Start the next round now, or close after the last."""
    call.do(tournament, "advance", end_early=end_early)


@commands.command("schedule", cls=ActCommand)
def _schedule(
    call: Call,
    tournament: _Tournament,
    round_: Annotated[int, Argument(metavar="ROUND", min=1, max=10**6, help="From 1.")],
    when: Annotated[str, Argument(metavar="TIME", help='Such as 14:30, "2030-03-01 14:30" or +10m; or none.')],
) -> None:
    """Set when a round starts."""
    from rentier.cli.directing.acts import schedule

    call.run(schedule, tournament, round_, when)


@commands.command("announce", cls=ActCommand)
def _announce(call: Call, tournament: _Tournament, text: Annotated[str, Argument(metavar="TEXT")]) -> None:
    """Tell every entrant something."""
    call.do(tournament, "announce", text=text)


@commands.command("withdraw", cls=ActCommand)
def _withdraw(call: Call, tournament: _Tournament, player: _PlayerOrSelf = "") -> None:
    """Take a player out. Their results stand."""
    call.do(tournament, "withdraw", player=player)


@commands.command("disqualify", cls=ActCommand)
def _disqualify(call: Call, tournament: _Tournament, player: _Player) -> None:
    """Take a player out for good, and rank them last."""
    call.do(tournament, "disqualify", player=player)


@commands.command("fine", cls=ActCommand)
def _fine(call: Call, tournament: _Tournament, player: _Player) -> None:
    """Fine a player for their manners, in the game that they are playing."""
    call.do(tournament, "fine", player=player)


@commands.command("pause", cls=ActCommand)
def _pause(call: Call, tournament: _Tournament) -> None:
    """Stop the games and their clocks."""
    call.do(tournament, "pause")


@commands.command("resume", cls=ActCommand)
def _resume(call: Call, tournament: _Tournament) -> None:
    """End a pause."""
    call.do(tournament, "resume")


@commands.command("add-time", cls=ActCommand)
def _add_time(
    call: Call,
    target: Annotated[str, Argument(metavar="ID_OR_GAME", callback=an_id, help="A tournament, or one game.")],
    span: Annotated[str, Argument(metavar="TIME", help="Such as 90s or 5m.")],
    player: Annotated[str, Option("--player", metavar="PLAYER", help="Only for this player.")] = "",
) -> None:
    """Add to the time banks of games in play."""
    from rentier.cli.directing.acts import add_time

    call.run(add_time, target, span, player)


@commands.command("rule", cls=ActCommand)
def _rule(call: Call, game: _Game, ranking: _Ranking = None, void: _Void = False) -> None:
    """Stop a game, and give its table a result.

    Players who are not named score nothing.
    """
    from rentier.cli.directing.acts import give_result

    call.run(give_result, game, "rule", ranking or [], void)


@commands.command("replay", cls=ActCommand)
def _replay(call: Call, game: _Game) -> None:
    """Play a table of this round again, with new dice."""
    call.do(game, "replay", game_id=game)


@commands.command("correct", cls=ActCommand)
def _correct(call: Call, game: _Game, ranking: _Ranking = None, void: _Void = False) -> None:
    """Replace a table's result.

    Standings and ratings change, and no round that has been seated does.
    """
    from rentier.cli.directing.acts import give_result

    call.run(give_result, game, "correct", ranking or [], void)


@commands.command("protest", cls=ActCommand)
def _protest(
    call: Call,
    game: _Game,
    seq: Annotated[int, Argument(metavar="RECORD", min=0, max=2**63, help="Its number in `rentier log GAME`.")],
    player: Annotated[str, Option("--player", metavar="PLAYER", help="For a director: whose protest it is.")] = "",
) -> None:
    """Object to a record of a game, with a player's token."""
    call.do(game, "protest", game_id=game, seq=seq, player=player)


@commands.command("answer", cls=ActCommand)
def _answer(
    call: Call,
    tournament: _Tournament,
    protest: Annotated[int, Argument(metavar="PROTEST", min=0, max=2**63, help="Its number, as `status` gives it.")],
    verdict: Annotated[_Verdict, Argument(metavar="VERDICT", case_sensitive=False, help="upheld or rejected.")],
) -> None:
    """Close a protest.

    Replay or correct first, since a cut that the protest held may be made at once.
    """
    call.do(tournament, "answer_protest", words={"verdict": verdict}, protest=protest, upheld=verdict == "upheld")


@commands.command("cancel", cls=ActCommand)
def _cancel(call: Call, tournament: _Tournament) -> None:
    """Call a tournament off, and stop its games."""
    call.do(tournament, "cancel")


@commands.command("acts", cls=ReadCommand)
def _list_acts(call: Call, tournament: _Tournament) -> None:
    """List who did what, and why."""
    from rentier.cli.directing.overview import acts

    call.run(acts, tournament)


@commands.command("standings", cls=ReadCommand)
def _standings(call: Call, tournament: _Tournament, top: Top = None) -> None:
    """Show the standings, and what decided each tie."""
    from rentier.cli.directing.standings import show

    call.run(show, tournament, top)


@commands.command("seating", cls=ReadCommand)
def _seating(
    call: Call,
    tournament: _Tournament,
    round_: Annotated[int | None, Option("--round", min=1, metavar="N", help="By default the latest.")] = None,
    output: Output = None,
) -> None:
    """Show or write who sits where in a round."""
    from rentier.cli.directing.seating import seating

    call.run(seating, tournament, round_, output)


@commands.command("results", cls=ReadCommand)
def _results(call: Call, tournament: _Tournament, output: Output = None) -> None:
    """Write the results as CSV, xlsx or JSON."""
    from rentier.cli.directing.seating import results

    call.run(results, tournament, output)


@commands.command("ratings", cls=ReadCommand)
def _ratings(call: Call, top: Top = None) -> None:
    """List everybody's rating, over all tournaments."""
    from rentier.cli.directing.standings import ratings

    call.run(ratings, top)
