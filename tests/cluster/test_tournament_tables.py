"""The tournament service's queries, on PostgreSQL."""

import pytest

from rentier.errors import LimitError
from rentier.v1.tournament_service_pb2 import AnnounceTournamentRequest
from tests.cluster.test_notifications import database
from tests.services.conftest import make_services, services
from tests.services.test_large_fields import (
    test_ratings_come_in_pages_best_first_and_leave_out_private_tournaments_if_asked,
)
from tests.support.hosting import application

__all__ = [
    "database",
    "make_services",
    "services",
    "test_ratings_come_in_pages_best_first_and_leave_out_private_tournaments_if_asked",
]

pytestmark = pytest.mark.cluster


async def test_guests_can_make_games_up_to_their_limit(services):
    def request_of(guest):
        admission, limits = {"creator": f"guests/{guest}"}, {"most_per_creator": 5, "most_per_group": 2}
        return AnnounceTournamentRequest(key=guest, terms=application().terms, admission=admission, **limits)

    async with services.running("tournament"):
        for guest in ("ann", "bob"):
            await services.tournament.announce_tournament(request_of(guest))
        with pytest.raises(LimitError, match="Guests have as many"):
            await services.tournament.announce_tournament(request_of("cy"))
