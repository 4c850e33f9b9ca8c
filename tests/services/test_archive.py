from rentier.archive import service
from rentier.archive.service import ArchiveService
from rentier.platform.log import GAMES, owning, partition_of
from rentier.v1.archive_service_pb2 import ReadGameRequest
from rentier.v1.game_pb2 import GameRecord


async def test_a_game_in_many_ranges_is_read_a_few_ranges_at_a_time(log, database, monkeypatch):
    monkeypatch.setattr(service, "_ANSWER_RANGES", 2)
    archive = ArchiveService(log, database)
    values = [GameRecord(game_id="g", seq=seq).SerializeToString() for seq in range(10)]
    async with owning(log, partition_of(log, GAMES, "g")) as appender:
        for first in range(0, 10, 2):
            await appender.append([("g", value) for value in values[first : first + 2]], b"")
            await archive.projectors[0].catch_up()
    for from_seq, stop in ((0, 4), (3, 6), (6, 10), (9, 10), (10, 10), (2**64 - 1, 10)):
        answer = await archive.read_game(ReadGameRequest(game_id="g", from_seq=from_seq))
        assert (answer.entries, answer.more) == (values[from_seq:stop], stop < 10)
