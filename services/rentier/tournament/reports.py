"""Standings, tables, acts and status, which any instance works out from a tournament's records."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from rentier.domain.pairing.ratings import win_interval
from rentier.domain.tournament import TableGame, TournamentState
from rentier.domain.tournament.holds import hold_on, missing_key
from rentier.domain.tournament.lookup import MOST_GAME_IDS
from rentier.domain.tournament.placings import placings
from rentier.domain.tournament.results import result_of
from rentier.domain.tournament.wording import act_in_words
from rentier.errors import LimitError
from rentier.platform.clock import Clock, steady_clock
from rentier.platform.paging import MOST_LINES, page_of_list
from rentier.records.ids import game_id_of
from rentier.records.keys import Keyring
from rentier.text.words import searchable
from rentier.tournament.act_checks import entrant_called
from rentier.v1 import tournament_service_pb2 as api
from rentier.v1.tournament_pb2 import Placed, TournamentRecord

_MOST_RECORDS_CACHED = 200_000
_OPENING = 1000  # what an event counts for by itself, in records
_MOST_LISTED = 200
# The standings of a larger field take a while to work out, so a table's result may take this long to show in them.
_LARGE_FIELD = 1000
_STALE_MS = 5000
# An act's words and reason can make a long line.
_MOST_ACTS_IN_A_PAGE = 200
# So can a ruling's reason, and a gRPC client takes 4 MB.
_MOST_PAGE_BYTES = 2 << 20


@dataclass
class _Cached:
    state: TournamentState | None = None
    reading: asyncio.Lock = field(default_factory=asyncio.Lock)
    names: list[tuple[str, str]] = field(default_factory=list)  # and clubs, as they are searched
    standings: Sequence[Placed] = ()
    standings_of: tuple[int, int, int] = (0, 0, 0)  # the log's length, the number of acts, and the time


class Reports:
    def __init__(
        self,
        read: Callable[[api.ReadTournamentRequest], Awaitable[api.ReadTournamentResponse]],
        clock: Clock,
        keys: Keyring,
    ) -> None:
        self._read, self._clock, self._keys = read, clock, keys
        self._cached: dict[str, _Cached] = {}  # the one used longest ago first

    async def state(self, tournament_id: str) -> TournamentState:
        cached = self._cached.get(tournament_id) or _Cached()
        async with cached.reading:
            while True:
                request = api.ReadTournamentRequest(
                    tournament_id=tournament_id, from_seq=cached.state.length if cached.state else 0
                )
                entries = (await self._read(request)).entries
                for record in map(TournamentRecord.FromString, entries):
                    if cached.state:
                        cached.state.apply(record)
                    else:
                        cached.state = TournamentState(record)
                self._remember(tournament_id, cached)
                if cached.state and len(entries) < MOST_LINES:
                    return cached.state
                await asyncio.sleep(0)

    def _remember(self, tournament_id: str, cached: _Cached) -> None:
        is_new = self._cached.pop(tournament_id, None) is None
        while (
            is_new
            and sum(_OPENING + (x.state.length if x.state else 0) for x in self._cached.values()) > _MOST_RECORDS_CACHED
        ):
            del self._cached[next(iter(self._cached))]
        self._cached[tournament_id] = cached

    async def standings(self, request: api.ListStandingsRequest) -> api.ListStandingsResponse:
        state = await self.state(request.tournament_id)
        lines = self._placings(state)
        if request.search:
            found = {state.id_of(entrant) for entrant in self._matching(state, request.search, clubs=True)}
            lines = [line for line in lines if line.player_id in found or line.player_id == request.search]
        page, token = page_of_list(lines, request)
        response = api.ListStandingsResponse(
            next_page_token=token, tie_breaks=state.plan.tie_breaks, final=state.over, total=len(lines)
        )
        for placed in page:
            entered, (low, high) = (
                state.entries[state.number_of[placed.player_id]],
                win_interval(placed.wins, placed.games),
            )
            seat = entered.entrant
            response.standings.add(
                name=seat.name, bot=seat.bot, club=entered.club, placed=placed, win_rate_low=low, win_rate_high=high
            )
        return response

    def _matching(self, state: TournamentState, search: str, *, clubs: bool) -> set[int]:
        names, wanted = self._cached[state.id].names, searchable(search)
        names += [(searchable(each.entrant.name), searchable(each.club)) for each in state.entries[len(names) :]]
        return {number for number, (name, club) in enumerate(names) if wanted in name or (clubs and wanted in club)}

    def _placings(self, state: TournamentState) -> Sequence[Placed]:
        if state.over and not state.cancel_reason:
            return state.placed
        cached = self._cached[state.id]
        length, acts, time_ms = cached.standings_of
        recent = len(state.entries) > _LARGE_FIELD and acts == len(state.acts) and steady_clock() - time_ms < _STALE_MS
        if length != state.length and not (recent and state.in_play):
            cached.standings, cached.standings_of = placings(state), (state.length, len(state.acts), steady_clock())
        return cached.standings

    async def tables(self, request: api.ListTablesRequest) -> api.ListTablesResponse:
        state = await self.state(request.tournament_id)
        games = [game for game in _games_of(state, request.game_ids) if request.round in (0, game.round)]
        wanted = self._matching(state, request.search, clubs=False) if request.search else None
        if request.player:
            number = entrant_called(state, request.player)
            wanted = {number} if wanted is None else wanted & {number}
        if wanted is not None:
            games = [game for game in games if not wanted.isdisjoint(game.seats)]
        page, token = page_of_list(games, request, most=MOST_LINES // 4)
        tables = [*_within_size(_table_line(state, game) for game in page)]
        if len(tables) < len(page):
            token = page_of_list(games, request, most=len(tables))[1]
        byes = [
            api.ByeLine(round=round_, name=state.entries[entrant].entrant.name)
            for round_, entrant in (() if request.game_ids else state.byes)
            if request.round in (0, round_) and not token and (wanted is None or entrant in wanted)
        ]
        return api.ListTablesResponse(tables=tables, next_page_token=token, byes=byes, total=len(games))

    async def acts(self, request: api.ListActsRequest) -> api.ListActsResponse:
        state = await self.state(request.tournament_id)
        page, token = page_of_list(state.acts, request, most=_MOST_ACTS_IN_A_PAGE)
        return api.ListActsResponse(acts=[_act_line(state, record) for record in page], next_page_token=token)

    async def agenda(self, request: api.GetAgendaRequest) -> api.GetAgendaResponse:
        state = await self.state(request.tournament_id)
        hold = hold_on(state, self._clock(), protests_open=True)
        waiting_for = hold.sentence if hold else "It is about to move on."
        if not state.over and self._keys.find(state.opening.host_key) is None:
            waiting_for = f"{waiting_for} {missing_key(state)}" if hold else missing_key(state)
        return api.GetAgendaResponse(
            waiting_for=waiting_for,
            paused=state.paused and not state.over,
            due_ms=hold.due_ms if hold else 0,
            protests=[_act_line(state, record) for record in islice(state.protests.values(), _MOST_LISTED)],
            in_play=islice(state.in_play, _MOST_LISTED),
            terms=state.terms,
            stage=state.competition.stage,
            announcement=_act_line(state, state.announcement) if state.announcement else None,
            records=state.length,
            rounds=state.rounds,
            too_few_players=state.has_too_few_players,
            formats=[stage.format for stage in state.plan.stages],
        )


def _games_of(state: TournamentState, game_ids: Sequence[str]) -> list[TableGame]:
    """Those that are named, or else all that count or are yet to begin."""
    if len(game_ids) > MOST_GAME_IDS:
        raise LimitError(f"A request names at most {MOST_GAME_IDS} games, not {len(game_ids):,}.", "ID_LIMIT")
    if game_ids:
        return [state.games[each] for each in dict.fromkeys(game_ids) if each in state.games]
    replays = {(game.round, game.table): [game] for game in state.to_seat.values()}
    tables = replays | state.tables
    return [*(game for place in sorted(tables) for game in tables[place]), *state.drawn.values()]


def _within_size(lines: Iterable[api.TableLine]) -> Iterator[api.TableLine]:
    size = 0
    for line in lines:
        yield line
        if (size := size + line.ByteSize()) > _MOST_PAGE_BYTES:
            return


def _table_line(state: TournamentState, game: TableGame) -> api.TableLine:
    seats = [state.entries[entrant].entrant.name for entrant in game.seats]
    line = api.TableLine(round=game.round, table=game.table, seats=seats, attempt=game.attempt, rotation=game.rotation)
    line.game_id = game.id or game_id_of(state.id, game.round, game.table, game.attempt, game.rotation)
    line.result.CopyFrom(result_of(state, game))
    line.waiting = game.id not in state.games
    if result := game.result:
        line.ranking.extend(map(state.name_of, result.ranking))
        line.absent.extend(map(state.name_of, result.absent))
        line.void_reason, line.ruled = result.void_reason, result.ruled
    return line


def _act_line(state: TournamentState, record: TournamentRecord) -> api.ActLine:
    return api.ActLine(seq=record.seq, time_ms=record.time_ms, act=record.act, text=act_in_words(state, record.act))
