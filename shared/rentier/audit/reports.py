"""The reports that an audit returns."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Report:
    """Of one game. `seq` and `reason` name the first fault, and are None if there is none.

    A `finished` log that passes was sealed by the holder of `host_key`. Who that is, the log cannot say.
    `receipts` counts those that it was held to.
    """

    game_id: str
    seq: int | None = None
    reason: str | None = None
    records: int = 0
    host_key: str = ""
    notes: tuple[str, ...] = ()
    finished: bool = False
    receipts: int = 0

    @property
    def ok(self) -> bool:
        return self.reason is None


@dataclass(frozen=True, kw_only=True)
class Intervention:
    """What a director did, or with `own` a player for themselves, in record `seq` of the tournament's log."""

    seq: int
    time_ms: int
    by: str
    own: bool
    text: str
    why: str


@dataclass(frozen=True, kw_only=True)
class TournamentReport:
    """`seq` and `reason` name the first fault in the tournament's own log, and each game has a report of its own.

    It is `finished` only if it is sealed. `final_hash` names this very log.
    `leaders` has the names and points of the first ten in the final standings.
    """

    tournament_id: str
    seq: int | None = None
    reason: str | None = None
    records: int = 0
    host_key: str = ""
    notes: tuple[str, ...] = ()
    finished: bool = False
    final_hash: str = ""
    terms: str = ""
    leaders: tuple[tuple[str, int], ...] = ()
    rounds: int = 0
    games: tuple[Report, ...] = ()
    interventions: tuple[Intervention, ...] = ()

    @property
    def ok(self) -> bool:
        return self.reason is None and all(game.ok for game in self.games)


@dataclass(frozen=True, kw_only=True)
class LadderReport(TournamentReport):
    """`tournament_id` is the ladder's. A fault in a match is given at the ladder's record that counts the match.

    `leaders` has ratings in place of points: the final's, once that has begun. `matches` counts those in the file.
    `void` has each reason why matches did not count, and how many.
    """

    matches: int = 0
    void: tuple[tuple[str, int], ...] = ()
