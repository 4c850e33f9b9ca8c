"""Runs `rentier players` and `rentier erase`, which list and delete accounts."""

from rentier.cli.identity.connecting import event_id_of, with_the_secret
from rentier.errors import InputError
from rentier.gateway.entrants import erase_everywhere
from rentier.gateway.visibility import EventVisibility
from rentier.platform.console import say, say_json, say_table, tell
from rentier.platform.paging import every_page
from rentier.platform.tokens.ids import looks_like_a_player
from rentier.server.location import Location
from rentier.server.service_registry import ServiceSet
from rentier.v1.account_service_pb2 import EraseRequest, EraseResponse, ListPlayersRequest, Player


def list_players(event: str, where: Location, as_json: bool) -> None:
    event_id = event_id_of(event)

    async def fetch(services: ServiceSet) -> list[Player]:
        pages = every_page(services.account.list_players, ListPlayersRequest(event_id=event_id))
        return [player async for page in pages for player in page.players]

    players = sorted(with_the_secret(where, event_id, fetch), key=lambda player: player.created_ms)
    rows = [(player.player_id, player.name, player.event_id, player.email) for player in players]
    if as_json:
        say_json({"players": [dict(zip(("id", "name", "event", "email"), row, strict=True)) for row in rows]})
    elif rows:
        say_table(("Id", "Name", "Event", "E-mail"), rows)
    else:
        say("No player has an account.")


def erase(player_id: str, event: str, where: Location, as_json: bool) -> None:
    request = EraseRequest(player_id=player_id, event_id=event_id_of(event))

    async def send(services: ServiceSet) -> EraseResponse:
        events = EventVisibility(services.tournament, services.ladder)
        request.only_if_on_record = not await events.is_entrant(request.event_id, player_id)
        return await erase_everywhere(services.account, services.ladder, request)

    require_an_id(player_id, request.event_id)
    had_account = with_the_secret(where, request.event_id, send).had_account
    account = f"The account of {player_id} is erased." if had_account else f"{player_id} has no account here."
    rest = "Their tokens are revoked, and their webhooks deleted. Sealed logs keep their id and public name."
    tell(as_json, {"player": player_id, "had_account": had_account}, account, rest)


def require_an_id(player_id: str, event_id: str) -> None:
    """Refuses a name, and says where to find the id. A sheet's entrants have tokens, but no accounts."""
    if not looks_like_a_player(player_id):
        lists = (
            f"`rentier tokens --event {event_id}` lists" if event_id else "`rentier tokens` and `rentier players` list"
        )
        raise InputError(f"{player_id[:80]!r} is not a player's id; {lists} the ids beside the names.")
