"""Named sets of options."""

from collections.abc import Iterable
from typing import Any

from rentier.rules.edition import Edition
from rentier.rules.edition_file import load_edition, packaged_names
from rentier.rules.options import Options, read_settings, require_known
from rentier.rules.refusals import SetupError

# Games without trades often never end, so a host always sets a cap.
HOSTED_MAX_ROUNDS = 1000

PRESETS: dict[str, dict[str, object]] = {
    "classic": {},
    "arena": {"auction": "sealed", "off_turn": False, "max_rounds": 200},
    "american": {"double_rent_with_mortgage": True, "mortgage_needs_bare_group": True},
    "short": {"dealt_deeds": 2, "houses_per_hotel": 3, "bankruptcies_to_end": 2},
    "timed": {"dealt_deeds": 2, "minutes": 90},
    "strict": {"rent": "claimed", "build_before_roll": True, "builds_per_turn": 3},
    "championship": {"speed_die": True, "equal_turns": True, "minutes": 90},
}


def preset(name: str = "classic", edition: Edition | None = None, /, **changes: object) -> Options:
    """The options of a preset, then the edition's own, then any changes: `preset("arena", max_rounds=50)`."""
    if name not in PRESETS:
        raise SetupError(f"There are no rules called {name!r}; {_hint(name.strip().lower())}")
    for key in changes:
        require_known(key)
    edition = edition or load_edition()
    values: dict[str, Any] = {key: getattr(edition, key) for key in ("start_cash", "salary", "jail_fine")}
    values |= PRESETS[name] | read_settings(edition.options) | changes
    return Options(**values)


def options_of(rules: object, edition: Edition) -> Options:
    """For an argument that is a preset's name, or else the options themselves."""
    if isinstance(rules, str):
        return preset(rules, edition)
    if not isinstance(rules, Options):
        raise SetupError(f'The rules must be a name, or options such as preset("arena", max_rounds=10), not {rules!r}.')
    return rules


def _hint(wanted: str) -> str:
    if wanted in PRESETS:
        return f"did you mean {wanted}?"
    if wanted in packaged_names():
        return f"{wanted} is an edition, so give it as that."
    return f"choose from {', '.join(PRESETS)}."


def hosted_preset(name: str, edition: Edition, settings: Iterable[str] = ()) -> Options:
    """The preset with these `KEY=VALUE` changes, and with a cap on rounds if it has none."""
    changes = read_settings(settings)
    cap = preset(name, edition, **changes).max_rounds or HOSTED_MAX_ROUNDS
    return preset(name, edition, **changes | {"max_rounds": cap})
