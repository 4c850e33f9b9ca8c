"""Checks a request to create a tournament or a lone game that players enter afterwards."""

import base64

from rentier.domain.pairing import POINTS, PlanError
from rentier.domain.tournament import plan_of
from rentier.errors import InputError, LimitError
from rentier.records.ids import SINGLE
from rentier.tournament.act_checks import MOST_TEXT_CHARS
from rentier.tournament.creation import NewTournament, digest, with_defaults
from rentier.tournament.entry_checks import MOST_ENTRANTS, NewEntrant, only_by_code
from rentier.v1.tournament_pb2 import Admission, PointsTable
from rentier.v1.tournament_service_pb2 import AnnounceTournamentRequest

_DAY_MS = 86_400_000
_TOURNAMENT_OPEN_MS = 366 * _DAY_MS


def new_for_entries(request: AnnounceTournamentRequest, log_identity: str, now_ms: int) -> NewTournament:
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
    try:
        if seats:
            plan_of(terms).check_field(seats)
    except PlanError as error:
        raise InputError(str(error)) from None

    admission = Admission()
    admission.CopyFrom(request.admission)
    admission.expires_ms = max([now_ms, *terms.regulations.round_starts_ms[:1]]) + (
        _DAY_MS + terms.clock.no_show_ms if terms.format == SINGLE else _TOURNAMENT_OPEN_MS
    )
    # Longer than a sheet's, since there may be millions of lone games.
    event_id = base64.b32encode(digest(["announced", log_identity, request.key]))[:12].decode().lower()
    secret = digest(["announced secret", request.seed]) if request.HasField("seed") else None
    act = request.act if request.HasField("act") else None
    return NewTournament(event_id, terms, list(map(NewEntrant, request.entrants)), secret, admission, act)
