"""The clock presets, the limits on a clock's settings, and shifting the deadlines that it sets."""

from rentier.errors import InputError
from rentier.v1.game_pb2 import Clock
from rentier.v1.position_pb2 import Position

_SECOND, _MINUTE, _DAY = 1000, 60_000, 86_400_000

PRESETS = {
    "bots": Clock(decision_ms=2 * _SECOND, bank_ms=_MINUTE, no_show_ms=_MINUTE, actions_per_turn=200),
    "live": Clock(decision_ms=30 * _SECOND, bank_ms=5 * _MINUTE, no_show_ms=3 * _MINUTE, actions_per_turn=100),
    "days": Clock(decision_ms=_DAY, bank_ms=3 * _DAY, no_show_ms=2 * _DAY, actions_per_turn=100),
}
_BOUNDS = {
    "decision_ms": (10, 14 * _DAY),
    "bank_ms": (0, 30 * _DAY),
    "no_show_ms": (100, 14 * _DAY),
    "actions_per_turn": (5, 1000),
}


def whole_clock(given: Clock) -> Clock:
    """With every figure filled in from its preset."""
    name = given.preset or "bots"
    if name not in PRESETS:
        raise InputError(f"There is no clock called {name[:40]!r}; choose from {', '.join(PRESETS)}.")
    clock = Clock(preset=name)
    for key, (least, most) in _BOUNDS.items():
        value = getattr(given if given.HasField(key) else PRESETS[name], key)
        if not least <= value <= most:
            raise InputError(f"The clock's {key} must be from {least:,} to {most:,}, not {value:,}.")
        setattr(clock, key, value)
    return clock


def shift_deadlines(position: Position, by_ms: int) -> None:
    if by_ms and position.waiting.deadline_ms:
        position.waiting.deadline_ms += by_ms
    if by_ms and position.time_up_ms:
        position.time_up_ms += by_ms
