"""Applies a director's act to the games that are in play."""

from collections.abc import Mapping
from typing import TypeVar

from rentier.game.live_game import LiveGame
from rentier.game.prompts_and_timeouts import TimedGame
from rentier.game.unloaded import UnloadedGame
from rentier.game.waiting import WaitingGame
from rentier.rules.commands import HOST
from rentier.v1 import game_pb2
from rentier.v1.game_pb2 import Remark
from rentier.v1.tournament_pb2 import TournamentRecord

_STOPS = {
    "rule": "a director ruled on its table",
    "replay": "a director had its table played again",
    "cancel": "its tournament was called off",
}
_FOR_ONE_GAME = ("rule", "replay", "withdraw", "disqualify", "add_time", "fine")
_Game = TypeVar("_Game", LiveGame, WaitingGame, UnloadedGame)


def stops(record: TournamentRecord) -> bool:
    return record.act.WhichOneof("kind") in _STOPS


def affected_games(record: TournamentRecord, games: Mapping[str, _Game]) -> list[_Game]:
    act, kind = record.act, record.act.WhichOneof("kind") or ""
    if kind in ("pause", "resume", "cancel") or (kind == "add_time" and not act.add_time.game_id):
        return [game for game in games.values() if game.tournament_id == record.tournament_id]
    if kind in _FOR_ONE_GAME and getattr(act, kind).game_id in games:
        return [games[getattr(act, kind).game_id]]
    return []


def apply_act(record: TournamentRecord, games: Mapping[str, LiveGame]) -> list[LiveGame]:
    """Returns the games that it may have changed."""
    act, kind, changed = record.act, record.act.WhichOneof("kind") or "", []
    for game in affected_games(record, games):
        length, now_ms = game.length, game.clock()
        if game.over:
            continue
        if kind in _STOPS:
            game.stop(now_ms, _STOPS[kind])
        elif kind in ("withdraw", "disqualify"):
            game.remove([getattr(act, kind).player], now_ms)
        elif isinstance(game, TimedGame) and (remark := _remark_for(record, game, now_ms)):
            game.remark(remark, must=True)
        changed += [game] * (game.length > length)
    return changed


def _remark_for(record: TournamentRecord, game: TimedGame, now_ms: int) -> Remark | None:
    act, paused_ms = record.act, game.timing.paused_ms
    remark = Remark(seat=HOST, time_ms=now_ms)
    if act.HasField("pause") and not paused_ms:
        remark.kind = game_pb2.REMARK_KIND_PAUSED
    elif act.HasField("resume") and paused_ms:
        remark.kind, remark.span_ms = game_pb2.REMARK_KIND_RESUMED, max(0, now_ms - paused_ms)
    elif act.HasField("add_time") and act.add_time.player in ("", *game.seat_of):
        remark.kind, remark.span_ms = game_pb2.REMARK_KIND_TIME_ADDED, act.add_time.span_ms
        remark.seat = game.seat_of.get(act.add_time.player, HOST)
    elif act.HasField("fine") and (seat := game.seat_called(act.fine.player)) is not None:
        remark.kind, remark.seat = game_pb2.REMARK_KIND_FINED, seat
    return remark if remark.kind else None
