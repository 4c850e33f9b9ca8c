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
    placed = []
    for line in state.competition.standings():
        figures = line._asdict()
        entrant = figures.pop("entrant")
        rating = Rating(mu=ratings[entrant][0], sigma=ratings[entrant][1]) if ratings else None
        placed.append(Placed(player_id=state.id_of(entrant), rating=rating, **figures))
    return placed
