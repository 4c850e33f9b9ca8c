"""Looks up an event's entrants for the calls about tokens. A sheet's entrants have no accounts."""

from collections.abc import Iterable
from contextlib import suppress

from rentier.errors import ConflictError, NotFoundError
from rentier.gateway.visibility import EventVisibility
from rentier.platform.peers import Accounts, Ladders
from rentier.platform.tokens import ids
from rentier.records.ids import event_of, is_a_ladder
from rentier.text.names import tidy_name
from rentier.v1.account_service_pb2 import EraseRequest, EraseResponse
from rentier.v1.game_pb2 import CONTROL_OUTSIDE
from rentier.v1.identity_pb2 import ROLE_PLAYER, Grant, IssueTokenRequest
from rentier.v1.ladder_service_pb2 import EraseEntrantRequest
from rentier.v1.tournament_service_pb2 import GetEntrantRequest, GetTournamentRequest, ListEntrantsRequest


async def fill_in_entrant(events: EventVisibility, wanted: IssueTokenRequest, any_player: bool) -> None:
    """Checks that the event exists, and fills in the player if they are among its entrants."""
    if not wanted.event_id:
        return
    wanted.event_id = event_id = event_of(wanted.event_id)
    await events.service_of(event_id).get_tournament(GetTournamentRequest(tournament_id=event_id))
    if wanted.role != ROLE_PLAYER or not (wanted.player_id or wanted.name):
        return
    name = "" if wanted.player_id else tidy_name(wanted.name)
    found = await events.service_of(event_id).get_entrant(
        GetEntrantRequest(tournament_id=event_id, player_id=wanted.player_id, name=name)
    )
    if found.HasField("entrant"):
        if found.entrant.control != CONTROL_OUTSIDE:
            raise ConflictError(f"{found.entrant.name} is played by a bot inside the host.", "HOSTED_SEAT")
        wanted.player_id, wanted.name = found.entrant.player_id, found.entrant.name
    elif wanted.player_id and (not any_player or ids.is_of_a_sheet(wanted.player_id)):
        raise NotFoundError(f"The event {event_id} has no entrant {wanted.player_id[:80]!r}.")


async def fill_in_names(events: EventVisibility, grants: Iterable[Grant]) -> None:
    """Gives each player's grant that has no name the player's public name in its event, with one call for an event."""
    by_event: dict[str, list[Grant]] = {}
    for grant in grants:
        if grant.player_id and grant.event_id and not grant.name:
            by_event.setdefault(grant.event_id, []).append(grant)
    for event_id, nameless in by_event.items():
        request = ListEntrantsRequest(tournament_id=event_id, player_ids=[grant.player_id for grant in nameless])
        with suppress(NotFoundError):  # an outside issuer's token can name any event
            names = {
                seat.player_id: seat.name
                for seat in (await events.service_of(event_id).list_entrants(request)).entrants
            }
            for grant in nameless:
                grant.name = names.get(grant.player_id, "")


async def erase_everywhere(accounts: Accounts, ladders: Ladders, request: EraseRequest) -> EraseResponse:
    """Erases the player's account, and what the roster of their ladder has for them."""
    erased = await accounts.erase(request)
    if is_a_ladder(ladder_id := request.event_id or erased.event_id):
        await ladders.erase_entrant(EraseEntrantRequest(ladder_id=ladder_id, player_id=request.player_id))
    return erased
