"""Turns the standings into `Placed` records."""

from collections.abc import Callable, Iterator

from rentier.domain.pairing.competition import Competition
from rentier.domain.tournament.state import TournamentState
from rentier.records.ids import SINGLE
from rentier.v1.tournament_pb2 import Placed, Rating, TournamentOpening


def is_rated(opening: TournamentOpening) -> bool:
    """Under a pseudonym, a rating would give its holder away."""
    terms = opening.terms
    return not (terms.regulations.unrated or terms.format == SINGLE or opening.admission.pseudonyms)


def placings(state: TournamentState) -> list[Placed]:
    return list(placings_in(state.competition, state.id_of, rated=is_rated(state.opening)))


def placings_in(competition: Competition, id_of: Callable[[int], str], *, rated: bool) -> Iterator[Placed]:
    ratings = competition.ratings() if rated else []
    for line in competition.standings():
        figures = line._asdict()
        entrant = figures.pop("entrant")
        rating = Rating(mu=ratings[entrant][0], sigma=ratings[entrant][1]) if ratings else None
        yield Placed(player_id=id_of(entrant), rating=rating, **figures)
