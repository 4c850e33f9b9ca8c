"""Checks that the games' logs hold every acknowledged move and change of orders exactly once."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from rentier.audit.game import Requirements
from rentier.audit.jobs import AuditJob
from rentier.errors import NotFoundError
from rentier.platform.runtime.game_source import entries_of
from rentier.records.orders import OrdersInForce
from rentier.tools.load.channel import RetryingChannel
from rentier.tools.load.move_log import AcknowledgedMove, MoveLog
from rentier.v1.commands_pb2 import Command
from rentier.v1.game_pb2 import GameRecord, StandingOrders

_AUDITED = 20
_READS_AT_ONCE = 4
_FAULTS_KEPT = 100
_PASS = Command(**{"pass": {}})


@dataclass
class Verification:
    games: int = 0
    moves: int = 0
    orders: int = 0  # how often they were given or withdrawn
    moves_by_order: int = 0
    audited: int = 0
    fault_count: int = 0
    faults: list[str] = field(default_factory=list)

    def add(self, faults: Iterable[str]) -> None:
        for fault in faults:
            self.fault_count += 1
            if len(self.faults) < _FAULTS_KEPT:
                self.faults.append(fault)


async def verify(operator: RetryingChannel, move_log: MoveLog, settled: bool) -> Verification:
    """If the run has `settled`, every game is over and every command has had its outcome."""
    verification, games = Verification(), move_log.games
    sample, unread = {games[len(games) * n // _AUDITED] for n in range(_AUDITED) if games}, iter(games)

    async def read() -> None:
        for game_id in unread:
            entries, moves = await _entries(operator, game_id), move_log.moves_of(game_id)
            by_order = list(moves_by_order(entries))
            faults = list(differences(moves, entries, settled))
            faults += [f"record {seq} was played by order for a seat with none" for seq, has in by_order if not has]
            if game_id in sample:
                verification.audited += 1
                report = AuditJob.of(entries, game_id, Requirements(partial=not settled), None).judge().report
                faults += [] if report.ok else [f"the audit fails at record {report.seq}: {report.reason}"]
            verification.games += 1
            verification.moves += sum(not move.is_orders for move in moves)
            verification.orders += sum(move.is_orders for move in moves)
            verification.moves_by_order += len(by_order)
            verification.add(f"In {game_id}, {fault}." for fault in faults)

    await asyncio.gather(*(read() for _ in range(_READS_AT_ONCE)))
    return verification


def differences(acknowledged: Sequence[AcknowledgedMove], entries: Sequence[bytes], settled: bool) -> Iterator[str]:
    logged: defaultdict[str, list[AcknowledgedMove]] = defaultdict(list)
    for move in moves_in(entries):
        logged[move.command_id].append(move)
    for move in acknowledged:
        found, name = logged.pop(move.command_id, []), f"the acknowledged command {move.command_id}"
        if len(found) != 1:
            yield f"{name} is in the log {len(found)} times" if found else f"{name} is not in the log"
        elif found[0] != move:
            yield f"{name} was {_in_words(move)}, and the log has {_in_words(found[0])}"
    if settled:
        yield from (f"the command {command_id} is in the log, and was never acknowledged" for command_id in logged)


def moves_in(entries: Iterable[bytes]) -> Iterator[AcknowledgedMove]:
    """As their outcomes give them: a bid or a pass has the record that opened its auction."""
    opened = 0
    for record in map(GameRecord.FromString, entries):
        if record.command_id:
            yield AcknowledgedMove(record.command_id, record.seat, record.seq, record.command.SerializeToString())
        if (given := record.orders_given).command_id:
            yield AcknowledgedMove(given.command_id, given.seat, record.seq, given.orders.SerializeToString(), True)
        for command_id, answer in zip(record.answer_ids, record.command.close_auction.answers, strict=False):
            if command_id:
                command = Command(bid={"amount": answer.amount}) if answer.HasField("amount") else _PASS
                yield AcknowledgedMove(command_id, answer.seat, opened, command.SerializeToString())
        if any(event.HasField("auction_opened") for event in record.events):
            opened = record.seq


def moves_by_order(entries: Iterable[bytes]) -> Iterator[tuple[int, bool]]:
    """Each one's record, and whether its seat had orders then. That they play this very move is left to the audit."""
    in_force = OrdersInForce()
    for record in map(GameRecord.FromString, entries):
        if record.by_order:
            yield record.seq, record.seat in in_force
        elif not record.HasField("command"):
            in_force.note(record)


def _in_words(move: AcknowledgedMove) -> str:
    content = (StandingOrders if move.is_orders else Command).FromString(move.command)
    return f"seat {move.seat}'s `{' '.join(str(content).split())}` at record {move.seq}"


async def _entries(operator: RetryingChannel, game_id: str) -> list[bytes]:
    try:
        return await entries_of(operator.call, game_id)
    except NotFoundError:
        return []
