"""Checks a request to create a tournament or a lone game, fills in its defaults, and derives its id."""

import base64
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from google.protobuf.json_format import MessageToDict

from rentier.domain.pairing.formats.swiss import default_rounds
from rentier.domain.pairing.plan import POINTS
from rentier.domain.pairing.stages import MOST_ROUNDS, PlanError
from rentier.domain.pairing.tie_breaks import DEFAULT_TIE_BREAKS
from rentier.domain.time_controls import whole_clock
from rentier.domain.tournament.plans import plan_of, stages_in
from rentier.errors import InputError, LimitError
from rentier.records.codec import read_edition, read_options
from rentier.records.ids import SINGLE
from rentier.rules.assembly import new_state
from rentier.rules.presets import HOSTED_MAX_ROUNDS
from rentier.rules.refusals import SetupError
from rentier.text.words import fold
from rentier.tournament.act_checks import MOST_TEXT_CHARS
from rentier.tournament.entry_checks import MOST_ENTRANTS, NewEntrant, only_by_code, require_startable_afresh
from rentier.tournament.schedule import check_start, check_time, most_rounds
from rentier.v1.act_pb2 import Act
from rentier.v1.game_pb2 import CONTROL_REGISTERED_BOT, Seat
from rentier.v1.tournament_pb2 import Admission, PointsTable, Terms
from rentier.v1.tournament_service_pb2 import AnnounceTournamentRequest, OpenTournamentRequest

MOST_NAME_CHARS = 120
_STAGES = "stages"
_LARGEST_USUAL = 5
_MOST_POINTS = 10**6
_DAY_MS = 86_400_000
_TOURNAMENT_OPEN_MS = 366 * _DAY_MS


@dataclass(frozen=True)
class NewTournament:
    """`secret` is what the seed gives, and None without one. Without `admission`, the entrants are the whole field."""

    tournament_id: str
    terms: Terms
    entrants: list[NewEntrant]
    secret: bytes | None
    admission: Admission | None = None
    act: Act | None = None
    host_key: bytes = b""  # by default the current one

    def check_round_starts(self) -> None:
        starts_ms = dict(enumerate(self.terms.regulations.round_starts_ms, start=1))
        field = len(self.entrants) if self.admission is None else self.admission.seats
        last_round = most_rounds(plan_of(self.terms), field) if starts_ms else 0
        for round_, time_ms in starts_ms.items():
            check_start(round_, time_ms, starts_ms, last_round)


def new_with_field(request: OpenTournamentRequest, log_identity: str = "") -> NewTournament:
    """For a field that is given whole. Raises `InputError` for a tournament that could not be played to its end."""
    entrants = _entrants(request)
    if request.terms.format == SINGLE:
        raise InputError(f"There is no format {SINGLE!r} for a tournament.")
    terms = with_defaults(request.terms)
    # These rounds are part of the id that the same request must always get.
    if terms.format == "swiss" and not terms.rounds and not terms.regulations.table_size:
        terms.rounds = default_rounds(len(entrants), stages_in(terms)[0].table_size)
    _check_field(terms, len(entrants))
    for seat in entrants if plan_of(terms).repeats_dice else ():
        require_startable_afresh(seat)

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
    backgrounds = {signup.name: signup for signup in request.backgrounds}
    field = [NewEntrant(seat, backgrounds.get(seat.name)) for seat in entrants]
    return NewTournament(tournament_id, terms, field, None if seed is None else luck)


def new_for_entries(request: AnnounceTournamentRequest, log_identity: str, now_ms: int) -> NewTournament:
    """For a tournament or a lone game that players enter afterwards."""
    terms, seats = request.terms, request.admission.seats
    if terms.format == SINGLE:
        fewest, most = terms.edition.min_players, terms.edition.max_players
        if not 2 <= fewest <= seats <= most:
            raise InputError(f"A game has {fewest} to {most} seats, not {seats}.")
        terms.ClearField("points")
        terms.points.append(PointsTable(by_place=POINTS.get(seats) or reversed(range(seats))))
    elif seats == 1 or seats > MOST_ENTRANTS:
        raise InputError(f"A tournament has 2 to {MOST_ENTRANTS:,} seats, not {seats:,}.")
    if len(request.act.why) > MOST_TEXT_CHARS:
        raise LimitError(f"A reason has at most {MOST_TEXT_CHARS:,} characters.", "TEXT_LIMIT")
    if len(request.entrants) > (seats or MOST_ENTRANTS):
        raise InputError(f"There are {len(request.entrants)} players and bots for {seats} seats.")
    if request.admission.pseudonyms and request.admission.creator:
        raise only_by_code()
    terms = with_defaults(terms)
    if seats:
        _check_field(terms, seats)

    admission = Admission()
    admission.CopyFrom(request.admission)
    admission.expires_ms = max([now_ms, *terms.regulations.round_starts_ms[:1]]) + (
        _DAY_MS + terms.clock.no_show_ms if terms.format == SINGLE else _TOURNAMENT_OPEN_MS
    )
    # Longer than a sheet's, since there may be millions of lone games.
    event_id = base64.b32encode(digest(["announced", log_identity, request.key]))[:12].decode().lower()
    secret = digest(["announced secret", request.seed]) if request.HasField("seed") else None
    act = request.act if request.HasField("act") else None
    entrants = list(map(NewEntrant, request.entrants))
    return NewTournament(request.match_id or event_id, terms, entrants, secret, admission, act, request.host_key)


