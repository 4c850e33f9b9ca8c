"""The tournament service's RPCs."""

from collections.abc import Callable, Sequence
from functools import partial
from hashlib import sha256
from typing import Any, TypeVar

from sqlalchemy import Connection, Row

from rentier.errors import ConflictError, InputError, LimitError
from rentier.platform.log import AUDITS, TOURNAMENTS, Log, Partition, installation_of, partition_of
from rentier.platform.runtime.database import Database
from rentier.platform.runtime.imported import first_record, require_sealed
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.progress import Streams
from rentier.platform.runtime.projector import Projector
from rentier.platform.runtime.writer import Writer, WriterConfig
from rentier.platform.slices import in_slices, run_in_slices
from rentier.records.dice import SECRET_BYTES
from rentier.records.ids import SINGLE, event_of
from rentier.tournament import large_fields, queries
from rentier.tournament.act_checks import first_answer
from rentier.tournament.aggregate import Host, TournamentAggregate
from rentier.tournament.creation import NewTournament, id_by_row, new_for_entries, new_with_field
from rentier.tournament.entry_checks import check_entrant, closed_to_entries
from rentier.tournament.handler import TournamentHandler
from rentier.tournament.projection import RESULTS
from rentier.tournament.ratings import History, PastEntry, history_key
from rentier.tournament.reports import Reports
from rentier.tournament.schedule import require_ahead
from rentier.v1 import tournament_service_pb2 as api
from rentier.v1.act_pb2 import Act
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, Seat
from rentier.v1.tournament_pb2 import TournamentRecord

_T = TypeVar("_T")
_PLAYERS_IN_A_QUERY = 500


