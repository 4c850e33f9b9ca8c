"""One record of a game, explained."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from rentier.records.replay import Replay
from rentier.reports.explain.explainer import Explainer, Explanation
from rentier.reports.story.journal import orders_in_words, remark_in_words
from rentier.reports.story.lapses import lapse_in_words
from rentier.reports.story.menu import AWAITED
from rentier.rules.commands import HOST, VERBS, Command, Fine, TimeUp
from rentier.rules.state import State
from rentier.text.words import listed
from rentier.v1 import game_pb2
from rentier.v1.game_pb2 import GameRecord, Lapse, Remark

_FORFEITS = (game_pb2.CAUSE_NO_SHOW, game_pb2.CAUSE_REMOVED)


@dataclass(frozen=True)
class Default:
    """A seat whose own answer was not played. The times are zero unless a deadline ran out."""

    seat: int
    text: str
    asked_ms: int
    deadline_ms: int
    journal: list[tuple[int, int, str]]  # each with its record and its time


@dataclass(frozen=True)
class Moment:
    seq: int
    round: int
    time_ms: int
    move: str
    defaults: list[Default]
    grounds: list[Explanation]
    remarks: list[str]
    then: str


def clock_time(time_ms: int) -> str:
    try:
        return f"{datetime.fromtimestamp(time_ms // 1000, UTC):%Y-%m-%d %H:%M:%S}.{time_ms % 1000:03} UTC"
    except (ValueError, OverflowError, OSError):
        return f"{time_ms} ms"  # a file from another host can hold anything


def moment_of(records: Sequence[GameRecord], seq: int) -> Moment:
    """Raises a `Fault` if that record, or one before it, breaks the rules."""
    replay = Replay(records[0].opening)
    grounds = Explainer(replay.state)
    for record in records[: seq + 1]:
        command, events = replay.apply(record)
        reasons = [grounds.of(record.seq, event) for event in events]
    who = replay.narrator.who
    return Moment(
        seq=seq,
        round=replay.state.round,
        time_ms=record.time_ms,
        move=_move(record, command, who),
        defaults=[_default(records, seq, lapse, who(lapse.seat)) for lapse in record.lapses],
        grounds=reasons,
        remarks=[remark_in_words(who(each.seat) if each.seat != HOST else "", each) for each in record.remarks],
        then=_what_follows(record, replay.state),
    )


def _move(record: GameRecord, command: Command | None, who: Callable[[int], str]) -> str:
    if reason := record.closing.halt_reason:
        return f"The game was halted: {reason}"
    if command is None and record.HasField("orders_given"):
        return f"{orders_in_words(who(record.orders_given.seat), record.orders_given.orders)}."
    if command is None:
        return "The host noted the time, or something for the journal." if record.seq else "The game began."
    if isinstance(command, TimeUp):
        return "The host called time."
    if isinstance(command, Fine):
        return f"The host fined {who(command.seat)}."
    if record.seat == HOST:
        return "The host closed the auction, and entered its bids."
    verb, name = VERBS[type(command)], who(record.seat)
    causes = [lapse.cause for lapse in record.lapses if lapse.seat == record.seat]
    if not causes:
        return f'{name} played "{verb}"{", by a standing order" if record.by_order else ""}.'
    return f'The host played "{verb}" for {name}{"" if causes[0] in _FORFEITS else ", as the default"}.'


def _what_follows(record: GameRecord, state: State) -> str:
    if record.HasField("closing"):
        return "That ended the game."
    awaited = state.auction.awaited() if state.auction else [state.actor]
    names = listed([state.players[seat].name for seat in awaited])
    until = f", until {clock_time(record.waiting.deadline_ms)}" if record.waiting.deadline_ms else ""
    return f"The game then waited for {names} {AWAITED[state.waiting]}{until}."


def _default(records: Sequence[GameRecord], seq: int, lapse: Lapse, name: str) -> Default:
    text = lapse_in_words(name, lapse)
    if not lapse.deadline_ms:
        return Default(lapse.seat, text, 0, 0, [])
    asked = records[0 if lapse.cause == game_pb2.CAUSE_NO_SHOW else _asked_at(records, seq, lapse)]
    journal = [
        (at, remark.time_ms, remark_in_words("" if remark.seat == HOST else name, remark))
        for at, remark in _bearing_on(records, asked.seq, seq, lapse)
    ]
    return Default(lapse.seat, text, asked.time_ms, lapse.deadline_ms, journal)


def _asked_at(records: Sequence[GameRecord], seq: int, lapse: Lapse) -> int:
    """The last move before it, passing over other defaults for the same deadline."""
    for record in reversed(records[:seq]):
        if record.HasField("command") and lapse not in record.lapses:
            return record.seq
    return 0


def _bearing_on(records: Sequence[GameRecord], asked: int, seq: int, lapse: Lapse) -> Iterator[tuple[int, Remark]]:
    """How the seat last came or went, what was noted during the wait, and commands that missed this very deadline."""
    remarks = [(each.seq, remark) for each in records for remark in each.remarks if remark.seat in (lapse.seat, HOST)]
    comings = (game_pb2.REMARK_KIND_ARRIVED, game_pb2.REMARK_KIND_DISCONNECTED)
    before = [(at, remark) for at, remark in remarks if at <= asked and remark.kind in comings]
    yield from (each for each in before[-1:] if each[1].kind == game_pb2.REMARK_KIND_DISCONNECTED)
    for at, remark in remarks:
        if remark.kind == game_pb2.REMARK_KIND_LATE:
            if remark.time_ms - remark.span_ms == lapse.deadline_ms:
                yield at, remark
        elif asked < at <= seq:
            yield at, remark
