"""Reads the edition and the rule options of a tournament's or a ladder's file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from rentier.cli.directing.file_mistakes import unknown_key
from rentier.cli.directing.file_settings import EventFile
from rentier.domain.editions.choosing import hosted_options
from rentier.domain.editions.finding import find_edition
from rentier.errors import InputError
from rentier.rules import Edition, load_edition
from rentier.rules.options import read_settings, write_setting


def game_settings(
    schema: type[EventFile],
    settings: Mapping[str, Any],
    folder: Path,
    faults: list[str],
    rules: str,
    edition: str,
    options: Sequence[str],
) -> dict[str, Any]:
    """Returns those settings. The file's faults are added to `faults`, and the command line's are raised."""
    hosted_options(rules or "arena", load_edition(), options)
    typed = read_settings(options)
    chosen = find_edition(edition).edition if edition else _edition(settings.get("edition", ""), folder, faults)
    found = {"edition": chosen, "options": _options(schema, settings.get("options", {}), faults) | typed}
    return found | ({"rules": rules} if rules else {}) | ({"max_rounds": 0} if "max_rounds" in typed else {})


def _edition(given: object, folder: Path, faults: list[str]) -> Edition | None:
    if not isinstance(given, str):
        faults.append("edition must be a name or a file, in quotes.")
    elif given.strip():
        try:
            return find_edition(given.strip().replace("\\", "/"), folder).edition
        except InputError as error:
            faults.append(f"edition: {error}")
    return None


def _options(schema: type[EventFile], given: object, faults: list[str]) -> dict[str, object]:
    if not isinstance(given, dict):
        faults.append("options must be a table, with lines such as double_go = true under [options].")
        return {}
    changes: dict[str, object] = {}
    for key, value in given.items():
        try:
            hosted_options("arena", load_edition(), [write_setting(key, value)])
        except InputError as error:
            is_misplaced = key in schema.model_fields and key != "max_rounds"
            faults.append(unknown_key(schema, ("options", key)) if is_misplaced else f"options.{key[:40]}: {error}")
        else:
            changes |= read_settings([write_setting(key, value)])
    return changes
