"""What the players of one run share."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count

from rentier.cli.load.choice import choose
from rentier.cli.load.ledger import Ledger
from rentier.cli.load.pace import Pace
from rentier.cli.load.tally import Tally
from rentier.v1.commands_pb2 import Command
from rentier.v1.play_pb2 import Prompt


@dataclass
class Game:
    """By seat, `answering` has the prompt whose answer has no outcome yet, as it last came."""

    answering: dict[int, Prompt] = field(default_factory=dict)
    over: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass
class Room:
    """Command ids are not the prompts' own: a server that lost a move would ask again by that id, and so hide it."""

    pace: Pace = field(default_factory=Pace)
    ledger: Ledger | None = None
    tally: Tally = field(default_factory=Tally)
    games: dict[str, Game] = field(default_factory=dict)
    choose: Callable[[Prompt], Command] = choose
    command_ids: Iterator[str] = field(default_factory=lambda: map("{:x}".format, count(1)))
