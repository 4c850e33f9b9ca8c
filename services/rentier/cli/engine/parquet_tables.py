"""The Parquet tables of `rentier simulate`. It needs the extra `parquet`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa

from rentier.bots.simulation import SimulationPlan
from rentier.bots.simulation.recording import player_names
from rentier.bots.simulation.results import PlayedGame
from rentier.cli.auditing.parquet import (
    DECISION_SCHEMA,
    DECISIONS_IN_A_GROUP,
    EVENT_SCHEMA,
    ROWS_IN_A_GROUP,
    flat_event,
)
from rentier.cli.auditing.parquet_writer import parquet_writer
from rentier.records.event_rows import rows_of
from rentier.records.replay import read_records

_Rows = Iterable[dict[str, Any]]
_RESULT_SCHEMA = pa.schema(
    {"game": pa.string()}
    | dict.fromkeys(("number", "dice", "seat"), pa.int64())
    | dict.fromkeys(("player", "bot"), pa.string())
    | dict.fromkeys(("place", "worth", "defaults", "rounds", "turns"), pa.int64())
    | {"ending": pa.string()}
)


def _results(plan: SimulationPlan, game_id: str, game: PlayedGame) -> _Rows:
    players = player_names(plan)
    whole = {"game": game_id, "number": game.number, "dice": plan.dice_number(game.number)}
    whole |= {"rounds": game.rounds, "turns": game.turns, "ending": game.ending}
    for place, (seat, worth) in enumerate(zip(game.ranking, game.worth, strict=True), start=1):
        who = {"seat": seat, "player": players[game.seating[seat]], "bot": game.names[seat]}
        yield whole | who | {"place": place, "worth": worth, "defaults": game.lapses[seat]}


def _events(plan: SimulationPlan, game_id: str, game: PlayedGame) -> _Rows:
    return map(flat_event, rows_of(read_records(game.log or [])[0]))


def _decisions(plan: SimulationPlan, game_id: str, game: PlayedGame) -> _Rows:
    from rentier.env.decisions import decision_rows  # it needs the extra `env`

    return decision_rows(read_records(game.log or [])[0])


@contextmanager
def table_writer(name: str, path: Path, plan: SimulationPlan) -> Iterator[Callable[[str, PlayedGame], None]]:
    """Yields a function that takes each game, after its id."""
    schema, rows, rows_in_a_group = {
        "results": (_RESULT_SCHEMA, _results, ROWS_IN_A_GROUP),
        "events": (EVENT_SCHEMA, _events, ROWS_IN_A_GROUP),
        "decisions": (DECISION_SCHEMA, _decisions, DECISIONS_IN_A_GROUP),
    }[name]
    with parquet_writer(path, schema, rows_in_a_group) as write:
        yield lambda game_id, game: write(rows(plan, game_id, game))
