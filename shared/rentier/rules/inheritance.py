"""How an edition that `extends` another changes it."""

from dataclasses import fields
from typing import Any

from rentier.rules.edition import Edition

Table = dict[str, Any]

_TOP_KEYS = {"about", "extends", *(field.name for field in fields(Edition))}


def inherit(parent: Table, child: Table, mistakes: list[str]) -> Table:
    """A key replaces the parent's, except that `squares`, `cards` and `options` given as tables change only parts."""
    # A name is never inherited, so that no changed edition passes for a packaged one by oversight.
    whole = {key: value for key, value in parent.items() if key not in ("name", "about")} | child
    del whole["extends"]
    if isinstance(changes := child.get("squares"), dict):
        whole["squares"] = _squares(_rows(parent, "squares"), changes, mistakes)
    if isinstance(changes := child.get("cards"), dict):
        whole["cards"] = _cards(_rows(parent, "cards"), changes, mistakes)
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


def _cards(cards: list[Table], changes: Table, mistakes: list[str]) -> list[Table]:
    places = {str(card.get("id")): number for number, card in enumerate(cards)}
    deck: list[Table | None] = list(cards)
    for key, change in changes.items():
        if misplaced(key) and key not in places and not isinstance(change, dict):
            mistakes.append(f"cards.{key}: {misplaced(key)}")
        elif not (change is False or isinstance(change, str | dict)):
            mistakes.append(f'cards."{key[:40]}" must be a new text in quotes, a table of changes, or false')
        elif key in places:
            patch = {"text": change} if isinstance(change, str) else change
            deck[places[key]] = None if patch is False else cards[places[key]] | patch
        elif isinstance(change, dict) and {"deck", "effect"} <= change.keys():
            deck.append({"id": key} | change)
        else:
            mistakes.append(
                f'cards."{key[:40]}" is not a card of the extended edition, and a new one needs deck and effect'
            )
    return [card for card in deck if card is not None]
