"""Telling a player how their games and their event ended."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from rentier.client import Client, Result, Standing
from rentier.errors import RentierError
from rentier.platform.console import say, say_json, say_table, warn
from rentier.text.words import counted, ordinal

_MOST_REASONS = 10
# For one who is leaving, and should not have to wait through an outage.
_BRIEFLY_S = 2


def in_words(result: Result) -> str:
    if result.note:
        return f"Game {result.game_id}. {result.note}"
    if result.place is None:
        return f"Game {result.game_id} was halted: {result.halt_reason}"
    place = f"{result.name} came {ordinal(result.place)} of {len(result.ranking)}"
    winner = f"; {result.ranking[0]} won" if result.place > 1 else ""
    defaults = f", with {counted(result.defaults, 'default')}" if result.defaults else ""
    return f"Game {result.game_id}: {place}{defaults}{winner}."


def say_failures(results: Sequence[Result]) -> None:
    counts = sum((Counter(dict(result.failures)) for result in results), Counter[str]())
    if counts:
        games = counted(sum(bool(result.failures) for result in results), "game")
        say(f"The bot failed {counted(counts.total(), 'time')} in {games}, and got the default:")
    for reason, count in counts.most_common(_MOST_REASONS):
        say(f"  {counted(count, 'time')}: {reason}")
    if len(counts) > _MOST_REASONS:
        say(f"  and in {len(counts) - _MOST_REASONS:,} more ways, which --json lists.")


def say_changes(results: list[Result], current: Sequence[Result]) -> None:
    """Also puts the `current` ones into `results`."""
    for told, result in zip(results, current, strict=True):
        if in_words(result) != in_words(told):
            say(in_words(result))
    results[:] = current


def look_for_changes(client: Client, results: list[Result]) -> None:
    try:
        say_changes(results, client.current_results(results, patience_s=_BRIEFLY_S))
    except RentierError as error:
        warn(f"{error} A director may have changed these results since the games ended.")


def final_standings(client: Client, event: str) -> list[Standing]:
    """None for a lone game. An event that was called off is an error."""
    info = client.event(event)
    if info.cancel_reason:
        raise RentierError(f"The event {info.id} was called off: {info.cancel_reason.removesuffix('.')}.", "CANCELLED")
    return [] if info.game_id else client.standings(event)


def say_standings(standings: Sequence[Standing]) -> None:
    if standings:
        say()
        say_table(["Rank", "Name", "Points"], [[line.rank, line.name, line.points] for line in standings])


def say_as_json(results: Sequence[Result], standings: Sequence[Standing]) -> None:
    games = [
        {
            "id": result.game_id,
            "name": result.name,
            "seat": result.seat,
            "place": result.place,
            "ranking": result.ranking,
            "worth": result.worth,
            "defaults": result.defaults,
            "failures": [{"reason": reason, "count": count} for reason, count in result.failures],
            "halt_reason": result.halt_reason or None,
            "unplaced": result.unplaced,
            "ruling": result.ruling and asdict(result.ruling),
            "note": result.note or None,
        }
        for result in results
    ]
    say_json({"games": games, "standings": [asdict(line) for line in standings]})
