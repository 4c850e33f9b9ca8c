"""A request for an event that players enter by themselves: a tournament, or a lone game."""

import base64

from rentier.errors import InputError
from rentier.pairing import POINTS
from rentier.records.ids import SINGLE
from rentier.tournament.application import Application, check_terms, completed, digest
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, Seat
from rentier.v1.tournament_pb2 import Admission, PointsTable
from rentier.v1.tournament_service_pb2 import AnnounceTournamentRequest

MOST_ENTRANTS = 200_000
_DAY_MS = 86_400_000
_TOURNAMENT_OPEN_MS = 366 * _DAY_MS


def accept_announcement(request: AnnounceTournamentRequest, log_identity: str, now_ms: int) -> Application:
    terms, seats = completed(request.terms), request.admission.seats
    if terms.format == SINGLE:
        fewest, most = terms.edition.min_players, terms.edition.max_players
        if not 2 <= fewest <= seats <= most:
            raise InputError(f"A game has {fewest} to {most} seats, not {seats}.")
        terms.rounds = 1
        terms.ClearField("points")
        terms.points.append(PointsTable(by_place=POINTS.get(seats) or reversed(range(seats))))
    elif seats == 1 or seats > MOST_ENTRANTS:
        raise InputError(f"A tournament has 2 to {MOST_ENTRANTS:,} seats, not {seats:,}.")
    if len(request.entrants) > (seats or MOST_ENTRANTS):
        raise InputError(f"There are {len(request.entrants)} players and bots for {seats} seats.")
    check_terms(terms, [seats] if terms.format == SINGLE else POINTS)

    admission = Admission()
    admission.CopyFrom(request.admission)
    admission.expires_ms = now_ms + (
        _DAY_MS + terms.clock.no_show_ms if terms.format == SINGLE else _TOURNAMENT_OPEN_MS
    )
    entrants = [Seat.FromString(seat.SerializeToString()) for seat in request.entrants]
    for number, seat in enumerate((seat for seat in entrants if seat.control != CONTROL_OUTSIDE), start=1):
        seat.player_id = f"p{number}"
    # Longer than a sheet's, since there may be millions of lone games.
    event_id = base64.b32encode(digest(["announced", log_identity, request.key]))[:12].decode().lower()
    secret = digest(["announced secret", request.seed]) if request.HasField("seed") else None
    return Application(event_id, terms, entrants, secret, admission)
