"""Standings, tables, acts and status, which any instance works out from a tournament's records."""

from collections.abc import Iterable, Iterator, Sequence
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
from rentier.platform.slices import in_slices
from rentier.records.ids import game_id_of
from rentier.records.keys import Keyring
from rentier.tournament import large_fields
from rentier.tournament.act_checks import entrant_called
from rentier.tournament.replicas import Read, Replica, Replicas, Standings, TableList
from rentier.v1 import tournament_service_pb2 as api
from rentier.v1.tournament_pb2 import Placed, TournamentRecord

_MOST_LISTED = 200
# The standings of a larger field take a while to work out, so a table's result may take this long to show in them.
_MOST_WITHOUT_DELAY = 1000
_STALE_MS, _STALE_MS_PER_ENTRANT = 5000, 0.25
_MOST_TABLE_LISTS = 8
# An act's words and reason can make a long line.
_MOST_ACTS_IN_A_PAGE = 200
# So can a ruling's reason, and a gRPC client takes 4 MB.
_MOST_PAGE_BYTES = 2 << 20


class Reports:
    def __init__(self, read: Read, clock: Clock, keys: Keyring) -> None:
        self._replicas, self._clock, self._keys = Replicas(read), clock, keys

    async def state(self, tournament_id: str) -> TournamentState:
        """It may change at the caller's next await."""
        async with self._replicas.current(tournament_id) as replica:
            return replica.state

    async def standings(self, request: api.ListStandingsRequest) -> api.ListStandingsResponse:
        async with self._replicas.current(request.tournament_id) as replica:
            state, final = replica.state, replica.state.over
            found = await replica.matching(request.search, clubs=True) if request.search else set()
        if final and not state.cancel_reason:
            lines: Sequence[Placed] = state.placed
        elif large_fields.is_slow_to_rank(state):
            lines = await large_fields.to_the_end(_large_placings(replica, is_a_later_page=bool(request.page_token)))
        else:
            lines = _placings(replica)
        if request.search:
            found.add(state.number_of.get(request.search, -1))
            lines = [line async for line in in_slices(lines) if state.number_of[line.player_id] in found]
        page, token = page_of_list(lines, request)
        response = api.ListStandingsResponse(
            next_page_token=token, tie_breaks=state.plan.tie_breaks, final=final, total=len(lines)
        )
        async for placed in in_slices(page):
            entered, (low, high) = (
                state.entries[state.number_of[placed.player_id]],
                win_interval(placed.wins, placed.games),
            )
            seat = entered.entrant
            response.standings.add(
                name=seat.name, bot=seat.bot, club=entered.club, placed=placed, win_rate_low=low, win_rate_high=high
            )
        return response

    async def tables(self, request: api.ListTablesRequest) -> api.ListTablesResponse:
        async with self._replicas.current(request.tournament_id) as replica:
            state, (games, byes) = replica.state, await _table_list(replica, request)
            page, token = page_of_list(games, request, most=MOST_LINES // 4)
            tables = [line async for line in in_slices(_within_size(_table_line(state, game) for game in page))]
        if len(tables) < len(page):
            token = page_of_list(games, request, most=len(tables))[1]
        response = api.ListTablesResponse(tables=tables, next_page_token=token, total=len(games))
        async for round_, entrant in in_slices(() if token else byes):
            response.byes.add(round=round_, name=state.entries[entrant].entrant.name)
        return response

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


def _placings(replica: Replica) -> Sequence[Placed]:
    state = replica.state
    if replica.standings is None or replica.standings.length != state.length:
        replica.standings = Standings(placings(state), state.length, len(state.acts), steady_clock())
    return replica.standings.lines


async def _large_placings(replica: Replica, *, is_a_later_page: bool) -> Sequence[Placed]:
    """A later page is of the same standings as the first, unless another caller has had them made anew."""
    state, length = replica.state, replica.state.length
    async with replica.ranking:
        known = replica.standings
        if not (known and (is_a_later_page or known.length >= length or _is_recent(known, state))):
            async with replica.reading:
                snapshot, length, acts = await large_fields.snapshot_of(state), state.length, len(state.acts)
            lines, replica.rated = await large_fields.rank(snapshot, replica.rated)
            known = replica.standings = Standings(lines, length, acts, steady_clock())
        return known.lines


def _is_recent(known: Standings, state: TournamentState) -> bool:
    may_lag = len(state.entries) > _MOST_WITHOUT_DELAY and bool(state.in_play) and known.acts == len(state.acts)
    return may_lag and steady_clock() - known.time_ms < max(_STALE_MS, _STALE_MS_PER_ENTRANT * len(state.entries))


async def _table_list(replica: Replica, request: api.ListTablesRequest) -> TableList:
    """It is kept for the later pages, until the log grows."""
    state, kept, key = replica.state, replica.table_lists, (request.round, request.search, request.player)
    if key in kept and not request.game_ids:
        return kept[key]
    games = _named_games(state, request.game_ids) if request.game_ids else _games_of(state, request.round)
    wanted = await replica.matching(request.search, clubs=False) if request.search else None
    if request.player:
        number = entrant_called(state, request.player)
        wanted = {number} if wanted is None else wanted & {number}

    def is_wanted(round_: int, *entrants: int) -> bool:
        return request.round in (0, round_) and (wanted is None or not wanted.isdisjoint(entrants))

    found = TableList(
        [game async for game in in_slices(games) if is_wanted(game.round, *game.seats)],
        [bye async for bye in in_slices(() if request.game_ids else state.byes) if is_wanted(*bye)],
    )
    if not request.game_ids and len(kept) < _MOST_TABLE_LISTS:
        kept[key] = found
    return found


def _named_games(state: TournamentState, game_ids: Sequence[str]) -> Iterable[TableGame]:
    if len(game_ids) > MOST_GAME_IDS:
        raise LimitError(f"A request names at most {MOST_GAME_IDS} games, not {len(game_ids):,}.", "ID_LIMIT")
    return [state.games[each] for each in dict.fromkeys(game_ids) if each in state.games]


def _games_of(state: TournamentState, round_: int) -> Iterator[TableGame]:
    """Those that count or are yet to begin, of one round or else of all."""
    replays = {(game.round, game.table): [game] for game in state.to_seat.values()}
    for began in state.rounds:
        for table in range(1, began.tables + 1) if round_ in (0, began.round) else ():
            place = began.round, table
            yield from state.tables[place] if place in state.tables else replays.get(place, [])
    yield from state.drawn.values()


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
