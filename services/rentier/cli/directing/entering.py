"""`rentier tournament enter`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rentier.bots.roster import load_roster
from rentier.cli.directing.acts import direct
from rentier.cli.directing.desk import Desk
from rentier.cli.entrants import read_entrants
from rentier.cli.terminal import say_table, warn
from rentier.errors import InputError, RentierError
from rentier.sheets import Entrant
from rentier.story import counted, fold
from rentier.v1.act_pb2 import Act, Signup
from rentier.v1.tournament_service_pb2 import ListStandingsRequest

_MOST_IN_A_BATCH = 500
# A request may have 256 KiB, which 500 of the longest names and clubs would pass.
_MOST_BATCH_BYTES = 200_000


async def enter_sheet(
    desk: Desk, tournament: str, sheet: Path, encoding: str | None, bots: Sequence[str], dry_run: bool
) -> None:
    await _enter(desk, tournament, [signup_of(each) for each in await sheet_at(desk, sheet, encoding, bots)], dry_run)


async def enter_one(
    desk: Desk, tournament: str, name: str, bots: Sequence[str], club: str, rating: float | None, dry_run: bool
) -> None:
    if len(bots) > 1:
        raise InputError("One entrant is played by one --bot.")
    await _enter(desk, tournament, [Signup(name=name, bot="".join(bots), club=club, rating=rating)], dry_run)


async def sheet_at(desk: Desk, path: Path, encoding: str | None, bots: Sequence[str]) -> Sequence[Entrant]:
    known = await desk.bots() if desk.bots else list(load_roster())
    return read_entrants(path, encoding, [*known, *bots])


def signup_of(entrant: Entrant) -> Signup:
    """The e-mail address stays here."""
    return Signup(name=entrant.public_name, bot=entrant.bot or "", club=entrant.club, rating=entrant.rating)


async def enter_all(desk: Desk, tournament: str, signups: Sequence[Signup]) -> int:
    """How many were new."""
    entered = 0
    for batch in _batches(signups):
        try:
            entered += (await direct(desk, tournament, Act(enter=Act.Enter(signups=batch)))).entered
        except RentierError:
            if entered:
                warn(f"{entered:,} have been entered so far, and the same command passes over them.")
            raise
    return entered


def entered_in_words(entered: int, given: int, verb: str = "Entered") -> str:
    already = f"; {given - entered:,} had entered already" if given > entered else ""
    return f"{verb} {counted(entered, 'new entrant')}{already}."


async def _enter(desk: Desk, tournament: str, signups: Sequence[Signup], dry_run: bool) -> None:
    if dry_run:
        await _rehearse(desk, tournament, signups)
        return
    entered = await enter_all(desk, tournament, signups)
    counts = {"id": tournament, "entered": entered, "already": len(signups) - entered, "dry_run": False}
    desk.tell(counts, entered_in_words(entered, len(signups)))


async def _rehearse(desk: Desk, tournament: str, signups: Sequence[Signup]) -> None:
    pages = desk.pages(ListStandingsRequest(tournament_id=tournament))
    present = {fold(line.name) async for page in pages for line in page.standings}
    new = [each for each in signups if fold(each.name) not in present]
    if new and not desk.as_json:
        rows = [[x.name, x.bot or "(outside)", x.club, f"{x.rating:.15g}" * x.HasField("rating")] for x in new]
        say_table(["Name", "Bot", "Club", "Rating"], rows)
    counts = {"id": tournament, "entered": len(new), "already": len(signups) - len(new), "dry_run": True}
    sentence = entered_in_words(len(new), len(signups), "Without --dry-run, this would enter")
    desk.tell(counts | {"new": [each.name for each in new]}, *[""] * bool(new), sentence)


def _batches(signups: Sequence[Signup]) -> Iterator[list[Signup]]:
    batch: list[Signup] = []
    size_bytes = 0
    for signup in signups:
        if len(batch) == _MOST_IN_A_BATCH or size_bytes > _MOST_BATCH_BYTES:
            yield batch
            batch, size_bytes = [], 0
        batch.append(signup)
        size_bytes += signup.ByteSize()
    if batch:
        yield batch
