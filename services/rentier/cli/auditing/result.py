"""Finds the result that counts for a game. The game's own log does not hold a director's rulings."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rentier.audit.event import own_entries
from rentier.cli.auditing.targets import is_file, log_reader_of
from rentier.cli.directing.access import DirectorAccess
from rentier.domain.tournament import TournamentState
from rentier.domain.tournament.lookup import fetch_results
from rentier.domain.tournament.results import result_of
from rentier.platform.console import say, warn
from rentier.records.chain import naming_damage
from rentier.records.logfile import LogFile
from rentier.reports.results.games import result_json
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.result_pb2 import GameResult
from rentier.v1.tournament_pb2 import TournamentRecord

_UNKNOWN = (
    "This is the game as it was played. Its log does not say whether a director gave it another result; "
    "for that, ask its server or data folder for game {}."
)


@dataclass(frozen=True)
class Counted:
    """`result` is None where the tournament's log is not at hand. A `caveat` goes to standard error."""

    result: GameResult | None
    caveat: str

    @property
    def is_overruled(self) -> bool:
        """Whether anything but the ranking on the board counts."""
        result = self.result
        return result is not None and bool(result.HasField("ruling") or result.unplaced or result.state == "void")

    def say(self) -> None:
        if self.result and self.result.note:
            say(self.result.note)
        if self.caveat:
            warn(self.caveat)

    def for_json(self) -> dict[str, object]:
        """A key to add, if there is more to say than the board does."""
        if self.caveat:
            warn(self.caveat)
        return {"result": result_json(self.result)} if self.result and self.result.note else {}


def counted_for(target: str, records: Sequence[GameRecord], access: DirectorAccess) -> Counted:
    """`target` is the file or the id that the game was read from."""
    first, last = records[0], records[-1]
    if from_a_file := is_file(target, access):
        result = _result_in_file(Path(target), first.game_id)
    else:
        with log_reader_of(access) as log_reader:
            result = fetch_results(log_reader.pages, [first.game_id]).get(first.game_id)
    can_be_corrected = first.opening.table.first_seat_starts and last.HasField("closing")
    if result is None:
        return Counted(None, _UNKNOWN.format(first.game_id) if can_be_corrected or last.closing.halt_reason else "")
    if from_a_file and can_be_corrected and not result.final:
        return Counted(result, "The file was made before its tournament ended, so the result may have changed since.")
    return Counted(result, "")


def _result_in_file(path: Path, game_id: str) -> GameResult | None:
    if not path.is_file():  # a pipe cannot be read again
        return None
    with path.open("rb") as file, naming_damage(str(path)):
        if not (log := LogFile(file)).holds_a_tournament:
            return None
        opening, entries = own_entries(next(log.streams(), iter(())), TournamentRecord)
        state = TournamentState(opening)
        for entry, _ in entries:
            state.apply(TournamentRecord.FromString(entry))
    return result_of(state, state.games[game_id]) if game_id in state.games else None
