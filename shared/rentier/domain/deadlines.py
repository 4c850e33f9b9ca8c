"""Shifts a position's deadlines from one clock to another."""

from rentier.v1.position_pb2 import Position


def shift_deadlines(position: Position, by_ms: int) -> None:
    if by_ms and position.waiting.deadline_ms:
        position.waiting.deadline_ms += by_ms
    if by_ms and position.time_up_ms:
        position.time_up_ms += by_ms
