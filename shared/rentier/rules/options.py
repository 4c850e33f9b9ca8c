"""The choices that a table makes before it starts, and the named sets of them."""

from dataclasses import dataclass, fields
from difflib import get_close_matches
from typing import Any, Literal

from rentier.rules.edition import MOST_MONEY, Edition
from rentier.rules.edition_file import load_edition
from rentier.rules.refusals import SetupError

# Goes up when a released ruling changes. The old ruling must then stay playable, or old games would fail their audit.
RULES_VERSION = 1

# Games without trades often never end, so a host always sets a cap.
HOSTED_MAX_ROUNDS = 1000

_PRESETS: dict[str, dict[str, object]] = {
    "classic": {},
    "arena": {"auction": "sealed", "off_turn": False, "max_rounds": 200},
}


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

    def __post_init__(self) -> None:
        for key in ("start_cash", "salary", "jail_fine"):
            self._require_number(key, 0, MOST_MONEY)
        self._require_number("houses_per_hotel", 1, 100)
        if self.max_rounds is not None:
            self._require_number("max_rounds", 1, 10**9)
        if self.auction not in ("open", "sealed"):
            raise SetupError(f'The option auction must be "open" or "sealed", not {self.auction!r}.')
        for key in ("off_turn", "double_rent_with_mortgage", "mortgage_needs_bare_group"):
            if type(getattr(self, key)) is not bool:
                raise SetupError(f"The option {key} must be true or false, not {getattr(self, key)!r}.")

    def _require_number(self, key: str, least: int, most: int) -> None:
        value = getattr(self, key)
        if type(value) is not int or not least <= value <= most:
            raise SetupError(f"The option {key} must be a whole number from {least} to {most}, not {value!r}.")


def preset(name: str = "classic", edition: Edition | None = None, /, **changes: object) -> Options:
    """The options of a preset, with any changes: `preset("arena", max_rounds=50)`."""
    if name not in _PRESETS:
        raise SetupError(f"There are no rules called {name!r}; choose from {', '.join(_PRESETS)}.")
    known = [field.name for field in fields(Options)]
    for key in changes:
        if key not in known:
            choices = get_close_matches(key, known, n=1) or known
            raise SetupError(f"There is no option {key!r}; did you mean {' or '.join(choices)}?")
    edition = edition or load_edition()
    values: dict[str, Any] = {key: getattr(edition, key) for key in ("start_cash", "salary", "jail_fine")}
    values.update(_PRESETS[name], **changes)
    return Options(**values)


def hosted_preset(name: str, edition: Edition) -> Options:
    """The preset, with a cap on rounds if it has none."""
    return preset(name, edition, max_rounds=preset(name, edition).max_rounds or HOSTED_MAX_ROUNDS)
