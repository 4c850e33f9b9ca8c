"""What the players of one run share."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count

from rentier.tools.load.choice import choose
from rentier.tools.load.counts import LoadCounts
from rentier.tools.load.move_log import MoveLog
from rentier.tools.load.pace import Pace
from rentier.v1.commands_pb2 import Command
from rentier.v1.play_pb2 import Prompt


@dataclass
class LoadGame:
    """By seat, `answering` has the prompt whose answer has no outcome yet, as it last came."""

    answering: dict[int, Prompt] = field(default_factory=dict)
    over: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass
class LoadRun:
    """Command ids are not the prompts' own: a server that lost a move would ask again by that id, and so hide it."""

    pace: Pace = field(default_factory=Pace)
    move_log: MoveLog | None = None
    counts: LoadCounts = field(default_factory=LoadCounts)
    games: dict[str, LoadGame] = field(default_factory=dict)
    choose: Callable[[Prompt], Command] = choose
    command_ids: Iterator[str] = field(default_factory=lambda: map("{:x}".format, count(1)))
