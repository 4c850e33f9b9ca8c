"""What the forms that make an event need to know of editions and presets."""

import asyncio
from dataclasses import asdict
from functools import cache
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from rentier.domain.editions.finding import read_edition_text
from rentier.domain.editions.writing import MOST_BYTES
from rentier.errors import InputError
from rentier.files.text import UnreadableTextError, text_of
from rentier.rules.conflicts import open_options
from rentier.rules.edition import Edition
from rentier.rules.edition_file import load_edition, packaged_names, packaged_table
from rentier.rules.options import NUMBERS
from rentier.rules.presets import PRESETS, preset
from rentier.v1.identity_pb2 import GetGrantRequest
from rentier.web.authentication import Authenticator, body_of
from rentier.web.work_queue import WorkQueue

_KEYS = ("name", "min_players", "max_players", "mechanics", "money", "money_times", "house_names", "hotel_names")


class Editions:
    def __init__(self, authenticator: Authenticator) -> None:
        self._authenticator, self._work_queue = authenticator, WorkQueue()

    async def packaged(self, request: Request) -> Response:
        return JSONResponse(await asyncio.to_thread(_catalogue))

    async def own(self, request: Request) -> Response:
        """Reads a visitor's file for their form, and keeps nothing. The gateway reads it again for the event."""
        visitor = self._authenticator.visitor(request)
        await visitor.ask(GetGrantRequest())
        try:
            text = text_of(await body_of(request, MOST_BYTES, "An edition file"))
        except UnreadableTextError as error:
            raise InputError(f"The edition: {error}.") from None
        async with self._work_queue.turn(visitor.address):
            return JSONResponse(_summary(await asyncio.to_thread(read_edition_text, text)) | {"text": text})


@cache
def _catalogue() -> dict[str, Any]:
    names = sorted(packaged_names(), key=lambda name: name != "classic")
    editions = [_summary(load_edition(name)) | {"about": packaged_table(name).get("about", "")} for name in names]
    return {"editions": editions, "limits": NUMBERS}


def _summary(edition: Edition) -> dict[str, Any]:
    """`options` are those of the classic preset on this edition, and each of `presets` has what it changes in them.

    `open` has the options that may be changed, and a preset that changes any other is left out.
    """
    usual, may_change = asdict(preset("classic", edition)), open_options(edition)
    changes = {
        name: {key: value for key, value in asdict(preset(name, edition)).items() if value != usual[key]}
        for name in PRESETS
    }
    presets = {name: changed for name, changed in changes.items() if changed.keys() <= set(may_change)}
    return {key: getattr(edition, key) for key in _KEYS} | {"options": usual, "open": may_change, "presets": presets}
