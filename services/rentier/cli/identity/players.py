"""`rentier players` and `rentier erase`."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from rentier.errors import InputError
from rentier.platform.console import say, say_json, say_table
from rentier.platform.paging import every_page
from rentier.platform.tokens.ids import looks_like_a_player
from rentier.records.ids import event_of
from rentier.server.administering import administer
from rentier.server.location import Location
from rentier.server.wiring import Services
from rentier.v1.account_service_pb2 import EraseRequest, EraseResponse, ListPlayersRequest, Player
from rentier.v1.tournament_service_pb2 import GetTournamentRequest

_T = TypeVar("_T")


def list_players(event: str, where: Location, as_json: bool) -> None:
    async def fetch(services: Services, event_id: str) -> list[Player]:
        pages = every_page(services.account.list_players, ListPlayersRequest(event_id=event_id))
        return [player async for page in pages for player in page.players]

    players = sorted(about_an_event(event, where, fetch), key=lambda player: player.created_ms)
    rows = [(player.player_id, player.name, player.event_id, player.email) for player in players]
    if as_json:
        say_json({"players": [dict(zip(("id", "name", "event", "email"), row, strict=True)) for row in rows]})
    elif rows:
        say_table(("Id", "Name", "Event", "E-mail"), rows)
    else:
        say("No player has an account.")


def erase(player_id: str, event: str, where: Location, as_json: bool) -> None:
    def order(services: Services, event_id: str) -> Awaitable[EraseResponse]:
        return services.account.erase(EraseRequest(player_id=player_id, event_id=event_id))

    require_an_id(player_id)
    had_account = about_an_event(event, where, order).had_account
    if as_json:
        say_json({"player": player_id, "had_account": had_account})
    else:
        say(f"The account of {player_id} is erased." if had_account else f"{player_id} has no account here.")
        say("Their tokens are revoked, and their webhooks deleted. Sealed logs keep their id and public name.")


def require_an_id(player_id: str) -> None:
    """A name would be taken for the id of nobody, and the command would seem to have worked."""
    if not looks_like_a_player(player_id):
        raise InputError(f"{player_id[:80]!r} is not a player's id; `rentier players` lists them.")


def about_an_event(event: str, where: Location, question: Callable[[Services, str], Awaitable[_T]]) -> _T:
    """The question is given the id of the event, if one is named. A mistyped folder or event is refused."""

    async def ask(services: Services) -> _T:
        if event_id := event_of(event.strip().lower()) or event:
            await services.tournament.get_tournament(GetTournamentRequest(tournament_id=event_id))
        return await question(services, event_id)

    if where.backend().is_empty:
        raise InputError(f"Nothing has been hosted in {where.data}; name the data folder with --data.")
    return administer(where, ask)
