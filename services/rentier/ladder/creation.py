"""Checks a request for a ladder, fills in its defaults, and derives its id."""

import base64
import json
from hashlib import sha256

from rentier.domain.ladder.settings import FORMAT_VERSION, whole_settings
from rentier.errors import InputError
from rentier.records.ids import LADDER
from rentier.v1.ladder_log_pb2 import LadderOpening, LadderRecord
from rentier.v1.ladder_service_pb2 import OpenLadderRequest


def ladder_id_for(key: str, installation: str) -> str:
    digest = sha256(json.dumps([LADDER, installation, key]).encode()).digest()
    return LADDER + base64.b32encode(digest[:5]).decode().lower()


def first_record(request: OpenLadderRequest, host_key: bytes, now_ms: int) -> LadderRecord:
    given = request.opening
    settings = whole_settings(given.settings, has_roster=bool(request.roster))
    if not given.terms.name:
        raise InputError("A ladder needs a name.")
    if 0 < settings.deadline_ms <= now_ms:
        raise InputError("The ladder's deadline has passed already.")
    if len(given.house_bots) < settings.table_size - 1:
        raise InputError(f"A trial at a table of {settings.table_size} needs {settings.table_size - 1} house bots.")
    opening = LadderOpening(format_version=FORMAT_VERSION, terms=given.terms, settings=settings, host_key=host_key)
    opening.by = given.by
    for seat in given.house_bots:
        opening.house_bots.append(seat)
        opening.house_bots[-1].player_id = f"house-{seat.name}"
    return LadderRecord(time_ms=now_ms, opening=opening)
