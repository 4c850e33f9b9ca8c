"""Groups a bot's lapses into distinct failures, each with a traceback of the bot's own code."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from traceback import StackSummary, format_exception_only, walk_tb
from types import FrameType

from rentier.bots.table import Lapse
from rentier.rules.refusals import Refusal

_MOST_CAUSES = 3


@dataclass(frozen=True)
class Failure:
    """`detail`, `traceback` and `game` are those of its first time."""

    bot: str
    method: str
    cause: str
    origin: str  # where an exception came from, or which rule refused which command
    detail: str
    traceback: str  # empty unless the bot raised an exception
    game: int
    count: int = 1
    games: int = 1

    @property
    def key(self) -> tuple[str, ...]:
        return self.bot, self.method, self.cause, self.origin

    def with_later(self, other: "Failure") -> "Failure":
        return replace(self, count=self.count + other.count, games=self.games + other.games)


def failures_in(game: int, lapses: Iterable[Lapse], names: Sequence[str]) -> list[Failure]:
    """`names` has each seat's bot."""
    alike: dict[tuple[str, str, str, str], list[Lapse]] = {}
    for lapse in lapses:
        alike.setdefault((names[lapse.seat], f"on_{lapse.decision}", lapse.cause, _origin(lapse)), []).append(lapse)
    return [Failure(*key, each[0].detail, _traceback(each[0]), game, len(each)) for key, each in alike.items()]


def _origin(lapse: Lapse) -> str:
    """It leaves out the message, whose names and figures differ from one time to the next."""
    if lapse.cause == "illegal_answer" and isinstance(lapse.error, Refusal):
        return f"{lapse.detail.partition(':')[0]} {lapse.error.code}"
    if lapse.error is None:
        return lapse.detail
    places = [f"{frame.f_code.co_filename}:{line}" for frame, line in _own_frames(lapse.error)]
    return " ".join([type(lapse.error).__name__, *places[-1:]])


def _traceback(lapse: Lapse) -> str:
    error, parts = lapse.error if lapse.cause == "bot_error" else None, list[str]()
    while error is not None and len(parts) <= _MOST_CAUSES:
        frames = StackSummary.extract(iter(_own_frames(error))).format()
        parts.insert(0, "".join(["Traceback (most recent call last):\n", *frames, *format_exception_only(error)]))
        error = error.__cause__ if error.__suppress_context__ else error.__context__
    return "That led to:\n".join(parts).rstrip().encode(errors="replace").decode()


def _own_frames(error: BaseException) -> list[tuple[FrameType, int]]:
    """Those outside rentier. If there are none, as when an inherited method fails, it gives rentier's."""
    frames = list(walk_tb(error.__traceback__))
    return [each for each in frames if not str(each[0].f_globals.get("__name__")).startswith("rentier.")] or frames
