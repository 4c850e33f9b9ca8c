"""Makes the answers to queries from a ladder's state."""

from collections.abc import Collection, Iterable, Mapping
from itertools import pairwise

from rentier.domain.ladder import final
from rentier.domain.ladder.ratings import interval_of
from rentier.domain.ladder.standings import standings
from rentier.domain.ladder.state import LadderState
from rentier.platform.slices import in_slices
from rentier.records.ids import LADDER
from rentier.v1 import ladder_pb2 as api
from rentier.v1.ladder_log_pb2 import LadderRecord
from rentier.v1.tournament_service_pb2 import GetTournamentResponse


def summary(state: LadderState, now_ms: int) -> api.Ladder:
    return api.Ladder(
        ladder_id=state.id,
        name=state.opening.terms.name,
        phase=state.phase(now_ms),
        settings=state.settings,
        private=state.opening.terms.private,
        paused=state.paused,
        entrants=len(state.entrants),
        playing=len(state.chosen),
        games=state.ladder.total_games,
        final_tables=final.table_count(state),
        final_tables_done=len(state.final_tables_done),
        length=state.length,
        created_ms=state.first.time_ms,
        cancel_reason=state.closing.cancel_reason if state.closing else "",
        house_bots=[seat.name for seat in state.opening.house_bots],
    )


def as_an_event(state: LadderState, now_ms: int) -> GetTournamentResponse:
    ladder = summary(state, now_ms)
    return GetTournamentResponse(
        tournament_id=state.id,
        format=LADDER,
        finished=state.over,
        host_key=state.opening.host_key,
        open=state.settings.open_to_code and ladder.phase == api.LADDER_PHASE_OPEN,
        **{key: getattr(ladder, key) for key in ("name", "entrants", "private", "cancel_reason", "created_ms")},
    )


async def history(state: LadderState, moments: Iterable[LadderRecord], only: Collection[str]) -> list[api.RatingSeries]:
    series: dict[str, api.RatingSeries] = {}
    async for record in in_slices(moments):
        for line in record.rated.ratings:
            version = state.versions[line.version]
            if version.player_id in state.disqualified or (only and version.player_id not in only):
                continue
            if version.player_id not in series:
                name, is_house = state.seat_of(line.version).name, line.version in state.house
                series[version.player_id] = api.RatingSeries(player_id=version.player_id, name=name, house=is_house)
            point = series[version.player_id].points.add(time_ms=record.time_ms, submission=version.submission)
            point.rating, (point.low, point.high) = round(line.rating, 1), interval_of(line)
    return list(series.values())


def name_the_players(state: LadderState, played: api.PlayedMatch) -> None:
    for number in played.match.versions:
        version, name = state.versions[number], state.seat_of(number).name
        played.players.add(version=number, player_id=version.player_id, name=name, submission=version.submission)


def roster(state: LadderState, rows: Mapping[str, api.RosterRow]) -> list[api.RosterEntrant]:
    on_the_ladder = _with_shared_ranks(standings(state, of_final=False, with_house=False))
    in_the_final = _with_shared_ranks(standings(state, of_final=True)) if state.final_began else {}
    entrants = []
    for player_id, seat in state.entrants.items():
        row = rows.get(player_id, api.RosterRow())
        entrant = api.RosterEntrant(
            player_id=player_id,
            row=api.RosterRow(name=seat.name, roster_id=row.roster_id, email=row.email),
            latest=next(reversed(state.versions_of[player_id]), None),
            chosen=state.chosen.get(player_id),
            ladder=on_the_ladder.get(player_id),
            final=in_the_final.get(player_id),
            disqualified=player_id in state.disqualified,
        )
        entrants.append(entrant)
    return entrants


def _with_shared_ranks(lines: list[api.LadderStanding]) -> dict[str, api.LadderStanding]:
    """By entrant. These become grades, so who submitted first must not tell equals apart."""
    for above, line in pairwise(lines):
        if (line.HasField("rating"), line.rating) == (above.HasField("rating"), above.rating):
            line.rank = above.rank
    return {line.player_id: line for line in lines}
