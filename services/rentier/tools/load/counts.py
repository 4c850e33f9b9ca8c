"""Counts the moves, games, refusals and delays of a load run."""

import math
from collections import Counter
from dataclasses import dataclass, field

from rentier.tools.load.delays import Delays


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
    measured_from: float = math.inf
    measured_until: float = math.inf

    def note_delay(self, due: float, now: float) -> None:
        if self.measured_from <= due < self.measured_until:
            self.delays.add(now - due)
