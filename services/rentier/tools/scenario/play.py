"""Plays a scenario, and compares the final position with the expected one."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from rentier.errors import InputError
from rentier.rules import engine
from rentier.rules.chance import ScriptError
from rentier.rules.events import Event
from rentier.rules.position import Position
from rentier.rules.refusals import Refusal
from rentier.rules.state import State
from rentier.tools.scenario.arrange import arrange
from rentier.tools.scenario.file import Scenario
from rentier.tools.scenario.luck import Luck
from rentier.tools.scenario.notation import parse_step

_COMPARED_WHEN_OUT = ("out", "cash", "deeds")
_COMPARED_WHOLE = ("pieces", "loans")
_UNORDERED = ("deeds", "mortgaged", "hotels", "kept")


@dataclass(frozen=True)
class ScenarioResult:
    """`error` names a step that was wrongly refused or allowed, and `position` is then the one before it."""

    position: dict[str, Any]
    error: str | None = None
    differences: tuple[str, ...] = ()


def play_scenario(scenario: Scenario) -> ScenarioResult:
    """Raises `InputError` if the scenario itself is at fault."""
    state = arrange(scenario)
    names = list(scenario.players)
    chance = Luck(scenario, speed_die=state.options.speed_die)
    place = "the start" if state.options.dealt_deeds or state.edition.dealt_cards else "the opening throws"
    try:
        start(state, scenario, chance)
        chance.require_all_thrown()
        for player in state.players:
            if player.cash < 0:
                raise InputError(f"{player.name} cannot pay for the deeds that are dealt")
        for number, step in enumerate(scenario.steps, 1):
            place = f"step {number} ({step[:200]})"
            if error := _take_step(state, step.strip(), names, chance):
                return ScenarioResult(Position(state).as_dict(), f"{place} {error}")
    except (InputError, ScriptError) as error:
        raise InputError(f"{place}: {error}") from None
    position = Position(state).as_dict()
    return ScenarioResult(position, None, tuple(_differences(scenario.expect, position, ())))


def start(state: State, scenario: Scenario, chance: Luck) -> list[Event]:
    """Opens the first turn of an arranged position."""
    first = None if scenario.turn is None else list(scenario.players).index(scenario.turn)
    deal = first is None or bool(scenario.deal)
    if "sides" in state.edition.mechanics:  # there, the choice of sides takes the place of a deal
        deal = state.players[0].side is None
    events = engine.start(state, chance, first, deal=deal)
    if scenario.blocks:
        state.city = replace(state.city, blocks=scenario.blocks)
    return events


def _take_step(state: State, step: str, names: list[str], chance: Luck) -> str | None:
    must_fail = step.startswith("!")
    try:
        seat, command = parse_step(step.removeprefix("!"), names)
        if must_fail and engine.check(state, seat, command) is None:
            return "was allowed, but should be refused"
        engine.decide(state, seat, command, chance)
    except Refusal as refusal:
        return None if must_fail else f"was refused: {refusal}"
    # A throw can win the game before the speed die has its turn.
    if state.outcome is None:
        chance.require_all_thrown()
    return None


def _differences(expected: dict[str, Any], actual: dict[str, Any], path: tuple[str, ...]) -> Iterator[str]:
    is_player = len(path) == 2 and path[0] == "players"
    for key, wanted in expected.items():
        place = ".".join((*path, key))
        if key not in actual:
            raise InputError(f"expect.{place}: a position has no such key")
        found = actual[key]
        if is_player and actual["out"] and key not in _COMPARED_WHEN_OUT:
            continue
        if place == "turn" and actual["waiting"] == "over":
            continue
        if isinstance(wanted, dict) and isinstance(found, dict) and not is_player and place not in _COMPARED_WHOLE:
            yield from _differences(wanted, found, (*path, key))
        elif _plain(key, wanted) != _plain(key, found):
            yield f"{place} is {_shown(found)}, not {_shown(wanted)}"


def _plain(key: str, value: object) -> object:
    if isinstance(value, dict):
        return {square: houses for square, houses in value.items() if houses != 0}
    return sorted(value, key=repr) if isinstance(value, list) and key in _UNORDERED else value


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
