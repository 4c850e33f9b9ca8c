"""Plays the one Bot of a Python file in one game. It is given that file, and an open one for a failure's cause."""

import gc
import os
import re
import sys
from pathlib import Path

from rentier.bots.roster import load_only_bot
from rentier.client import Client
from rentier.errors import InputError, RentierError

_CAUSES = {
    "NO_BOT": "has no class that extends rentier.bots.Bot, and no rentier.toml that says how else to start it",
    "SEVERAL_BOTS": "defines several bots in its file, and must have only one",
}


def _cause_of(error: InputError) -> str:
    """It is public, so it has only the kind of the error and its line. The program's output has the rest."""
    kind = re.search(r"(?:does not load|cannot be made): (\w+(?:Error|Exception|Exit))\b", str(error))
    line = re.search(r"\bline \d+", str(error))
    if kind:
        return f"does not load: {kind[1]}{f' at {line[0]}' if line else ''}"
    return _CAUSES.get(error.reason, "does not load, and its output says why")


def _play(file: str, causes: int) -> None:
    try:
        kind = load_only_bot(Path(file))
    except InputError as error:
        os.pwrite(causes, _cause_of(error).encode() + b"\n", 0)
        raise
    os.close(causes)
    Client().play(kind)


def main() -> None:
    gc.freeze()
    gc.enable()
    sys.argv, (file, causes) = sys.argv[1:2], sys.argv[1:]
    try:
        _play(file, int(causes))
    except RentierError as error:
        sys.exit(str(error))
    os._exit(0)  # it has nothing to save, and a bot's own threads must not keep it alive
