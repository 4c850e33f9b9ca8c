"""A game's options: the house rules and limits that are chosen before it starts."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from difflib import get_close_matches
from typing import Literal

from rentier.rules.integers import plain
from rentier.rules.kinds import MOST_MONEY
from rentier.rules.refusals import SetupError

# The least and the most of each option that is a number.
NUMBERS = {
    "start_cash": (0, MOST_MONEY),
    "salary": (0, MOST_MONEY),
    "jail_fine": (0, MOST_MONEY),
    "max_rounds": (1, 10**9),
    "houses_per_hotel": (1, 100),
    "dealt_deeds": (0, 1000),
    "bankruptcies_to_end": (1, 100),
    "minutes": (1, 10**6),
    "builds_per_turn": (1, 10**6),
    "snake_eyes": (0, MOST_MONEY),
}
WORDS = {"auction": ("open", "sealed"), "rent": ("automatic", "claimed"), "ending": ("side", "last")}
_SPELLINGS = {"none": None} | dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """Make these with `preset`, which takes the three sums of money from the edition."""

    start_cash: int
    salary: int
    jail_fine: int
    auction: Literal["open", "sealed"] = "open"
    off_turn: bool = True
    max_rounds: int | None = None
    double_rent_with_mortgage: bool = False
    mortgage_needs_bare_group: bool = False
    houses_per_hotel: int = 4
    dealt_deeds: int = 0
    bankruptcies_to_end: int | None = None
    minutes: int | None = None
    equal_turns: bool = False
    rent: Literal["automatic", "claimed"] = "automatic"
    build_before_roll: bool = False
    builds_per_turn: int | None = None
    speed_die: bool = False
    parking_pot: bool = False
    double_go: bool = False
    no_rent_in_jail: bool = False
    lap_before_buying: bool = False
    snake_eyes: int = 0
    no_auctions: bool = False
    ending: Literal["side", "last"] = "side"

    def __post_init__(self) -> None:
        for key, default in _DEFAULTS.items():
            value = getattr(self, key)
            if key in NUMBERS and value is not None:
                object.__setattr__(self, key, value := plain(value))
            if value is not default and (wanted := _wanted_instead(key, value)):
                shown = str(value).lower() if value is None or type(value) is bool else repr(value)[:40]
                raise SetupError(f"The option {key} must be {wanted}{', or none' * (default is None)}, not {shown}.")


_DEFAULTS = {field.name: field.default for field in fields(Options)}


def _wanted_instead(key: str, value: object) -> str:
    if key in NUMBERS:
        least, most = NUMBERS[key]
        return "" if type(value) is int and least <= value <= most else f"a whole number from {least} to {most}"
    if key in WORDS:
        return "" if value in WORDS[key] else " or ".join(f'"{word}"' for word in WORDS[key])
    return "" if type(value) is bool else "true or false"


def require_known(key: str) -> None:
    if key not in _DEFAULTS:
        close = get_close_matches(key, _DEFAULTS, n=1)
        hint = f"did you mean {close[0]}?" if close else f"the options are {', '.join(_DEFAULTS)}."
        raise SetupError(f"There is no option {key[:40]!r}; {hint}")


def read_settings(settings: Iterable[str]) -> dict[str, object]:
    """Options as people type them, each `KEY=VALUE`. A key alone turns its rule on, and the last word wins."""
    changes: dict[str, object] = {}
    for setting in settings:
        key, equals, text = setting.partition("=")
        key, word = key.strip().lower().replace("-", "_"), text.strip().strip("\"'").lower()
        require_known(key)
        if not equals and (key in NUMBERS or key in WORDS):
            raise SetupError(f"The option {key} needs a value, as in {key}={WORDS[key][1] if key in WORDS else 3}.")
        value = int(word) if re.fullmatch(r"-?[0-9]{1,30}", word) else _SPELLINGS.get(word if equals else "on", word)
        changes[key] = value
    return changes


def write_setting(key: str, value: object) -> str:
    return f"{key}={str(value).lower()}"
