"""Keeps the garbage collector's pauses short, since every game in the process waits through each of them.

A full collection looks at every object, and a large tournament has millions. So when many objects have survived one,
they are frozen, and later collections skip them. A frozen object is still freed when its last reference goes. Only
frozen cycles stay, until a collection of everything, which waits for a quiet time.
"""

import asyncio
import gc
import time

from rentier.platform.metrics import COMMANDS

# The new objects between collections, and the collections of each generation between those of the next.
# A full collection then comes whenever the heap has grown by a quarter, and so has few new objects to look at.
_THRESHOLDS = (3000, 10, 0)
_OLDEST_GENERATION = 2
_MOST_UNFROZEN = 100_000
_LOOK_S = 60
_QUIET_CORES = 0.05
# After this many looks that find the process busy, it collects everything all the same.
_MOST_BUSY_LOOKS = 6 * 60


async def keep_collections_short() -> None:
    """Runs until it is cancelled. What exists when it starts is mostly code, and is frozen at once."""
    has_frozen, thresholds = False, gc.get_threshold()

    def freeze_survivors(phase: str, info: dict[str, int]) -> None:
        nonlocal has_frozen
        was_full = phase == "stop" and info["generation"] == _OLDEST_GENERATION
        if was_full and len(gc.get_objects(_OLDEST_GENERATION)) > _MOST_UNFROZEN:
            gc.freeze()
            has_frozen = True

    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
    gc.callbacks.append(freeze_survivors)
    try:
        while True:
            await _until_quiet()
            if has_frozen:
                gc.unfreeze()
                gc.collect()
                has_frozen = False  # what that collection has frozen again is all in use
    finally:
        gc.callbacks.remove(freeze_survivors)
        gc.set_threshold(*thresholds)


async def _until_quiet() -> None:
    """A few games take next to no processor time, so moves are counted too."""
    for _ in range(_MOST_BUSY_LOOKS):
        before_s, commands = time.process_time(), COMMANDS.collect()
        await asyncio.sleep(_LOOK_S)
        if time.process_time() - before_s < _QUIET_CORES * _LOOK_S and COMMANDS.collect() == commands:
            return
