"""Playing a scenario, and comparing where it ends with what it expects."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rentier.errors import InputError
from rentier.rules import engine
from rentier.rules.chance import Chance, ScriptedChance, ScriptError
from rentier.rules.mechanics.speed_die import FACES
from rentier.rules.position import Position
from rentier.rules.refusals import Refusal
from rentier.rules.state import State
from rentier.scenario.arrange import arrange
from rentier.scenario.file import Scenario
from rentier.scenario.notation import parse_step

_COMPARED_WHEN_OUT = ("out", "cash", "deeds")
_UNORDERED = ("deeds", "mortgaged", "hotels", "kept")


@dataclass(frozen=True)
class Verdict:
    """`error` names a step that was wrongly refused or allowed, and `position` is then the one before it."""

    position: dict[str, Any]
    error: str | None = None
    differences: tuple[str, ...] = ()


def play_scenario(scenario: Scenario) -> Verdict:
    """Raises `InputError` if the scenario itself is at fault."""
    state = arrange(scenario)
    names = list(scenario.players)
    chance = ScriptedChance((each for text in scenario.dice for each in _throws(text)), scenario.cards, scenario.deal)
    place = "the opening throws"
    try:
        first = None if scenario.turn is None else names.index(scenario.turn)
        engine.start(state, chance, first, deal=first is None or bool(scenario.deal))
        for player in state.players:
            if player.cash < 0:
                raise InputError(f"{player.name} cannot pay for the deeds that are dealt")
        for number, step in enumerate(scenario.steps, 1):
            place = f"step {number} ({step[:200]})"
            if error := _take_step(state, step.strip(), names, chance):
                return Verdict(Position(state).as_dict(), f"{place} {error}")
    except (InputError, ScriptError) as error:
        raise InputError(f"{place}: {error}") from None
    position = Position(state).as_dict()
    return Verdict(position, None, tuple(_differences(scenario.expect, position, ())))


def _throws(text: str) -> list[tuple[int, ...]]:
    """The speed die follows a plus, as in "3-4+bus"."""
    white, plus, face = text.partition("+")
    if plus and face.strip() not in FACES:
        raise InputError(f"dice: the speed die shows 1, 2, 3, bus or tycoon, and not {face[:30]!r}")
    return [_throw(white), (FACES.index(face.strip()) + 1,)] if plus else [_throw(white)]


def _throw(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"\s*[0-9]{1,3}(\s*-\s*[0-9]{1,3})*\s*", text):
        raise InputError(f'dice: {text[:30]!r} is not a throw, such as "3-4"')
    return tuple(map(int, text.split("-")))


def _take_step(state: State, step: str, names: list[str], chance: Chance) -> str | None:
    must_fail = step.startswith("!")
    try:
        seat, command = parse_step(step.removeprefix("!"), names)
        if must_fail and engine.check(state, seat, command) is None:
            return "was allowed, but should be refused"
        engine.decide(state, seat, command, chance)
    except Refusal as refusal:
        return None if must_fail else f"was refused: {refusal}"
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
        if isinstance(wanted, dict) and isinstance(found, dict) and not is_player:
            yield from _differences(wanted, found, (*path, key))
        elif _plain(key, wanted) != _plain(key, found):
            yield f"{place} is {_shown(found)}, not {_shown(wanted)}"


def _plain(key: str, value: object) -> object:
    if isinstance(value, dict):
        return {square: houses for square, houses in value.items() if houses != 0}
    return sorted(value, key=repr) if isinstance(value, list) and key in _UNORDERED else value


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
