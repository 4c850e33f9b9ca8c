"""`rentier edition list`."""

import tomllib
from typing import Any

from rentier.platform.console import say_json, say_table
from rentier.rules.edition_file import packaged_names, packaged_table, packaged_text


def run(as_json: bool) -> None:
    parents = {name: tomllib.loads(packaged_text(name)).get("extends") for name in packaged_names()}
    editions: list[dict[str, Any]] = [
        {key: table[key] for key in ("name", "about", "min_players", "max_players")}
        | {"squares": len(table["squares"]), "extends": parents[table["name"]]}
        for table in map(packaged_table, sorted(parents, key=lambda name: (parents[name] or name, bool(parents[name]))))
    ]
    if as_json:
        say_json({"editions": editions})
        return
    rows = [
        [each["name"], each["extends"] or "", f"{each['min_players']} to {each['max_players']}", each["about"]]
        for each in editions
    ]
    say_table(["Edition", "Theme of", "Players", "About"], rows)
