"""What must hold once the faults have stopped and everything has ended."""

from collections import Counter

from rentier.audit.game import Requirements
from rentier.audit.tournament import TournamentAudit
from rentier.platform.log import AUCTIONS, AUDITS, GAMES, TOURNAMENTS
from rentier.records.ids import event_of
from rentier.server.service_registry import WITH_TABLES
from rentier.server.wiring import Services
from rentier.v1.archive_service_pb2 import ReadGameRequest
from rentier.v1.auction_pb2 import AuctionRecord
from rentier.v1.certificate_pb2 import Certificate
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.tournament_pb2 import TournamentRecord
from rentier.v1.tournament_service_pb2 import ListStandingsRequest
from tests.simulator.database import SimulatedDatabase

# Its rows follow the pages in which the log happened to be read, so it is judged by the records that it leads to.
_STRETCHES = "archive_stretches"
_LARGE_PAGE = 10_000


def check_games(broker, events):
    """Like the others, it yields the name of a check and a sentence for each failure."""
    games, tournaments, audits = broker.streams(GAMES), broker.streams(TOURNAMENTS), broker.streams(AUDITS)
    if sorted(tournaments) != sorted(event.id for event in events):
        yield "doubled", f"The log has the events {sorted(tournaments)}, which are not those that were asked for."
    for id_, entries in tournaments.items():
        streams = [entries, *(stream for game_id, stream in games.items() if event_of(game_id) == id_)]
        report = TournamentAudit(id_, Requirements()).run(iter(streams), jobs=1)
        if report.reason:
            yield "standings", f"{id_} fails its audit at record {report.seq}: {report.reason}"
        for game in report.games:
            if not game.ok or not game.finished:
                yield "audit", f"{game.game_id} fails its audit at record {game.seq}: {game.reason or 'it has no end'}"
        decided = Counter(record.table_decided.game_id for record in map(TournamentRecord.FromString, entries))
        for game in report.games:
            if decided[game.game_id] != 1:
                yield "standings", f"{game.game_id} is counted {decided[game.game_id]} times."
    for game_id, entries in games.items():
        certificates = list(map(Certificate.FromString, audits.get(game_id, ())))
        if [each.final_hash for each in certificates] != [GameRecord.FromString(entries[-1]).previous_hash]:
            yield "books", f"{game_id} has {len(certificates)} certificates, and not one of its final hash."
        elif certificates[0].refusal:
            yield "books", f"The bank refuses {game_id}: {certificates[0].refusal}"
    for game_id, entries in broker.streams(AUCTIONS).items():
        steps = Counter((each.number, each.WhichOneof("step")) for each in map(AuctionRecord.FromString, entries))
        if wrong := [n for n, _ in steps if (steps[n, "opened"], steps[n, "closed"]) != (1, 1)]:
            yield "auctions", f"Auction {wrong[0]} of {game_id} has not opened once and closed once."
    for player in (player for event in events for player in event.players if not player.has_left):
        if untold := sorted(player.cursors.keys() - player.games_over):
            yield "news", f"The stream of {player.name} has ended without the end of {untold[0]}."


async def check_projections(cluster):
    cluster.broker.page_offsets = _LARGE_PAGE
    rebuilt = SimulatedDatabase(cluster.world)
    try:
        services = await _caught_up(cluster, cluster.database)
        await _caught_up(cluster, rebuilt)
        kept, fresh = cluster.database.tables(), rebuilt.tables()
    finally:
        rebuilt.close()
    for name in sorted((kept.keys() | fresh.keys()) - {_STRETCHES}):
        if kept.get(name) != fresh.get(name):
            ours, theirs = Counter(kept.get(name, ())), Counter(fresh.get(name, ()))
            yield "projections", f"{name} has {list(ours - theirs)[:2]}, and a rebuild {list(theirs - ours)[:2]}."
    for game_id, entries in cluster.broker.streams(GAMES).items():
        for seq in (0, cluster.world.random.randrange(len(entries))):
            if (await services.archive.read_game(ReadGameRequest(game_id=game_id, from_seq=seq))).entries != entries[
                seq:
            ]:
                yield "projections", f"The archive does not give the records of {game_id} from {seq}."
    for id_, entries in cluster.broker.streams(TOURNAMENTS).items():
        placed = [record.placed for record in map(TournamentRecord.FromString, entries) if record.HasField("placed")]
        told = await services.tournament.list_standings(ListStandingsRequest(tournament_id=id_))
        if placed and [line.placed for line in told.standings] != placed:
            yield "standings", f"The standings that are given for {id_} are not those of its log."


async def _caught_up(cluster, database):
    services = Services(cluster.log, database, cluster.keys, {}, WITH_TABLES)
    for service in services.by_name.values():
        for projector in service.projectors:
            await projector.finish_rebuild()
    return services
