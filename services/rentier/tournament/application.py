"""A request for a tournament: checked, completed, and given the id that the same request always gets."""

import base64
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256

from google.protobuf.json_format import MessageToDict

from rentier.errors import InputError
from rentier.pairing import POINTS, default_rounds, table_sizes
from rentier.records.codec import read_edition, read_options
from rentier.rules.options import HOSTED_MAX_ROUNDS
from rentier.rules.state import State
from rentier.runtime.time_controls import whole_clock
from rentier.story import fold
from rentier.v1.game_pb2 import CONTROL_REGISTERED_BOT, Seat
from rentier.v1.tournament_pb2 import Admission, PointsTable, Terms
from rentier.v1.tournament_service_pb2 import OpenTournamentRequest

MOST_ROUNDS = 100
MOST_NAME_CHARS = 120
_TIE_BREAKS = ["wins", "opposition", "worth", "lot"]


@dataclass(frozen=True)
class Application:
    """`secret` is what the seed gives, and None without one. Without `admission`, the entrants are the whole field."""

    tournament_id: str
    terms: Terms
    entrants: list[Seat]
    secret: bytes | None
    admission: Admission | None = None


def accept(request: OpenTournamentRequest, log_identity: str = "") -> Application:
    """Raises `InputError` for a tournament that could not be played to its end."""
    entrants = _entrants(request)
    terms = completed(request.terms)
    terms.rounds = terms.rounds or default_rounds(len(entrants))
    if terms.format != "swiss":
        raise InputError(f"There is no format {terms.format!r}; the only one is swiss.")
    check_terms(terms, table_sizes(len(entrants)))

    # JSON with sorted keys and no unset fields stays the same when the messages gain fields.
    play = MessageToDict(terms, preserving_proto_field_name=True)
    name = play.pop("name", "")
    seed = request.seed if request.HasField("seed") else None
    luck = digest(["secret", seed, play, [(seat.name, seat.bot) for seat in entrants]])
    # A changed bot makes another tournament, but one with the same dice, so that two versions can be compared.
    code = [seat.bot_hash.hex() for seat in entrants if seat.control == CONTROL_REGISTERED_BOT]
    # Without a seed, the same call on another log is another tournament, and the two may meet in an import.
    origin = [log_identity] if seed is None else []
    tournament_id = base64.b32encode(digest(["id", luck.hex(), name, code, *origin])[:5]).decode().lower()
    return Application(tournament_id, terms, entrants, None if seed is None else luck)


def digest(value: object) -> bytes:
    return sha256(json.dumps(value, sort_keys=True).encode()).digest()


def _entrants(request: OpenTournamentRequest) -> list[Seat]:
    """In order of name, so that sorting a sheet changes nothing."""
    if len(request.entrants) < 2:
        raise InputError(f"A tournament needs at least two entrants, and this one has {len(request.entrants)}.")
    uses = Counter(fold(seat.name) for seat in request.entrants)
    for seat in request.entrants:
        if not 0 < len(seat.name) <= MOST_NAME_CHARS:
            raise InputError(f"An entrant's name must be 1 to {MOST_NAME_CHARS} characters.")
        if uses[fold(seat.name)] > 1:
            raise InputError(f"Two entrants are called {seat.name!r}; each needs a name of their own.")
    return [
        Seat(player_id=f"p{number}", name=seat.name, control=seat.control, bot=seat.bot, bot_hash=seat.bot_hash)
        for number, seat in enumerate(sorted(request.entrants, key=lambda seat: seat.name), start=1)
    ]


def completed(given: Terms) -> Terms:
    terms = Terms()
    terms.CopyFrom(given)
    terms.format = terms.format or "swiss"
    if terms.HasField("clock"):
        terms.clock.CopyFrom(whole_clock(terms.clock))
    if not terms.options.HasField("max_rounds"):
        terms.options.max_rounds = HOSTED_MAX_ROUNDS
    if not terms.points:
        terms.points.extend(PointsTable(by_place=points) for points in POINTS.values())
    if not terms.tie_breaks:
        terms.tie_breaks.extend(_TIE_BREAKS)
    return terms


def check_terms(terms: Terms, sizes: Iterable[int]) -> None:
    if terms.rounds > MOST_ROUNDS:
        raise InputError(f"A tournament has at most {MOST_ROUNDS} rounds, not {terms.rounds}.")
    if len(terms.name) > MOST_NAME_CHARS:
        raise InputError(f"A tournament's name has at most {MOST_NAME_CHARS} characters.")
    if list(terms.tie_breaks) != _TIE_BREAKS:
        raise InputError(f"The tie-breaks must be {', '.join(_TIE_BREAKS)}, in that order.")
    for size in set(sizes):
        if size not in {len(table.by_place) for table in terms.points}:
            raise InputError(f"There are no points for a table of {size}.")
        try:
            State([str(seat) for seat in range(size)], read_edition(terms.edition), read_options(terms.options))
        except ValueError as error:
            raise InputError(str(error)) from None
