"""Backing up and restoring data folders in the test's own process."""

import asyncio
from contextlib import asynccontextmanager, closing
from pathlib import Path
from unittest.mock import patch

from rentier.bots.roster import load_roster
from rentier.platform.key_folder import load_keys
from rentier.platform.log import sqlite
from rentier.platform.runtime.marks import NOTE
from rentier.platform.settings import Settings
from rentier.server.backup.file import BackupFile
from rentier.server.backup.into_folder import restore_into_folder
from rentier.server.backup.keys import KeyRestore
from rentier.server.backup.service import BackupService
from rentier.server.backup.taking import take_backup
from rentier.server.data_folder import DataFolder
from rentier.server.wiring import Services
from rentier.v1.game_pb2 import DECISION_KIND_AUCTION, GameRecord
from tests.support.hosting import application, streams, until

# Every later release must restore it. It holds a tournament with one game in play, and a key that was made for it.
SAMPLE = Path(__file__).with_name("version-1.backup")
SAMPLE_REQUEST = application(entrants=4, rounds=1, max_rounds=3)


async def backed_up(folder, path=None):
    path = path or folder.with_suffix(".backup")
    with closing(DataFolder(folder).open_log()) as log:
        await take_backup(BackupService(log), Settings(keys=folder / "keys"), path)
    return path


async def restored(path, folder, partitions=4, **settings):
    """Returns the report. A data folder always has four partitions, so another number stands in for a cluster's."""
    with path.open("rb") as file, patch.object(sqlite, "_NEW_LOG_PARTITIONS", partitions):
        backup = BackupFile(path, file)
        keys = KeyRestore(backup.header, Settings(data=folder, **settings))
        return (await restore_into_folder(backup, DataFolder(folder), keys))[0]


async def moved(folder, partitions):
    """A new folder, restored from a backup of this one."""
    new = folder.with_name(f"{folder.name}-{partitions}")
    await restored(await backed_up(folder), new, partitions)
    return new


@asynccontextmanager
async def hosting(folder, *names, roster=None):
    """Only the named services work, if any are named. The others' input then stays pending."""
    with DataFolder(folder).stores_for_a_host() as stores:
        services = Services(*stores, load_keys(folder / "keys"), load_roster() if roster is None else roster)
        async with asyncio.TaskGroup() as group:
            writers = [writer for name in names or services.by_name for writer in services.by_name[name].writers]
            tasks = [group.create_task(each.own(n)) for each in writers for n in range(stores[0].partition_count)]
            await asyncio.sleep(0)
            yield services
            for task in tasks:
                task.cancel()


async def own_streams(services, topic):
    return {key: values for key, values in (await streams(services.log, topic)).items() if not key.startswith(NOTE)}


async def until_last(services, topic, count, holds=lambda entry: True):
    """Waits until that many streams end with such an entry."""

    async def is_so():
        return sum(bool(holds(values[-1])) for values in (await own_streams(services, topic)).values()) >= count

    await until(is_so)


def opens_an_auction(entry):
    return GameRecord.FromString(entry).waiting.kind == DECISION_KIND_AUCTION
