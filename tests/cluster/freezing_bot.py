"""Freezes its host in the middle of a move, so that the first thing that the host does on waking is to commit."""

import asyncio
import os
import signal
from contextlib import suppress
from pathlib import Path

from rentier.bots import Buyer


def _is_committing():
    """A commit that was under way would pass its deadline during the freeze, and so never meet the fence."""
    for task in asyncio.all_tasks():
        step = task.get_coro()
        while code := getattr(step, "cr_code", None):
            if code.co_filename.endswith(("kafka/appender.py", "kafka/producer.py")):
                return True
            step = step.cr_await
    return False


class Freezing(Buyer):
    def on_roll(self, view):
        if view.round >= 5 and (keys := os.environ.get("RENTIER_KEYS")) and not _is_committing():
            with suppress(FileNotFoundError):
                Path(keys, "freeze").rename(Path(keys, f"frozen-{os.getpid()}"))  # only one process can
                os.kill(os.getpid(), signal.SIGSTOP)
        return super().on_roll(view)
