"""Writes an edition as TOML that needs no other file, with one square or card to a line."""

import json
from collections.abc import Mapping
from types import MappingProxyType

from rentier.rules.edition import Edition
from rentier.rules.edition_file import is_packaged, table_of
from rentier.rules.inheritance import Table

# Inside what one public call may carry, and a fifth of what one record of a log may hold.
MOST_BYTES = 200 << 10
_TABLES = ("squares", "pieces", "cards", "options")


def whole_toml(edition: Edition) -> str:
    return toml_of(table_of(edition))


def name_or_text(edition: Edition) -> tuple[str, str]:
    """The `edition` and `edition_toml` that ask a server for it. Classic needs neither, so requests keep their ids."""
    if not is_packaged(edition):
        return "", whole_toml(edition)
    return "" if edition.name == "classic" else edition.name, ""


def toml_of(table: Table, comments: Mapping[str, str] = MappingProxyType({})) -> str:
    """A comment stands above a list of rows and above `options`, and beside any other key."""
    lines = []
    for key, value in table.items():
        if key not in _TABLES:
            line = f"{key} = {value_in_toml(value)}"
            lines.append(f"{line:34}  # {comments[key]}" if key in comments else line)
    for key in _TABLES:
        if key in table:
            lines += ["", *(f"# {line}" for line in comments.get(key, "").splitlines())]
            if key == "options":
                lines += ["[options]", *(f"{name} = {value_in_toml(each)}" for name, each in table[key].items())]
            else:
                numbered = key == "squares" and bool(comments)
                rows = (f"  {value_in_toml(row)}," + f"  # {n}" * numbered for n, row in enumerate(table[key]))
                lines += [f"{key} = [", *rows, "]"]
    return "\n".join(lines) + "\n"


def value_in_toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {value_in_toml(each)}" for key, each in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