class TournamentService:
    def __init__(self, log: Log, database: Database, host: Host, random_bytes: Callable[[int], bytes]) -> None:
        async def set_up(lease: PartitionLease, live: dict[Partition, Streams]) -> TournamentHandler:
            handler = TournamentHandler(lease, host)
            await run_in_slices(handler.restoring(live[lease.partition]))
            return handler

        self._log, self._host, self._clock, self._random_bytes = log, host, host.clock, random_bytes
        self._writer = Writer(
            log,
            WriterConfig(
                writes=TOURNAMENTS,
                reads_all_of=[AUDITS],
                remembers=[TOURNAMENTS],
                set_up=set_up,
                prepare=TournamentHandler.prepare,
            ),
        )
        self._installation = installation_of(
            log.identity
        )  # so a call that is repeated after a restore gets the same id
        self._projector = Projector(log, database, RESULTS)
        self._reports = Reports(self.read_tournament, host.clock, host.keys)
        self.writers, self.projectors = [self._writer], [self._projector]

    async def open_tournament(self, request: api.OpenTournamentRequest) -> api.OpenTournamentResponse:
        if large_fields.is_large(len(request.entrants)):
            return await large_fields.to_the_end(self._open_large(request))
        return await self._open(new_with_field(request, self._installation), id_by_row(request, self._installation))

    async def _open_large(self, request: api.OpenTournamentRequest) -> api.OpenTournamentResponse:
        return await self._open(*await large_fields.checked(request, self._installation))

    async def _open(self, new: NewTournament, older_id: str) -> api.OpenTournamentResponse:
        if older_id and await self._event_row(older_id):
            return api.OpenTournamentResponse(tournament_id=older_id, existed=True)
        return api.OpenTournamentResponse(tournament_id=new.tournament_id, existed=await self._create(new))

    async def announce_tournament(self, request: api.AnnounceTournamentRequest) -> api.AnnounceTournamentResponse:
        new = new_for_entries(request, self._installation, self._clock())
        for entrant in new.entrants:
            check_entrant(entrant.seat)
        await self._create(new, request.most_per_creator, request.most_per_group)
        return api.AnnounceTournamentResponse(tournament_id=new.tournament_id)

    async def check_announcement(self, request: api.CheckAnnouncementRequest) -> api.CheckAnnouncementResponse:
        """It is tried on a tournament whose records go nowhere, so no refusal can be overlooked."""
        new = new_for_entries(request.announcement, self._installation, self._clock())
        new.check_round_starts()
        aggregate = TournamentAggregate(new.tournament_id, self._host, lambda tournament_id, entry: None)
        aggregate.begin(new, bytes(SECRET_BYTES), {})
        await run_in_slices(aggregate.directing(Act(enter=Act.Enter(signups=request.signups)), {}))
        return api.CheckAnnouncementResponse()

    async def _create(self, new: NewTournament, most_per_creator: int = 0, most_per_group: int = 0) -> bool:
        """Says whether it existed."""
        id_, creator = new.tournament_id, new.admission and new.admission.creator
        async with self._writer.founding(id_) as (handler, _):
            if await self._event_row(id_) is not None:
                return True
            if creator and await self._projector.query(partial(queries.unfinished_of, creator)) >= most_per_creator:
                who = "Guests at one address" if most_per_group else "A player"
                raise LimitError(f"{who} can have made {most_per_creator} games that are not over.", "GAME_LIMIT")
            in_group = partial(queries.unfinished_of_group, creator or "")
            if most_per_group and await self._projector.query(in_group) >= most_per_group:
                raise LimitError(
                    "Guests have as many unfinished games here as they may; try again later.", "GAME_LIMIT"
                )
            new.check_round_starts()
            for round_, time_ms in enumerate(new.terms.regulations.round_starts_ms, start=1):
                require_ahead(round_, time_ms, self._clock())
            is_rated = new.terms.format != SINGLE and not new.terms.regulations.unrated
            rated = [each.seat for each in new.entrants] if is_rated else []
            secret = new.secret or self._random_bytes(SECRET_BYTES)
            handler.open(new, secret, await self._history_of(rated, id_))
            await handler.until_no_job(id_)
        return False

    async def _history_of(self, players: Sequence[Seat], tournament_id: str) -> History:
        history: dict[str, Sequence[PastEntry]] = {}
        async for start in in_slices(range(0, len(players), _PLAYERS_IN_A_QUERY)):
            keys = sorted(set(map(history_key, players[start : start + _PLAYERS_IN_A_QUERY])))
            history |= await self._projector.query(partial(queries.history, keys, tournament_id))
        return history

    async def add_entrant(self, request: api.AddEntrantRequest) -> api.AddEntrantResponse:
        id_, given = request.tournament_id, request.entrant
        player = Seat(player_id=given.player_id, name=given.name, nonce=given.nonce, control=CONTROL_OUTSIDE)
        check_entrant(player)
        handler = await self._writer.handler_for(id_)
        history = await self._history_of([player] if handler.may_be_rated(id_) else [], id_)
        if entered := await handler.change(
            id_, lambda aggregate: aggregate.enter(player, history, request.known_elsewhere)
        ):
            return entered
        found = await self.get_entrant(api.GetEntrantRequest(tournament_id=id_, player_id=player.player_id))
        if not found.HasField("entrant"):
            raise closed_to_entries()
        return api.AddEntrantResponse(entrant=found.entrant, number=found.number)

    async def direct(self, request: api.DirectRequest) -> api.DirectResponse:
        id_, act = request.tournament_id, Act.FromString(request.act.SerializeToString())
        handler = await self._writer.handler_for(id_)
        seats = [Seat(name=signup.name) async for signup in in_slices(act.enter.signups)]
        history = await self._history_of(seats, id_)
        done = await handler.change_in_steps(id_, lambda aggregate: aggregate.directing(act, history), len(seats))
        if done is not None:
            return done
        if repeated := first_answer(await self._reports.state(id_), act):
            return repeated
        raise _over()

    async def match_signups(self, request: api.MatchSignupsRequest) -> api.MatchSignupsResponse:
        handler = await self._writer.handler_for(id_ := request.tournament_id)
        signups = request.signups
        matches = await handler.change_in_steps(id_, lambda aggregate: aggregate.matching(signups), len(signups))
        if matches is None:
            await self.get_tournament(api.GetTournamentRequest(tournament_id=id_))
            raise _over()
        return api.MatchSignupsResponse(matches=matches)

    async def start_tournament(self, request: api.StartTournamentRequest) -> api.StartTournamentResponse:
        def start(aggregate: TournamentAggregate) -> bool:
            return bool(aggregate.state.competition.round or aggregate.direct(Act(by=request.by, advance={}), {}).seq)

        id_ = request.tournament_id
        if not await (await self._writer.handler_for(id_)).change(id_, start):
            event = await self.get_tournament(api.GetTournamentRequest(tournament_id=id_))
            if event.cancel_reason:
                raise ConflictError(f"It was called off: {event.cancel_reason}", "CALLED_OFF")
        return api.StartTournamentResponse()

    async def await_tournament(self, request: api.AwaitTournamentRequest) -> api.AwaitTournamentResponse:
        id_ = request.tournament_id
        if (length := await (await self._writer.handler_for(id_)).length_past(id_, request.length)) is not None:
            return api.AwaitTournamentResponse(length=length)
        return api.AwaitTournamentResponse(length=await self._ask(id_, partial(queries.length, id_)), over=True)

    async def get_entrant(self, request: api.GetEntrantRequest) -> api.GetEntrantResponse:
        return await self._ask(request.tournament_id, partial(queries.entrant, request))

    async def list_events(self, request: api.ListEventsRequest) -> api.ListEventsResponse:
        return await self._projector.query(partial(queries.listing, request))

    async def read_tournament(self, request: api.ReadTournamentRequest) -> api.ReadTournamentResponse:
        return await self._ask(request.tournament_id, partial(queries.log_entries, request))

    async def get_tournament(self, request: api.GetTournamentRequest) -> api.GetTournamentResponse:
        return await self._ask(request.tournament_id, partial(queries.progress, request.tournament_id))

    async def list_entrants(self, request: api.ListEntrantsRequest) -> api.ListEntrantsResponse:
        return await self._ask(request.tournament_id, partial(queries.field, request))

    async def list_ratings(self, request: api.ListRatingsRequest) -> api.ListRatingsResponse:
        return await self._projector.query(partial(queries.ratings, request))

    async def list_standings(self, request: api.ListStandingsRequest) -> api.ListStandingsResponse:
        return await self._reports.standings(request)

    async def list_tables(self, request: api.ListTablesRequest) -> api.ListTablesResponse:
        return await self._reports.tables(request)

    async def list_acts(self, request: api.ListActsRequest) -> api.ListActsResponse:
        return await self._reports.acts(request)

    async def get_agenda(self, request: api.GetAgendaRequest) -> api.GetAgendaResponse:
        return await self._reports.agenda(request)

    async def get_table(self, request: api.GetTableRequest) -> api.GetTableResponse:
        state = await self._reports.state(event_of(request.game_id))
        game = state.games.get(request.game_id)
        return api.GetTableResponse(hidden=state.is_hidden(game) if game else not state.over)

    async def import_tournament(self, request: api.ImportTournamentRequest) -> api.ImportTournamentResponse:
        id_, entries = request.tournament_id, list(request.entries)
        opening = first_record(TournamentRecord, TOURNAMENTS, id_, entries).opening
        require_sealed(id_, entries, opening.host_key)

        response = api.ImportTournamentResponse()

        async def exists() -> bool:
            stored = await self._event_row(id_)
            if stored and stored.dice_commitment != opening.dice_commitment:
                raise InputError(f"Another tournament here has the id {id_}.")
            response.repeated = stored is not None and stored.fingerprint != sha256(entries[0]).digest()
            return stored is not None

        response.existed = await self._writer.import_stream(id_, entries, exists)
        return response

    async def _event_row(self, tournament_id: str) -> Row[*tuple[Any, ...]] | None:
        return await self._ask(tournament_id, partial(queries.event_row, tournament_id))

    async def _ask(self, tournament_id: str, query: Callable[[Connection], _T]) -> _T:
        def unless_damaged(connection: Connection) -> _T:
            damage = self._projector.stopped_streams(connection).get(tournament_id)
            if damage and not queries.is_over(tournament_id, connection):
                raise damage
            return query(connection)

        return await self._projector.query(unless_damaged, partition_of(self._log, TOURNAMENTS, tournament_id))


def _over() -> ConflictError:
    return ConflictError("The tournament is over, and its log is sealed.", "OVER")
