"""Auditing games where they are stored."""

from collections.abc import Sequence

from rentier.audit.shelf import Shelf
from rentier.audit.verdict import Report, audit_entries
from rentier.cli.directing.access import Access
from rentier.cli.inquiry.targets import shelf_of
from rentier.cli.terminal import progress_bar
from rentier.errors import DamagedLogError, InputError
from rentier.v1.archive_service_pb2 import ListGamesResponse


def audit_stored(game_ids: Sequence[str], everything: bool, access: Access) -> tuple[dict[str, Report], list[str]]:
    """The reports by game, and the games that `everything` leaves out because they are still in play."""

    with shelf_of(access) as shelf:
        listing = shelf.listing() if everything else ListGamesResponse()
        listed = listing.games
        wanted = dict.fromkeys([*game_ids, *(game.game_id for game in listed if game.finished), *listing.damaged])
        if not wanted:
            raise InputError("No game has finished yet, so there is nothing to audit.")
        reports: dict[str, Report] = {}
        with progress_bar("games") as show:
            for game_id in wanted:
                show("Auditing", len(reports), len(wanted))
                reports[game_id] = _audit_one(shelf, game_id)
        return reports, [game.game_id for game in listed if game.game_id not in reports]


def _audit_one(shelf: Shelf, game_id: str) -> Report:
    entries: list[bytes] = []
    try:
        for entry in shelf.game(game_id):
            entries.append(entry)
    except DamagedLogError as damage:
        return Report(game_id=game_id, seq=len(entries), reason=f"it, or a later one, cannot be read: {damage}")
    return audit_entries(entries, game_id)
