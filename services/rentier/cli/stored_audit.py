"""Auditing games where they are stored."""

from collections.abc import Sequence

from rentier.audit.verdict import Report, audit_entries
from rentier.cli.backend import Where
from rentier.cli.games import list_games
from rentier.cli.terminal import progress_bar
from rentier.cli.wiring import Services
from rentier.errors import DamagedLogError, InputError
from rentier.runtime.game_source import entries_of
from rentier.v1.archive_service_pb2 import ListGamesResponse


def audit_stored(game_ids: Sequence[str], everything: bool, where: Where) -> tuple[dict[str, Report], list[str]]:
    """The reports by game, and the games that `everything` leaves out because they are still in play."""

    async def audit(services: Services) -> tuple[dict[str, Report], list[str]]:
        listing = await list_games("", services) if everything else ListGamesResponse()
        listed = listing.games
        wanted = dict.fromkeys([*game_ids, *(game.game_id for game in listed if game.finished), *listing.damaged])
        if not wanted:
            raise InputError("No game has finished yet, so there is nothing to audit.")
        reports: dict[str, Report] = {}
        with progress_bar("games") as show:
            for game_id in wanted:
                show("Auditing", len(reports), len(wanted))
                reports[game_id] = await _audit_one(services, game_id)
        return reports, [game.game_id for game in listed if game.game_id not in reports]

    return where.backend().ask(audit)


async def _audit_one(services: Services, game_id: str) -> Report:
    entries: list[bytes] = []
    try:
        async for entry in entries_of(services.archive, game_id):
            entries.append(entry)
    except DamagedLogError as damage:
        return Report(game_id=game_id, seq=len(entries), reason=f"it, or a later one, cannot be read: {damage}")
    return audit_entries(entries, game_id)
