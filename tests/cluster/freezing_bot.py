"""Freezes its host in the middle of a move, so that the first thing that the host does on waking is to commit."""

import os
import signal
from contextlib import suppress
from pathlib import Path

from rentier.bots import Buyer


class Freezing(Buyer):
    def on_roll(self, view):
        if view.round == 5 and (keys := os.environ.get("RENTIER_KEYS")):
            with suppress(FileNotFoundError):
                Path(keys, "freeze").rename(Path(keys, f"frozen-{os.getpid()}"))  # only one process can
                os.kill(os.getpid(), signal.SIGSTOP)
        return super().on_roll(view)
