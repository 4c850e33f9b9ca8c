"""Implements the public WatchService: reading and following games and tournaments."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import ExitStack
from functools import partial

from rentier.errors import NotFoundError
from rentier.gateway.cursors import require_within
from rentier.gateway.followed_game import FollowedGame
from rentier.gateway.followed_log import read_event, read_game
from rentier.gateway.journal import Journal
from rentier.gateway.roles import EVERY_ROLE, STAFF, allow
from rentier.gateway.subscriptions import Subscriptions
from rentier.gateway.visibility import EventVisibility
from rentier.platform.game_cache import GameCache
from rentier.platform.paging import page_of_list
from rentier.platform.peers import Archive, Bank, Games, Notifications, Tournaments
from rentier.platform.tokens import Identity
from rentier.records.ids import is_a_game_id
from rentier.v1 import tournament_service_pb2 as t
from rentier.v1 import watch_pb2 as api
from rentier.v1.archive_service_pb2 import (
    ListGamesRequest,
    ListGamesResponse,
    ListLapsesRequest,
    ListLapsesResponse,
    ReadGameRequest,
    ReadGameResponse,
)
from rentier.v1.bank_service_pb2 import GetStatementRequest, GetStatementResponse
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.notification_service_pb2 import GetFeedRequest, GetFeedResponse
from rentier.v1.tournament_pb2 import TournamentRecord


class WatchCalls:
    def __init__(
        self,
        subscriptions: Subscriptions,
        events: EventVisibility,
        archive: Archive,
        bank: Bank,
        notifications: Notifications,
        games: Games,
        tournaments: Tournaments,
    ) -> None:
        self._subscriptions, self._events, self._archive, self._bank = subscriptions, events, archive, bank
        self._notifications, self._games, self._tournaments = notifications, games, tournaments
        self._journals = GameCache(archive, Journal)

    @allow(*EVERY_ROLE)
    async def list_games(self, who: Identity, request: ListGamesRequest) -> ListGamesResponse:
        request.tournament_id, hidden = await self._events.narrow(who, request.tournament_id, request.player_id)
        request.public_only = request.public_only or hidden
        listing = await self._archive.list_games(request)
        if who.event_id or who.role not in STAFF:
            listing.ClearField("damaged")  # it names the games of every event
        return listing

    @allow(*EVERY_ROLE)
    async def get_game(self, who: Identity, request: api.GetGameRequest) -> api.GetGameResponse:
        await self._events.require_shown(who, request.game_id)
        return await self._games.get_game(request)

    @allow(*EVERY_ROLE)
    async def read_game(self, who: Identity, request: ReadGameRequest) -> ReadGameResponse:
        await self._events.require_shown(who, request.game_id)
        batch = await self._archive.read_game(request)
        if not batch.entries:
            await require_within(request.game_id, request.from_seq, partial(read_game, self._archive))
        return batch

    @allow(*EVERY_ROLE)
    async def get_feed(self, who: Identity, request: GetFeedRequest) -> GetFeedResponse:
        await self._events.require_shown(who, request.game_id)
        return await self._notifications.get_feed(request)

    @allow(*EVERY_ROLE)
    async def get_statement(self, who: Identity, request: GetStatementRequest) -> GetStatementResponse:
        await self._events.require_shown(who, request.game_id)
        return await self._bank.get_statement(request)

    @allow(*EVERY_ROLE)
    async def get_journal(self, who: Identity, request: api.GetJournalRequest) -> api.GetJournalResponse:
        await self._events.require_shown(who, request.game_id)
        lines, token = page_of_list((await self._journals.of(request.game_id)).lines, request)
        return api.GetJournalResponse(lines=map(api.JournalLine.FromString, lines), next_page_token=token)

    @allow(*EVERY_ROLE)
    async def get_tournament(self, who: Identity, request: t.GetTournamentRequest) -> t.GetTournamentResponse:
        request.tournament_id = await self._events.require_visible(who, request.tournament_id)
        return await self._events.service_of(request.tournament_id).get_tournament(request)

    @allow(*EVERY_ROLE)
    async def read_tournament(self, who: Identity, request: t.ReadTournamentRequest) -> t.ReadTournamentResponse:
        request.tournament_id = await self._events.require_visible(who, request.tournament_id)
        batch = await self._tournaments.read_tournament(request)
        if not batch.entries:
            await require_within(request.tournament_id, request.from_seq, partial(read_event, self._tournaments))
        return batch

    @allow(*EVERY_ROLE)
    async def list_standings(self, who: Identity, request: t.ListStandingsRequest) -> t.ListStandingsResponse:
        request.tournament_id = await self._events.require_visible(who, request.tournament_id)
        return await self._tournaments.list_standings(request)

    @allow(*EVERY_ROLE)
    async def list_lapses(self, who: Identity, request: ListLapsesRequest) -> ListLapsesResponse:
        request.tournament_id = await self._events.require_visible(who, request.tournament_id)
        return await self._archive.list_lapses(request)

    @allow(*EVERY_ROLE)
    async def list_tables(self, who: Identity, request: t.ListTablesRequest) -> t.ListTablesResponse:
        request.tournament_id = await self._events.require_visible(who, request.tournament_id)
        return await self._tournaments.list_tables(request)

    @allow(*EVERY_ROLE)
    async def get_agenda(self, who: Identity, request: t.GetAgendaRequest) -> t.GetAgendaResponse:
        request.tournament_id = await self._events.require_visible(who, request.tournament_id)
        return await self._tournaments.get_agenda(request)

    @allow(*EVERY_ROLE)
    async def list_acts(self, who: Identity, request: t.ListActsRequest) -> t.ListActsResponse:
        request.tournament_id = await self._events.require_visible(who, request.tournament_id)
        return await self._tournaments.list_acts(request)

    @allow(*EVERY_ROLE)
    async def list_ratings(self, who: Identity, request: t.ListRatingsRequest) -> t.ListRatingsResponse:
        request.public_only = request.public_only or bool(who.event_id) or who.role not in STAFF
        return await self._tournaments.list_ratings(request)

    @allow(*EVERY_ROLE)
    async def watch_game(
        self, who: Identity, request: api.WatchGameRequest
    ) -> AsyncGenerator[api.WatchGameResponse, None]:
        event_id = await self._events.require_shown(who, request.game_id)
        cursor, shown, wakeup = request.from_seq, None, asyncio.Event()
        with self._subscriptions.game(request.game_id, wakeup.set) as game:
            if cursor > game.length:
                await require_within(request.game_id, cursor, partial(read_game, self._archive))
            await self._until_begun(game, event_id, wakeup)
            while True:
                wakeup.clear()
                if game.failure:
                    raise game.failure
                entries = game.entries_from(cursor)
                if entries is None or not (entries or game.position != shown):
                    if entries is not None and game.over:
                        return
                    await wakeup.wait()
                    continue
                cursor += len(entries)
                shown = game.position if cursor >= game.length else None
                response = api.WatchGameResponse(records=map(GameRecord.FromString, entries), next_seq=cursor)
                if shown is not None:
                    game.show_position(response.position)
                yield response

    async def _until_begun(self, game: FollowedGame, event_id: str, wakeup: asyncio.Event) -> None:
        with ExitStack() as following:
            event = None
            while not game.length and not game.failure:
                if game.not_begun and event is None:
                    lone_game = await self._events.lone_game_of(event_id)
                    if game.id != lone_game if lone_game else not is_a_game_id(game.id):
                        break
                    event = following.enter_context(self._subscriptions.event(event_id, wakeup.set))
                    continue
                if event and (event.over or event.failure):
                    await self._games.get_game(api.GetGameRequest(game_id=game.id))  # it may have come and gone
                wakeup.clear()
                if not game.length:
                    await wakeup.wait()
            else:
                return
        raise NotFoundError(f"There is no game {game.id!r}.")

    @allow(*EVERY_ROLE)
    async def watch_tournament(
        self, who: Identity, request: api.WatchTournamentRequest
    ) -> AsyncGenerator[api.WatchTournamentResponse, None]:
        event_id = await self._events.require_visible(who, request.tournament_id)
        cursor, wakeup = request.from_seq, asyncio.Event()
        with self._subscriptions.event(event_id, wakeup.set) as event:
            if cursor > event.length:
                await require_within(event_id, cursor, partial(read_event, self._tournaments))
            while not event.over or cursor < event.length:
                wakeup.clear()
                if event.failure:
                    raise event.failure
                if entries := event.entries_from(cursor):
                    cursor += len(entries)
                    yield api.WatchTournamentResponse(
                        records=map(TournamentRecord.FromString, entries), next_seq=cursor
                    )
                else:
                    await wakeup.wait()
