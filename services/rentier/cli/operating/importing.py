"""`rentier import`."""

from dataclasses import asdict
from pathlib import Path

from rentier.errors import InputError
from rentier.platform.console import tell, warn
from rentier.records.ids import is_a_ladder
from rentier.server.cluster import Cluster
from rentier.server.data_folder import DataFolder
from rentier.server.importer import ImportCounts, Importer
from rentier.server.wiring import Services
from rentier.text.words import counted
from rentier.v1.operator_service_pb2 import GetStatusRequest


def run(data: Path, server: str, as_json: bool) -> int:
    if data.is_file():
        raise InputError(f"{data} is a file. Only a data folder can be imported, and not an exported log.")
    folder, cluster = DataFolder(data), Cluster(server)

    async def move(source: Services) -> ImportCounts:
        async with cluster.hosting({}) as target:
            await target.operator.get_status(GetStatusRequest())  # a wrong address is said at once
            return await Importer(source, target).run()

    counts = folder.ask(move)
    for tournament_id, reason in counts.left_out.items():
        warn(f"Left out {'ladder' if is_a_ladder(tournament_id) else 'tournament'} {tournament_id}: {reason}")
    done = f"Imported {counted(counts.tournaments, 'tournament')} and {counted(counts.games, 'game')} into {cluster}."
    skipped = [f"It had {counted(counts.games_already_there, 'game')} already."] if counts.games_already_there else []
    tell(as_json, asdict(counts), done, *skipped)
    return 1 if counts.left_out else 0
