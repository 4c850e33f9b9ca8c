"""`rentier import`."""

from dataclasses import asdict
from pathlib import Path

from rentier.platform.console import tell, warn
from rentier.server.cluster import Cluster
from rentier.server.data_folder import DataFolder
from rentier.server.importer import ImportCounts, Importer
from rentier.server.wiring import Services
from rentier.text.words import counted
from rentier.v1.operator_service_pb2 import GetStatusRequest


def run(data: Path, server: str, as_json: bool) -> int:
    folder, cluster = DataFolder(data), Cluster(server)

    async def move(source: Services) -> ImportCounts:
        async with cluster.hosting({}) as target:
            await target.operator.get_status(GetStatusRequest())  # a wrong address is said at once
            return await Importer(source, target).run()

    counts = folder.ask(move)
    for tournament_id, reason in counts.left_out.items():
        warn(f"Left out tournament {tournament_id}: {reason}")
    done = f"Imported {counted(counts.tournaments, 'tournament')} and {counted(counts.games, 'game')} into {cluster}."
    skipped = [f"It had {counted(counts.games_already_there, 'game')} already."] if counts.games_already_there else []
    tell(as_json, asdict(counts), done, *skipped)
    return 1 if counts.left_out else 0
