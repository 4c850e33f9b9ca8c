"""The game service's RPCs."""

from collections.abc import Callable, Mapping
from functools import partial

from rentier.bots.roster import Listing
from rentier.errors import InputError, NotFoundError
from rentier.game.context import GameContext
from rentier.game.handler import GameHandler
from rentier.game.past_games import PastGames
from rentier.game.seatings import SeatingReports
from rentier.game.setup import GameSetups, needs_opening
from rentier.platform.clock import Clock
from rentier.platform.log import AUCTIONS, GAMES, TOURNAMENTS, Log, Partition
from rentier.platform.members import Members, home_of
from rentier.platform.metrics import LIVE_GAMES, WAITING_GAMES
from rentier.platform.peers import Archive, Auctions, Games
from rentier.platform.runtime.imported import first_record, require_sealed
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.progress import Streams
from rentier.platform.runtime.writer import Writer, WriterConfig
from rentier.records.keys import Keyring
from rentier.v1 import game_service_pb2 as api
from rentier.v1.archive_service_pb2 import ReadGameRequest
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.watch_pb2 import GetGameRequest, GetGameResponse


class GameService:
    """`peers` gives the game service as other services call it, for the partitions that other instances own."""

    projectors = ()

    def __init__(
        self,
        log: Log,
        clock: Clock,
        keys: Keyring,
        roster: Mapping[str, Listing],
        random_bytes: Callable[[int], bytes],
        *,
        auction_client: Auctions,
        archive: Archive,
        peers: Callable[[], Games],
    ) -> None:
        context = GameContext()

        async def set_up(lease: PartitionLease, live: dict[Partition, Streams]) -> GameHandler:
            members = Members(api.Member(id=random_bytes(9).hex(), owned_partition=lease.partition.number))
            seatings = SeatingReports(lease, peers(), members, partial(home_of, log))
            handler = GameHandler(lease, clock, GameSetups(keys, roster), auction_client, context, seatings)
            await handler.restore(live)
            lease.spawn(handler.remote_play.run(peers()))
            return handler

        config = WriterConfig(
            writes=GAMES,
            reads_own_share_of=[AUCTIONS],
            reads_all_of=[TOURNAMENTS],
            remembers=[GAMES, AUCTIONS],
            remembers_start_of={TOURNAMENTS: partial(needs_opening, log)},
            set_up=set_up,
            prepare=GameHandler.prepare,
        )
        self._keys, self._roster, self._archive, self._writer = keys, roster, archive, Writer(log, config)
        self.writers, self._past = [self._writer], PastGames(archive, context)
        LIVE_GAMES.set_function(lambda: sum(len(x.games) + len(x.unloaded) for x in self._writer.handlers))
        WAITING_GAMES.set_function(lambda: sum(len(handler.waiting) for handler in self._writer.handlers))

    async def list_bots(self, request: api.ListBotsRequest) -> api.ListBotsResponse:
        bots = [api.HostedBot(name=x.name, code_hash=x.code_hash, house=x.is_house) for x in self._roster.values()]
        return api.ListBotsResponse(bots=bots, host_keys=self._keys.public_keys)

    async def perform(self, request: api.PerformRequest) -> api.PerformResponse:
        remote_play = (await self._writer.handler_at(request.partition)).remote_play
        response = api.PerformResponse()
        for index, (live, signed) in enumerate(await remote_play.perform(request, response)):
            outcome, receipt = (
                (live, signed) if live else await self._past.outcome(request.player_ids[index], request.actions[index])
            )
            response.outcomes.append(outcome)
            response.receipts.append(receipt)
        return response

    async def attend(self, request: api.AttendRequest) -> api.AttendResponse:
        return await (await self._writer.handler_at(request.partition)).remote_play.attend(request)

    async def listen(self, request: api.ListenRequest) -> api.ListenResponse:
        return await (await self._writer.handler_at(request.partition)).remote_play.listen(request)

    async def send_heartbeat(self, request: api.SendHeartbeatRequest) -> api.SendHeartbeatResponse:
        await (await self._writer.handler_at(request.partition)).remote_play.take_heartbeat()
        return api.SendHeartbeatResponse()

    async def check_in(self, request: api.CheckInRequest) -> api.CheckInResponse:
        return await (await self._writer.handler_at(0)).remote_play.coordinator.check_in(request)

    async def report_seatings(self, request: api.ReportSeatingsRequest) -> api.ReportSeatingsResponse:
        return (await self._writer.handler_at(request.partition)).remote_play.take_seatings(request)

    async def get_game(self, request: GetGameRequest) -> GetGameResponse:
        remote_play = (await self._writer.handler_for(request.game_id)).remote_play
        return await remote_play.look_at(request.game_id) or await self._past.look_at(request.game_id)

    async def import_game(self, request: api.ImportGameRequest) -> api.ImportGameResponse:
        game_id, entries = request.game_id, list(request.entries)

        async def exists() -> bool:
            try:
                stored = await self._archive.read_game(ReadGameRequest(game_id=game_id, from_seq=len(entries) - 1))
            except NotFoundError:
                return False
            if stored.entries != entries[-1:]:
                raise InputError(f"Another game is already called {game_id}.")
            return True

        require_sealed(game_id, entries, first_record(GameRecord, GAMES, game_id, entries).opening.host_key)
        return api.ImportGameResponse(existed=await self._writer.import_stream(game_id, entries, exists))
