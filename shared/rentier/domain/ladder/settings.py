"""The defaults of a ladder's settings, and their bounds."""

from google.protobuf.message import Message

from rentier.errors import InputError
from rentier.v1.game_pb2 import Clock
from rentier.v1.ladder_log_pb2 import LadderSettings

FORMAT_VERSION = 1
MOST_ENTRANTS = 2000
HOUSE_BOTS = ("random", "buyer", "cautious", "trader", "expert")
CLOCK = Clock(decision_ms=1000, bank_ms=10_000, no_show_ms=20_000)
"""Shorter than a tournament's, since a program that hangs keeps a core from other matches."""

# The default, the least and the most.
_SETTINGS = {
    "submissions_per_day": (10, 1, 1000),
    "cores": (2, 1, 1000),
    "table_size": (4, 2, 6),
    "final_rounds": (25, 1, 1000),
    "enough_games": (1000, 1, 10**9),
}
_LIMITS = {"memory_mb": (512, 64, 65_536), "cpu_s": (10, 1, 3600), "build_s": (120, 1, 3600)}
_LATEST_MS = 2**45  # in the year 3084


def whole_settings(given: LadderSettings, has_roster: bool) -> LadderSettings:
    """With every default filled in. Raises `InputError`."""
    settings = LadderSettings(deadline_ms=given.deadline_ms)
    settings.open_to_code = given.open_to_code if given.HasField("open_to_code") else not has_roster
    _fill_in(settings, given, _SETTINGS)
    _fill_in(settings.limits, given.limits, _LIMITS)
    check_deadline(settings.deadline_ms)
    return settings


def check_deadline(deadline_ms: int) -> None:
    if not 0 <= deadline_ms <= _LATEST_MS:
        raise InputError(f"A deadline is in milliseconds since 1970, which {deadline_ms:,} cannot be.")


def _fill_in(whole: Message, given: Message, bounds: dict[str, tuple[int, int, int]]) -> None:
    for key, (usual, least, most) in bounds.items():
        value = getattr(given, key) or usual
        if not least <= value <= most:
            raise InputError(f"The ladder's {key} must be from {least:,} to {most:,}, not {value:,}.")
        setattr(whole, key, value)
