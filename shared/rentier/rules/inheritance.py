"""How an edition that `extends` another changes it."""

from dataclasses import fields
from typing import Any

from rentier.rules.edition import Edition
from rentier.text.words import listed

Table = dict[str, Any]

_TOP_KEYS = {"about", "extends", *(field.name for field in fields(Edition))}
# The key that a text alone changes, and those that a new one needs.
_BY_ID = {"card": ("text", ("deck", "effect")), "piece": ("name", ("name", "kind", "count"))}


def inherit(parent: Table, child: Table, mistakes: list[str]) -> Table:
    """A key replaces the parent's, but `squares`, `cards`, `pieces` and `options` as tables change only parts."""
    # A name is never inherited, so that no changed edition passes for a packaged one by oversight.
    whole = {key: value for key, value in parent.items() if key not in ("name", "about")} | child
    del whole["extends"]
    if isinstance(changes := child.get("squares"), dict):
        whole["squares"] = _squares(_rows(parent, "squares"), changes, mistakes)
    for kind in _BY_ID:
        if isinstance(changes := child.get(f"{kind}s"), dict):
            whole[f"{kind}s"] = _by_id(kind, _rows(parent, f"{kind}s"), changes, mistakes)
    if isinstance(changes := child.get("options"), dict) and isinstance(parent.get("options"), dict):
        whole["options"] = parent["options"] | changes
    return whole


def misplaced(key: str) -> str:
    """In TOML, a key that is typed below a [table] belongs to that table."""
    return "it belongs at the top of the file, above every [table]" if key in _TOP_KEYS else ""


def _rows(parent: Table, key: str) -> list[Table]:
    rows = parent.get(key)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def _squares(squares: list[Table], changes: Table, mistakes: list[str]) -> list[Table]:
    numbers = {str(number): number for number in range(len(squares))}
    for key, change in changes.items():
        if misplaced(key):
            mistakes.append(f"squares.{key}: {misplaced(key)}")
        elif key not in numbers:
            mistakes.append(f"squares.{key[:40]} is off the board, whose squares are 0 to {len(squares) - 1}")
        elif isinstance(change, str):
            squares[numbers[key]] = squares[numbers[key]] | {"name": change}
        elif not isinstance(change, dict):
            mistakes.append(f"squares.{key} must be a new name in quotes, or a table of changes")
        else:
            old = squares[numbers[key]]
            # A square of another kind has no use for the old figures.
            kept = old if change.get("kind", old.get("kind")) == old.get("kind") else {"name": old.get("name")}
            squares[numbers[key]] = kept | change
    return squares


def _by_id(kind: str, rows: list[Table], changes: Table, mistakes: list[str]) -> list[Table]:
    """For the cards or the pieces."""
    wording, needed = _BY_ID[kind]
    places = {str(row.get("id")): number for number, row in enumerate(rows)}
    changed: list[Table | None] = list(rows)
    for key, change in changes.items():
        if misplaced(key) and key not in places and not isinstance(change, dict):
            mistakes.append(f"{kind}s.{key}: {misplaced(key)}")
        elif not (change is False or isinstance(change, str | dict)):
            mistakes.append(f'{kind}s."{key[:40]}" must be a new {wording} in quotes, a table of changes, or false')
        elif key in places:
            patch = {wording: change} if isinstance(change, str) else change
            changed[places[key]] = None if patch is False else rows[places[key]] | patch
        elif isinstance(change, dict) and set(needed) <= change.keys():
            changed.append({"id": key} | change)
        else:
            unknown = f'{kind}s."{key[:40]}" is not a {kind} of the extended edition'
            mistakes.append(f"{unknown}, and a new one needs {listed(needed)}")
    return [row for row in changed if row is not None]