def id_by_row(request: OpenTournamentRequest, log_identity: str) -> str:
    """The id that the first release gave the same sheet. Empty if it numbered no namesake otherwise."""
    if not request.entrants_by_row:
        return ""
    by_row = OpenTournamentRequest()
    by_row.CopyFrom(request)
    by_row.ClearField("entrants")
    by_row.entrants.extend(request.entrants_by_row)
    return new_with_field(by_row, log_identity).tournament_id


def digest(value: object) -> bytes:
    return sha256(json.dumps(value, sort_keys=True).encode()).digest()


def _entrants(request: OpenTournamentRequest) -> list[Seat]:
    """In order of name, so that sorting a sheet changes nothing."""
    if len(request.entrants) < 2:
        raise InputError(f"A tournament needs at least two entrants, and this one has {len(request.entrants)}.")
    if len(request.entrants) > MOST_ENTRANTS:
        raise InputError(f"A tournament has at most {MOST_ENTRANTS:,} entrants.")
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


def with_defaults(given: Terms) -> Terms:
    """Raises `InputError` for terms that nobody could play by."""
    terms = Terms()
    terms.CopyFrom(given)
    terms.DiscardUnknownFields()
    regulations = terms.regulations
    if regulations.stages and (terms.format not in ("", _STAGES) or terms.rounds or regulations.table_size):
        raise InputError("With stages, the format, the rounds and the size of table are given for each stage.")
    terms.format = _STAGES if regulations.stages else terms.format or "swiss"
    if terms.HasField("clock"):
        terms.clock.CopyFrom(whole_clock(terms.clock))
    if not terms.options.HasField("max_rounds"):
        terms.options.max_rounds = HOSTED_MAX_ROUNDS
    if not terms.tie_breaks:
        terms.tie_breaks.extend(DEFAULT_TIE_BREAKS)
    _check_figures(terms)
    try:
        stages = stages_in(terms)
        largest = min(max(_LARGEST_USUAL, *(stage.table_size + 1 for stage in stages)), terms.edition.max_players)
        given_sizes = {len(table.by_place) for table in terms.points}
        wanted = () if terms.format == SINGLE else [size for size in POINTS if size <= largest]
        terms.points.extend(PointsTable(by_place=POINTS[size]) for size in wanted if size not in given_sizes)
        _check_tables(terms, sorted({size for each in plan_of(terms).formats() for size in each.sizes}))
    except ValueError as error:
        raise InputError(str(error)) from None
    return terms


def _check_field(terms: Terms, entrants: int) -> None:
    try:
        plan_of(terms).check_field(entrants)
    except PlanError as error:
        raise InputError(str(error)) from None


def _check_tables(terms: Terms, sizes: Sequence[int]) -> None:
    """Late entries and withdrawals can leave any number, so each size counts, whatever the field is now."""
    edition, options = read_edition(terms.edition), read_options(terms.options)
    if terms.format != SINGLE and sizes[0] < edition.min_players:
        raise InputError(
            f"Any tournament can come to a table of {sizes[0]}, and {edition.name} has min_players = "
            f"{edition.min_players}, so it is only for lone games."
        )
    for size in sizes:
        try:
            new_state([str(seat) for seat in range(size)], edition, options)
        except SetupError as error:
            is_odd = size > max(stage.table_size for stage in stages_in(terms))
            raise InputError(f"{error}{f' An entrant who is left over makes a table of {size}.' * is_odd}") from None


def _check_figures(terms: Terms) -> None:
    regulations = terms.regulations
    if max(terms.rounds, len(regulations.round_starts_ms), len(regulations.stages)) > MOST_ROUNDS:
        raise InputError(f"A tournament has at most {MOST_ROUNDS} rounds.")
    if len(terms.name) > MOST_NAME_CHARS:
        raise InputError(f"A tournament's name has at most {MOST_NAME_CHARS} characters.")
    if regulations.seeding not in ("", "lot", "rating"):
        raise InputError(f'The seeding is "lot" or "rating", not {regulations.seeding[:40]!r}.')
    sizes = [len(table.by_place) for table in terms.points]
    if len(set(sizes)) < len(sizes) or not set(sizes) <= set(range(2, terms.edition.max_players + 1)):
        raise InputError(f"Points are given once for each size of table, from 2 to {terms.edition.max_players}.")
    points = [regulations.missed_round_points, *(each for table in terms.points for each in table.by_place)]
    if max(map(abs, points)) > _MOST_POINTS:
        raise InputError(f"Nothing scores more than {_MOST_POINTS:,} points, or costs more.")
    for time_ms in regulations.round_starts_ms:
        check_time(time_ms)
