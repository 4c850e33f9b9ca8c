"""Turns the standings into `Placed` records."""

from rentier.domain.tournament.state import TournamentState
from rentier.records.ids import SINGLE
from rentier.v1.tournament_pb2 import Placed, Rating, TournamentOpening


def is_rated(opening: TournamentOpening) -> bool:
    """Under a pseudonym, a rating would give its holder away."""
    terms = opening.terms
    return not (terms.regulations.unrated or terms.format == SINGLE or opening.admission.pseudonyms)


def placings(state: TournamentState) -> list[Placed]:
    ratings = state.competition.ratings() if is_rated(state.opening) else []
    return [
        Placed(
            player_id=state.id_of(line.entrant),
            rank=line.rank,
            points=line.points,
            wins=line.wins,
            opposition=line.opposition,
            worth=line.worth,
            games=line.games,
            tie_breaks=line.tie_breaks,
            decided_by=line.decided_by,
            status=line.status,
            stage=line.stage,
            rating=Rating(mu=ratings[line.entrant][0], sigma=ratings[line.entrant][1]) if ratings else None,
        )
        for line in state.competition.standings()
    ]
