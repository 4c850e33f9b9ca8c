"""Has games, ledgers and tournaments leave memory within a run, and plants a bug in how they come back."""

from unittest.mock import patch

from rentier.game.unloaded import UnloadedGames
from rentier.platform.runtime import idle
from rentier.platform.runtime.live import LiveIndex

LOADED, LOADED_AFTER_A_TAKEOVER = "games loaded again", "games loaded again after a takeover"


def short_idle_time(world):
    return patch.object(idle, "IDLE_MS", world.random_for("idle time").choice((20, 20, 20, 300, idle.IDLE_MS)))


def counting_loads(world, counts):
    remove = UnloadedGames.remove

    def count_and_remove(self, game):
        world.say(f"loads {game.id}")
        counts[LOADED if game.snapshot else LOADED_AFTER_A_TAKEOVER] += 1
        remove(self, game)

    return patch.object(UnloadedGames, "remove", count_and_remove)


def overlooking_entries_after_an_unloading():
    """A stream that is loaded for a second time lacks the entries that it got after the first."""
    note = LiveIndex.note

    def note_the_others(self, stop, last_values):
        note(self, stop, {key: value for key, value in last_values.items() if not self.is_unloaded(key)})

    return patch.object(LiveIndex, "note", note_the_others)
