"""The ladder service's RPCs."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection

from rentier.domain.ladder import checks
from rentier.domain.ladder.matches import announcement, player_id_of
from rentier.domain.ladder.next_records import trial_of
from rentier.domain.ladder.standings import standings
from rentier.domain.ladder.state import LadderState
from rentier.domain.submissions.archive import as_archive
from rentier.errors import ConflictError, DamagedLogError, NotFoundError
from rentier.ladder import code, creation, outputs, projection, queries, reports, roster
from rentier.ladder.aggregate import LadderAggregate, first_entry
from rentier.ladder.handler import LadderHandler
from rentier.ladder.jobs import Jobs
from rentier.ladder.private_store import PrivateStore
from rentier.ladder.replicas import Replicas
from rentier.platform.clock import Clock
from rentier.platform.log import LADDER_PARTITION_KEY, LADDERS, Log, installation_of
from rentier.platform.paging import MOST_LINES, page_of_list
from rentier.platform.peers import Archive, Tournaments
from rentier.platform.runtime.database import Database
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.projector import Projector
from rentier.platform.runtime.writer import Writer, WriterConfig
from rentier.platform.tokens import Tokens
from rentier.platform.tokens.ids import ID_BYTES, token_id
from rentier.platform.tokens.terms import DAY_S, identity_for
from rentier.records.keys import Keyring
from rentier.text.words import fold
from rentier.v1 import ladder_pb2 as api
from rentier.v1 import ladder_service_pb2 as host
from rentier.v1 import tournament_service_pb2 as t
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, Seat
from rentier.v1.identity_pb2 import ROLE_PLAYER, IssueTokenRequest

_WAIT_S = 2
# A record of ratings has a line for each entrant, and an answer must stay well inside a gRPC message.
_MOST_LINES_OF_RATINGS = 100_000


class LadderService:
    """Any instance answers queries, from its tables. The owner of the ladders' partition makes every change.

    Without `tokens` it gives runners none, which is enough for a process that only reads.
    """

    _projector: Projector
    _store: PrivateStore
    _jobs: Jobs  # of the handler that was set up last

    def __init__(
        self,
        log: Log,
        database: Database,
        keys: Keyring,
        clock: Clock,
        random_bytes: Callable[[int], bytes],
        tokens: Tokens | None,
        *,
        archive: Archive,
        tournaments: Tournaments,
    ) -> None:
        async def set_up(lease: PartitionLease, _: object) -> LadderHandler:
            handler = LadderHandler(lease, keys, clock, await self._projector.query(self._unfinished))
            self._jobs = Jobs(handler, self._store, tournaments, archive, clock, random_bytes)
            return handler

        self._keys, self._clock, self._random_bytes, self._tokens = keys, clock, random_bytes, tokens
        self._tournaments, self._installation = tournaments, installation_of(log.identity)
        config = WriterConfig(writes=LADDERS, only_partition_of=LADDER_PARTITION_KEY, remembers=[], set_up=set_up)
        self._writer, self._projector = Writer(log, config), Projector(log, database, projection.LOGS)
        self._store, self._state = PrivateStore(log, database), Replicas(self._projector).state
        self.writers: list[Writer[Any]] = [self._writer, self._store.writer]
        self.projectors = [self._projector, self._store.projector]

    # Changes.

    async def open_ladder(self, request: host.OpenLadderRequest) -> host.OpenLadderResponse:
        ladder_id = creation.ladder_id_for(request.key, self._installation)
        async with self._writer.founding(LADDER_PARTITION_KEY) as (handler, _):
            if not await self._projector.query(partial(queries.listing, api.ListLaddersRequest(ladder_id=ladder_id))):
                first = creation.first_record(request, self._keys.current.public, self._clock())
                state = first_entry(ladder_id, first)[1]
                await self._require_playable(state)
                changes = roster.RosterChanges(state, {}, request.roster)
                await roster.store_rows(self._store, ladder_id, changes.rows)
                handler.open(ladder_id, first, changes.newcomers)
        return host.OpenLadderResponse(ladder_id=ladder_id)

    async def add_entrant(self, request: t.AddEntrantRequest) -> t.AddEntrantResponse:
        given = request.entrant
        async with self._changing(request.tournament_id) as ladder:
            if given.player_id not in ladder.state.entrants:
                if not ladder.state.settings.open_to_code:
                    sentence = "This ladder is closed to its code; use the personal link that its director gave you."
                    raise ConflictError(sentence, "ENTRIES_CLOSED")
                ladder.enter(Seat(player_id=given.player_id, name=given.name, nonce=given.nonce), self._clock())
            found = _entrant(ladder.state, given.player_id)
        return t.AddEntrantResponse(entrant=found.entrant, number=found.number)

    async def add_to_roster(self, request: api.AddToRosterRequest) -> api.AddToRosterResponse:
        async with self._changing(ladder_id := request.ladder_id) as ladder:
            changes = roster.RosterChanges(ladder.state, await roster.read_rows(self._store, ladder_id), request.roster)
            now_ms = self._clock()
            for seat in changes.newcomers:
                checks.check_entry(ladder.state, seat, now_ms)
            await roster.store_rows(self._store, ladder_id, changes.rows)
            for seat in changes.newcomers:
                ladder.enter(seat, now_ms)
        return api.AddToRosterResponse(entered=len(changes.newcomers))

    async def erase_entrant(self, request: host.EraseEntrantRequest) -> host.EraseEntrantResponse:
        await roster.store_rows(self._store, request.ladder_id, {request.player_id: api.RosterRow()})
        return host.EraseEntrantResponse()

    async def store_submission(self, request: host.StoreSubmissionRequest) -> host.StoreSubmissionResponse:
        archive, player_id = as_archive(request.file_name, request.content), request.player_id
        code_hash = sha256(archive).digest()
        async with self._changing(request.ladder_id) as ladder:
            if repeated := ladder.repeat_of(player_id, code_hash):
                return host.StoreSubmissionResponse(version=repeated)
            checks.check_submission(ladder.state, player_id, self._clock())
        await code.store_code(self._store, request.ladder_id, code_hash, archive)
        async with self._changing(request.ladder_id) as ladder:
            version = ladder.repeat_of(player_id, code_hash) or ladder.submit(player_id, code_hash, len(archive))
            return host.StoreSubmissionResponse(version=version)

    async def direct_ladder(self, request: api.DirectLadderRequest) -> api.DirectLadderResponse:
        handler, jobs = await self._owned()
        if ladder := handler.ladders.get(request.ladder_id):
            async with handler.changing(ladder):
                for number in ladder.direct(request.act):
                    jobs.stop_soon(request.ladder_id, number, "the ladder was called off")
        else:
            checks.changes_anything(await self._finished(handler, request.ladder_id), request.act, self._clock())
        return api.DirectLadderResponse(ladder=reports.summary(await self._state(request.ladder_id), self._clock()))

    # Queries.

    async def list_ladders(self, request: api.ListLaddersRequest) -> api.ListLaddersResponse:
        response = api.ListLaddersResponse()
        for ladder_id in await self._projector.query(partial(queries.listing, request)):
            try:
                response.ladders.append(reports.summary(await self._state(ladder_id), self._clock()))
            except DamagedLogError:
                if request.ladder_id:  # or else it would hide all the others
                    raise
        return response

    async def get_ladder(self, request: api.GetLadderRequest) -> api.GetLadderResponse:
        _, jobs = await self._owned()
        state = await self._state(request.ladder_id)
        ladder, problem = reports.summary(state, self._clock()), jobs.problem_of(state)
        return api.GetLadderResponse(ladder=ladder, terms=state.opening.terms, runner_problem=problem)

    async def get_ladder_standings(self, request: api.GetLadderStandingsRequest) -> api.GetLadderStandingsResponse:
        state = await self._state(request.ladder_id)
        of_final = bool(state.final_began) and not request.before_final
        return api.GetLadderStandingsResponse(standings=standings(state, of_final=of_final), of_final=of_final)

    async def get_rating_history(self, request: api.GetRatingHistoryRequest) -> api.GetRatingHistoryResponse:
        moments = await self._projector.query(partial(queries.spread_of_ratings, request.ladder_id))
        series = await reports.history(await self._state(request.ladder_id), moments, set(request.player_ids))
        return api.GetRatingHistoryResponse(series=series)

    async def get_version(self, request: api.GetVersionRequest) -> api.GetVersionResponse:
        handler, jobs = await self._owned()
        with suppress(TimeoutError):
            async with asyncio.timeout(_WAIT_S if request.wait else 0):
                while (ladder := handler.ladders.get(request.ladder_id)) and request.version in ladder.state.pending:
                    await handler.next_change(_WAIT_S)
                await handler.lease.durable()
        state = await self._state(request.ladder_id)
        response = api.GetVersionResponse(version=checks.require_version(state, request.version))
        response.runner_problem, version = jobs.problem_of(state), response.version
        if version.trial:
            response.outputs.extend(await outputs.read_outputs(self._store, state.id, version, version.trial))
        return response

    async def list_versions(self, request: api.ListVersionsRequest) -> api.ListVersionsResponse:
        state = await self._state(request.ladder_id)
        seat = checks.require_entrant(state, request.player_id)
        left = checks.submissions_left(state, seat.player_id, self._clock())
        newest_first = state.versions_of[seat.player_id][::-1]
        return api.ListVersionsResponse(versions=newest_first, name=seat.name, submissions_left=left)

    async def read_code(self, request: api.ReadCodeRequest) -> api.ReadCodeResponse:
        version = checks.require_version(await self._state(request.ladder_id), request.version)
        return await code.read_code(self._store, request.ladder_id, version, request.part)

    async def list_matches(self, request: api.ListMatchesRequest) -> api.ListMatchesResponse:
        page = await self._projector.query(partial(queries.matches, request))
        state = await self._state(request.ladder_id)
        for played in page.matches:
            reports.name_the_players(state, played)
        return page

    async def get_program_output(self, request: api.GetProgramOutputRequest) -> api.GetProgramOutputResponse:
        version = checks.require_version(await self._state(request.ladder_id), request.version)
        printed = await outputs.read_outputs(self._store, request.ladder_id, version, request.match)
        return api.GetProgramOutputResponse(outputs=printed)

    async def get_roster(self, request: api.GetRosterRequest) -> api.GetRosterResponse:
        state = await self._state(request.ladder_id)
        return api.GetRosterResponse(entrants=reports.roster(state, await roster.read_rows(self._store, state.id)))

    async def read_ladder(self, request: api.ReadLadderRequest) -> api.ReadLadderResponse:
        state = await self._state(request.ladder_id)
        most = min(MOST_LINES, _MOST_LINES_OF_RATINGS // (len(state.entrants) + 1))
        entries = partial(projection.entries_from, state.id, request.from_seq, most=most)
        return api.ReadLadderResponse(entries=await self._projector.query(entries))

    async def get_tournament(self, request: t.GetTournamentRequest) -> t.GetTournamentResponse:
        return reports.as_an_event(await self._state(request.tournament_id), self._clock())

    async def get_entrant(self, request: t.GetEntrantRequest) -> t.GetEntrantResponse:
        state = await self._state(request.tournament_id)
        return _entrant(state, request.player_id or state.id_by_name.get(fold(request.name), ""))

    async def list_entrants(self, request: t.ListEntrantsRequest) -> t.ListEntrantsResponse:
        entrants, only = (await self._state(request.tournament_id)).entrants, set(request.player_ids)
        page, token = page_of_list(
            [_outside(seat) for id_, seat in entrants.items() if id_ in only or not only], request
        )
        return t.ListEntrantsResponse(entrants=page, next_page_token=token)

    # The runners' calls.

    async def take_job(self, request: host.TakeJobRequest) -> host.TakeJobResponse:
        return host.TakeJobResponse(job=await (await self._owned())[1].take(request))

    async def keep_job(self, request: host.KeepJobRequest) -> host.KeepJobResponse:
        return host.KeepJobResponse(over=not await (await self._owned())[1].keep(request))

    async def begin_job(self, request: host.BeginJobRequest) -> host.BeginJobResponse:
        await (await self._owned())[1].begin(request.match_id)
        return host.BeginJobResponse()

    async def issue_seat_token(self, request: host.IssueSeatTokenRequest) -> host.IssueSeatTokenResponse:
        """The account service keeps no record of it, or its memory would grow with the games. It dies with its game."""
        _, match = await (await self._owned())[1].require_in_play(request.game_id)
        if request.player_id not in map(player_id_of, match.versions) or self._tokens is None:
            raise NotFoundError(f"That match has no seat for {request.player_id[:80]!r}.")
        wanted = IssueTokenRequest(role=ROLE_PLAYER, event_id=request.game_id, player_id=request.player_id)
        wanted.life_s, wanted.fixed_life = DAY_S, True
        who = identity_for(wanted, token_id(self._random_bytes(ID_BYTES)), self._clock())
        return host.IssueSeatTokenResponse(token=self._tokens.sign(who))

    async def finish_job(self, request: host.FinishJobRequest) -> host.FinishJobResponse:
        await (await self._owned())[1].finish(request)
        return host.FinishJobResponse()

    async def _owned(self) -> tuple[LadderHandler, Jobs]:
        return await self._writer.handler_for(LADDER_PARTITION_KEY), self._jobs

    @asynccontextmanager
    async def _changing(self, ladder_id: str) -> AsyncIterator[LadderAggregate]:
        handler = await self._writer.handler_for(LADDER_PARTITION_KEY)
        if (ladder := handler.ladders.get(ladder_id)) is None:
            await self._finished(handler, ladder_id)
            raise checks.over()
        async with handler.changing(ladder):
            yield ladder

    async def _finished(self, handler: LadderHandler, ladder_id: str) -> LadderState:
        """For a ladder that the handler does not hold."""
        await handler.lease.confirm_ownership()
        return await self._state(ladder_id)

    async def _require_playable(self, state: LadderState) -> None:
        match = announcement(state, trial_of(state, state.house[0]))
        del match.entrants[0]
        await self._tournaments.check_announcement(t.CheckAnnouncementRequest(announcement=match))

    def _unfinished(self, connection: Connection) -> list[tuple[LadderState, bytes]]:
        """A ladder with a record that cannot be read is left alone, as its state is not known."""
        damaged = self._projector.stopped_streams(connection)
        loaded = (projection.load(id_, connection) for id_ in queries.unfinished(connection) if id_ not in damaged)
        return [each for each in loaded if each]


def _entrant(state: LadderState, player_id: str) -> t.GetEntrantResponse:
    if player_id not in state.entrants:
        return t.GetEntrantResponse()
    return t.GetEntrantResponse(
        entrant=_outside(state.entrants[player_id]), number=list(state.entrants).index(player_id)
    )


def _outside(seat: Seat) -> Seat:
    return Seat(player_id=seat.player_id, name=seat.name, nonce=seat.nonce, control=CONTROL_OUTSIDE)
