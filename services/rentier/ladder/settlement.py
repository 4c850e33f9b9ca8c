"""Works out how a match ended, from its runner's report and from the logs of its tournament and its games."""

from collections.abc import Iterable, Sequence

from rentier.domain.ladder.matches import seat_in_a_match, version_of
from rentier.domain.ladder.state import LadderState
from rentier.errors import NotFoundError
from rentier.platform.peers import Archive, Tournaments
from rentier.platform.runtime.game_source import entries_of
from rentier.platform.slices import in_slices
from rentier.v1 import game_pb2
from rentier.v1 import ladder_log_pb2 as log
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, GameRecord, Lapse, Seat
from rentier.v1.ladder_log_pb2 import Match, MatchEnded, ProgramFailure
from rentier.v1.ladder_service_pb2 import FinishJobRequest
from rentier.v1.tournament_pb2 import TournamentRecord
from rentier.v1.tournament_service_pb2 import ReadTournamentRequest

_MOST_CHARS = 500
_LAPSES = {
    game_pb2.CAUSE_TIMEOUT: (log.FAILURE_KIND_TIMEOUT, "ran out of time"),
    game_pb2.CAUSE_NO_SHOW: (log.FAILURE_KIND_NO_SHOW, "never connected, and forfeited the game"),
    game_pb2.CAUSE_BOT_ERROR: (log.FAILURE_KIND_BAD_MOVE, "raised an error"),
    game_pb2.CAUSE_ILLEGAL_ANSWER: (log.FAILURE_KIND_BAD_MOVE, "gave an answer that the rules refuse"),
    game_pb2.CAUSE_COMMAND_LIMIT: (log.FAILURE_KIND_BAD_MOVE, "gave too many commands in one turn"),
}
# What an interruption of the runner could have caused.
_MAY_BE_THE_RUNNERS = (log.FAILURE_KIND_TIMEOUT, log.FAILURE_KIND_NO_SHOW, log.FAILURE_KIND_CRASH)


class Settlement:
    def __init__(self, tournaments: Tournaments, archive: Archive) -> None:
        self._tournaments, self._archive = tournaments, archive

    async def ending_of(self, state: LadderState, match: Match, report: FinishJobRequest) -> MatchEnded:
        failures = _first_of_each_kind(each for each in report.failures if each.version in match.versions)
        if report.fault:
            return _void(match, f"its runner failed: {report.fault}")
        if unbuilt := [each for each in failures if each.kind == log.FAILURE_KIND_BUILD]:
            if match.kind == log.MATCH_KIND_TRIAL:
                return MatchEnded(number=match.number, failures=unbuilt)
            # It was built for its trial, so this runner may lack a compiler.
            return _void(match, f"the program of {state.seat_of(unbuilt[0].version).name} {unbuilt[0].detail}", unbuilt)
        records = await self._records_of(report.match_id)
        if flaw := _flaw_in(records, [seat_in_a_match(state, version) for version in match.versions]):
            return _void(match, flaw)
        ended = MatchEnded(number=match.number, final_hash=records[-1].previous_hash)
        for decided in (record.table_decided for record in records if record.HasField("table_decided")):
            ended.games.add(game_id=decided.game_id, ranking=map(version_of, decided.ranking))
            failures += await self._lapses_in(decided.game_id)
        if report.interrupted and any(each.kind in _MAY_BE_THE_RUNNERS for each in failures):
            return _void(match, "its runner was interrupted, which may have made a program fail")
        ended.failures.extend(_first_of_each_kind(failures))
        return ended

    async def _records_of(self, match_id: str) -> list[TournamentRecord]:
        entries: list[bytes] = []
        try:
            while more := await self._entries_after(match_id, len(entries)):
                entries += more
        except NotFoundError:
            return []
        return list(map(TournamentRecord.FromString, entries))

    async def _entries_after(self, match_id: str, seq: int) -> Sequence[bytes]:
        request = ReadTournamentRequest(tournament_id=match_id, from_seq=seq)
        return (await self._tournaments.read_tournament(request)).entries

    async def _lapses_in(self, game_id: str) -> list[ProgramFailure]:
        seats, failures = list[Seat](), list[ProgramFailure]()
        async for record in in_slices(map(GameRecord.FromString, await entries_of(self._archive.read_game, game_id))):
            seats = seats or list(record.opening.seats)
            for lapse in record.lapses:
                if lapse.cause in _LAPSES and seats[lapse.seat].control == CONTROL_OUTSIDE:
                    failures.append(_failure_of(lapse, seats[lapse.seat], record))
        return failures


def _flaw_in(records: Sequence[TournamentRecord], seats: Sequence[Seat]) -> str:
    """Why this tournament cannot count as the match, as a clause. Empty if it can."""
    if not (records and records[-1].seal):
        return "its runner stopped before it was over"
    entered = [record.entered.entrant for record in records if record.HasField("entered")]
    if [(each.player_id, each.bot_hash) for each in entered] != [(each.player_id, each.bot_hash) for each in seats]:
        return "its id had been used for another match before a restore"
    for record in records:
        if record.closing.cancel_reason or record.table_decided.ruled or record.HasField("restored"):
            return "it was stopped, ruled on or restored from a backup"
        if record.table_decided.void_reason:
            return f"its game {record.table_decided.game_id} is void: {record.table_decided.void_reason}"
    return ""


def _failure_of(lapse: Lapse, seat: Seat, record: GameRecord) -> ProgramFailure:
    kind, words = _LAPSES[lapse.cause]
    detail = f"{words} ({lapse.detail.removesuffix('.')})" if lapse.detail else words
    version = version_of(seat.player_id)
    return ProgramFailure(version=version, game_id=record.game_id, seq=record.seq, kind=kind, detail=detail)


def _first_of_each_kind(failures: Iterable[ProgramFailure]) -> list[ProgramFailure]:
    first: dict[tuple[int, str, int], ProgramFailure] = {}
    for failure in failures:
        if first.setdefault((failure.version, failure.game_id, failure.kind), failure) is failure:
            failure.detail = _plain(failure.detail)
    return list(first.values())


def _void(match: Match, reason: str, failures: Iterable[ProgramFailure] = ()) -> MatchEnded:
    return MatchEnded(number=match.number, void_reason=_plain(reason), failures=failures)


def _plain(text: str) -> str:
    """Part of it may come from a program, and it is shown in terminals."""
    return "".join(letter if letter.isprintable() else " " for letter in text[:_MOST_CHARS])
