"""`rentier tournament enter`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rentier.bots.roster import load_roster
from rentier.cli.directing.acts import direct
from rentier.cli.directing.session import Session
from rentier.cli.hosting.check import read_entrants
from rentier.errors import UNKNOWN_CALL, InputError, RentierError
from rentier.platform.console import say, say_table, warn
from rentier.reports.sheets import limits
from rentier.reports.sheets.batches import SignupBatch, in_batches
from rentier.reports.sheets.sheet import SheetEntrant
from rentier.text.words import counted, fold
from rentier.v1.act_pb2 import Act
from rentier.v1.game_service_pb2 import ListBotsRequest
from rentier.v1.tournament_service_pb2 import MatchSignupsRequest, SignupMatch


@dataclass(frozen=True)
class SheetFile:
    """A sheet, and how to read it."""

    path: Path
    encoding: str | None = None
    bots: Sequence[str] = ()
    columns: Sequence[str] = ()

    def is_at(self, path: Path) -> bool:
        return path.exists() and self.path.exists() and path.samefile(self.path)

    async def read(self, session: Session) -> list[SignupBatch]:
        known = await _known_bots(session)
        return list(in_batches(read_entrants(self.path, self.encoding, [*known, *self.bots], self.columns)))


async def _known_bots(session: Session) -> list[str]:
    """The game service's list. A token or a cluster's gateway cannot ask for that, and gets the house bots."""
    if session.services:
        try:
            return [bot.name for bot in (await session.services.game.list_bots(ListBotsRequest())).bots]
        except RentierError as error:
            if error.reason != UNKNOWN_CALL:
                raise
    return list(load_roster())


class Matched(NamedTuple):
    entrant: SheetEntrant
    match: SignupMatch


async def enter_sheet(session: Session, tournament: str, sheet: SheetFile, dry_run: bool) -> None:
    await _enter(session, tournament, await sheet.read(session), dry_run)


async def enter_one(
    session: Session, tournament: str, name: str, bots: Sequence[str], club: str, rating: float | None, dry_run: bool
) -> None:
    if len(bots) > 1:
        raise InputError("One entrant is played by one --bot.")
    entrant = SheetEntrant(0, name, "".join(bots), name, club, rating)
    await _enter(session, tournament, list(in_batches([entrant])), dry_run)


async def match_all(session: Session, tournament: str, batches: Sequence[SignupBatch]) -> list[Matched]:
    """Matches each row to an entrant of the tournament, if there is one. They come in the order of the rows."""
    found: list[Matched] = []
    for batch in batches:
        answer = await session.ask(MatchSignupsRequest(tournament_id=tournament, signups=batch.signups))
        found += map(Matched, batch.entrants, answer.matches)
    return sorted(found, key=lambda each: each.entrant.row)


def ambiguous_rows(rows: Sequence[Matched]) -> list[str]:
    unclear = [f"  Row {entrant.row}: {match.doubt}" for entrant, match in rows if match.doubt]
    more = len(unclear) - limits.PROBLEMS_SHOWN
    return unclear[: limits.PROBLEMS_SHOWN] + [f"  And {more:,} more."] * (more > 0)


async def enter_all(session: Session, tournament: str, batches: Sequence[SignupBatch]) -> int:
    """Returns how many were new. If it is unclear who any row is, nobody is entered."""
    newcomers, entered = await _newcomers(session, tournament, batches), 0
    for batch in batches:
        try:
            entered += (await direct(session, tournament, Act(enter=Act.Enter(signups=batch.signups)))).entered
        except RentierError:
            if entered:
                warn(f"{entered:,} have been entered so far, and the same command passes over them.")
            raise
    for entrant, match in newcomers:
        if fold(match.name) != fold(entrant.name):
            warn(f"Row {entrant.row} has a namesake, and plays as {match.name}.")
    return entered


def entered_in_words(entered: int, rows: int, verb: str = "Entered") -> str:
    already = rows - entered
    return f"{verb} {counted(entered, 'new entrant')}{f'; {already:,} had entered already' if already else ''}."


async def _newcomers(session: Session, tournament: str, batches: Sequence[SignupBatch]) -> list[Matched]:
    rows = await match_all(session, tournament, batches)
    if unclear := ambiguous_rows(rows):
        raise InputError("\n".join(["Nobody has been entered, because it is unclear who these rows are:", *unclear]))
    return [row for row in rows if not row.match.player_id]


async def _enter(session: Session, tournament: str, batches: Sequence[SignupBatch], dry_run: bool) -> None:
    new = await _newcomers(session, tournament, batches) if dry_run else []
    entered = len(new) if dry_run else await enter_all(session, tournament, batches)
    counts = {"id": tournament, "entered": entered, "already": rows_in(batches) - entered, "dry_run": dry_run}
    if not dry_run:
        session.tell(counts, entered_in_words(entered, rows_in(batches)))
        return
    if new and not session.as_json:
        rows = [
            [to.name, x.bot or "(outside)", x.club, "" if x.rating is None else f"{x.rating:.15g}"] for x, to in new
        ]
        say_table(["Name", "Bot", "Club", "Rating"], rows)
        say()
    sentence = entered_in_words(entered, rows_in(batches), "Without --dry-run, this would enter")
    session.tell(counts | {"new": [each.match.name for each in new]}, sentence)


def rows_in(batches: Sequence[SignupBatch]) -> int:
    return sum(len(batch.signups) for batch in batches)
