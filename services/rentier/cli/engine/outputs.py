"""The files that `rentier simulate` writes: games' logs, and Parquet tables."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from rentier.bots.simulation import SimulationPlan
from rentier.bots.simulation.recording import Recording, Selection
from rentier.bots.simulation.results import PlayedGame
from rentier.cli.auditing.output import require_parquet
from rentier.cli.engine.options import SimulateOptions
from rentier.errors import InputError
from rentier.files import at_home, write_whole
from rentier.records.logfile import pack
from rentier.text.words import listed

# Each is an option, and a table in parquet_tables.py.
_TABLES = ("results", "events", "decisions")


@dataclass(frozen=True)
class SavedGame:
    game: int
    id: str
    file: str
    winner: str


class Outputs:
    """It refuses what cannot be written before any game is played. The tables are complete once `stack` is closed."""

    def __init__(self, plan: SimulationPlan, call: SimulateOptions, stack: ExitStack) -> None:
        self.saved: list[SavedGame] = []
        self.tables = {name: at_home(path) for name in _TABLES if (path := getattr(call, name))}
        self._folder = at_home(call.save) if call.save else None
        self._selection = Selection(_bots_in(call.losses_of, plan), _bots_in(call.failures_of, plan))
        if self._selection != Selection() and not self._folder:
            raise InputError("--losses-of and --failures-of choose the games to save, so they need --save DIR.")
        _check_tables(self.tables)
        needs_every_log = bool(self.tables.keys() - {"results"})
        self._recording = Recording(call.rules, Selection() if needs_every_log else self._selection)
        self.recording = self._recording if self._folder or needs_every_log else None
        if self._folder:
            if self._folder.is_file():
                raise InputError(f"--save takes a folder, and {self._folder} is a file.")
            self._folder.mkdir(parents=True, exist_ok=True)
        self._writers: list[Callable[[str, PlayedGame], None]] = []
        for name, path in self.tables.items():
            from rentier.cli.engine.parquet_tables import table_writer  # it needs pyarrow

            self._writers.append(stack.enter_context(table_writer(name, path, plan)))

    def add(self, game: PlayedGame) -> None:
        game_id = self._recording.game_id(game.number)
        if self._folder and game.log and self._selection.has(game):
            write_whole(path := self._folder / f"{game_id}.rlog", pack(game.log))
            self.saved.append(SavedGame(game.number, game_id, str(path), game.winner))
        for write in self._writers:
            write(game_id, game)


def _bots_in(given: Iterable[str] | None, plan: SimulationPlan) -> frozenset[str]:
    names = frozenset(name.strip().lower() for each in given or () for name in each.split(","))
    playing = list(dict.fromkeys(listing.name for listing in plan.listings))
    for name in sorted(names.difference(playing)):
        raise InputError(f"No bot called {name!r} is playing; the bots are {listed(playing)}.")
    return names


def _check_tables(tables: dict[str, Path]) -> None:
    for name, path in tables.items():
        if path.suffix.casefold() not in (".parquet", ".pq") or (path.exists() and not path.is_file()):
            raise InputError(f"--{name} takes a file that ends with .parquet, not {path}.")
    if len({path.resolve() for path in tables.values()}) < len(tables):
        raise InputError(f"{listed([f'--{name}' for name in tables])} each need a file of their own.")
    if tables:
        require_parquet(of_decisions="decisions" in tables)
