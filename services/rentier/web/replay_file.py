"""A game as one HTML file, which replays it with no server."""

import base64
import html
from collections.abc import Sequence
from dataclasses import asdict
from hashlib import sha256
from typing import Any

from rentier.audit.game import Requirements, audit_entries
from rentier.records.json_lines import plain
from rentier.records.logfile import pack
from rentier.records.replay import read_records
from rentier.reports.explain.statement import draw_up
from rentier.v1.result_pb2 import GameResult
from rentier.web.assets import IMPORT, asset, modules_of
from rentier.web.json_messages import encoded
from rentier.web.replay_frames import ReplayFrames

_STYLES = ("base.css", "board.css", "game.css", "pieces.css")
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="{icon}">
<style>{style}</style>
<script type="importmap">{modules}</script>
<script type="application/json" id="game">{game}</script>
<script type="module" src="{first}"></script>
<main id="main"><noscript>This replay needs JavaScript.</noscript></main>
</html>
"""


def books_of(entries: Sequence[bytes]) -> dict[str, Any]:
    records = read_records(entries)[0]
    verdict = audit_entries(entries, records[0].game_id, Requirements(partial=True))
    return {"verdict": asdict(verdict), "statement": plain(draw_up(records, ""))}


def replay_file(entries: Sequence[bytes], result: GameResult | None = None) -> bytes:
    """It holds the log too, for whoever wants to audit it. Raises a `Fault` for a log that breaks the rules.

    `result` is the one that counts, where the tournament's log is at hand.
    """
    records = read_records(entries)[0]
    shown = ReplayFrames(records[0])
    for record in records:
        shown.take(record)
    rest = books_of(entries) | {"log": base64.b64encode(pack(entries)).decode(), "result": result and plain(result)}
    game = f'{{"header":{shown.header},"frames":[{",".join(shown.frames)}],{encoded(rest)[1:]}'
    game = game.replace("<", "\\u003c")  # only "<" can end a script element early
    sources = {name: IMPORT.sub(r'from "\1"', asset(name)) for name in modules_of("replay-page.js")}
    imports = {name: _address("text/javascript", source) for name, source in sources.items()}
    first, modules = imports.pop("replay-page.js"), encoded({"imports": imports})
    style = "".join(map(asset, _STYLES))
    policy = f"default-src 'none'; img-src data:; style-src {_hash(style)}; script-src data: {_hash(modules)}"
    icon, title = _address("image/svg+xml", asset("icon.svg")), html.escape(records[0].game_id)
    page = _PAGE.format(policy=policy, title=title, icon=icon, style=style, modules=modules, game=game, first=first)
    return page.encode()


def _address(kind: str, text: str) -> str:
    return f"data:{kind};charset=utf-8;base64,{base64.b64encode(text.encode()).decode()}"


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(sha256(text.encode()).digest()).decode()}'"
