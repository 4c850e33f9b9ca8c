"""What the players of one run share: its games, its pace and its counts."""

import asyncio
import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count

from rentier.tools.load.choice import choose
from rentier.tools.load.delays import Delays
from rentier.tools.load.move_log import MoveLog
from rentier.tools.load.pace import Pace
from rentier.v1.commands_pb2 import Command
from rentier.v1.game_pb2 import StandingOrders
from rentier.v1.play_pb2 import Prompt


@dataclass
class LoadCounts:
    """`delays` has only the moves that were due in the measured span, however late they were acknowledged."""

    moves: int = 0
    bids: int = 0  # and passes; they are among the moves
    games_begun: int = 0
    games_over: int = 0
    reconnections: int = 0
    refusals: Counter[str] = field(default_factory=Counter)
    delays: Delays = field(default_factory=Delays)
    longest_pause_s: float = 0  # of one game, in the measured span
    measured_from: float = math.inf
    measured_until: float = math.inf

    def note_delay(self, due: float, now: float) -> None:
        if self.measured_from <= due < self.measured_until:
            self.delays.add(now - due)

    def note_pause(self, since: float, until: float) -> None:
        pause_s = min(until, self.measured_until) - max(since, self.measured_from)
        self.longest_pause_s = max(self.longest_pause_s, pause_s)


@dataclass
class LoadGame:
    """By seat, `answering` has the prompt whose answer has no outcome yet, as it last came."""

    answering: dict[int, Prompt] = field(default_factory=dict)
    over: asyncio.Event = field(default_factory=asyncio.Event)
    moved_at: float = math.inf  # when its last move was acknowledged


@dataclass
class LoadRun:
    """Command ids are not the prompts' own: a server that lost a move would ask again by that id, and so hide it."""

    pace: Pace = field(default_factory=Pace)
    move_log: MoveLog | None = None
    counts: LoadCounts = field(default_factory=LoadCounts)
    games: dict[str, LoadGame] = field(default_factory=dict)
    choose: Callable[[Prompt], Command] = choose
    orders: StandingOrders | None = None  # for each seat to give when it is first asked
    enough: asyncio.Event = field(default_factory=asyncio.Event)  # ends the measured span early
    command_ids: Iterator[str] = field(default_factory=lambda: map("{:x}".format, count(1)))
