"""`Client`, which has every call that a player's program makes to a server."""

import hashlib
import logging
import os
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Literal, Self

from rentier.audit.log_reader import LogReader
from rentier.bots import Bot
from rentier.client.channel import open_channel
from rentier.client.connection import Connection
from rentier.client.direct_play import Seat
from rentier.client.mirror import Mirror
from rentier.client.orders import Order, checked_orders
from rentier.client.play_stream import Ended, PlayStream
from rentier.client.receipts import folder_for
from rentier.client.results import EventInfo, Move, NewGame, Result, Standing, as_it_counts
from rentier.client.session import BotSession
from rentier.domain.editions.choosing import settings_in
from rentier.domain.editions.finding import find_edition
from rentier.domain.editions.writing import name_or_text
from rentier.domain.tournament.lookup import fetch_results
from rentier.errors import InputError, RentierError
from rentier.files import at_home, write_whole
from rentier.records.ids import event_of
from rentier.rules import Edition
from rentier.v1 import lobby_pb2 as lobby
from rentier.v1 import tournament_service_pb2 as tournaments
from rentier.v1.identity_pb2 import RegisterRequest
from rentier.v1.play_pb2 import PlayResponse
from rentier.v1.watch_pb2 import WatchGameRequest

_NONCE_BYTES = 16
# How long to wait for the results that count. While play goes on, the player's other games wait too.
_BETWEEN_MOVES_S, _AT_THE_END_S = 2, 10
_logger = logging.getLogger(__package__)


class Client:
    """A connection to a server, which retries, resumes and renews its token by itself. Threads may share it.

    `server`, `token`, `ca_file` and `tls_name` default to RENTIER_SERVER (or else 127.0.0.1:7600), RENTIER_TOKEN,
    RENTIER_TLS_CA_FILE and RENTIER_TLS_NAME. `tls` alone trusts the public authorities. `patience_s` is how long an
    outage is waited out: by default 300 seconds, or 5 if the server has never answered. `on_token` gets each renewal.
    `receipts` is the folder that they are kept in: by default RENTIER_RECEIPTS, or `receipts` in the data folder.
    """

    def __init__(
        self,
        server: str | None = None,
        token: str | None = None,
        *,
        tls: bool = False,
        ca_file: str | os.PathLike[str] | None = None,
        tls_name: str | None = None,
        patience_s: float | None = None,
        on_token: Callable[[str], object] | None = None,
        receipts: str | os.PathLike[str] | Literal[False] | None = None,
    ) -> None:
        server = (server or os.environ.get("RENTIER_SERVER") or "127.0.0.1:7600").strip()
        ca_file = os.environ.get("RENTIER_TLS_CA_FILE") if ca_file is None else ca_file
        roots = at_home(Path(ca_file)) if ca_file else None
        channel = open_channel(server, tls, roots, tls_name or os.environ.get("RENTIER_TLS_NAME"))
        self._connection = Connection(channel, server, patience_s, on_token, folder_for(receipts))
        self._log_reader = LogReader(self._connection.call)
        try:
            if token := (os.environ.get("RENTIER_TOKEN", "") if token is None else token).strip():
                self._connection.sign_in(token)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def close(self) -> None:
        """Whatever other threads are doing with the client then fails, with the reason CLOSED."""
        self._connection.close()

    @property
    def token(self) -> str:
        """The latest renewal."""
        return self._connection.token

    @property
    def event_id(self) -> str:
        """The one event that the token covers. Empty if it covers all."""
        return self._connection.grant.event_id

    def register(self, code: str, name: str, *, email: str = "", secret: str | None = None) -> str:
        """Enters the code's event as a new player, whose token the client then uses. Returns the event's id.

        With the same `secret`, of at least 16 random characters, another process gets the same player's seat.
        """
        request = registration(code, name, secret or secrets.token_urlsafe(), email)
        self._connection.sign_in(self._connection.call(request).token)
        return self.event_id

    def create_game(
        self,
        bots: Sequence[str] = (),
        *,
        seats: int = 0,
        rules: str = "arena",
        clock: str = "bots",
        max_rounds: int = 0,
        private: bool = False,
        seed: int | str | None = None,
        edition: str | os.PathLike[str] | Edition = "",
        options: Mapping[str, object] | Sequence[str] = (),
    ) -> NewGame:
        """A game for you and the host's `bots`. With more `seats` than that, it begins when others have joined.

        `edition` may be a packaged one's name, or a file on this machine. `options` change the `rules`, as in
        `{"double_go": True}` or `["double_go=true"]`.
        """
        names = [bots] if isinstance(bots, str) else bots
        setup = lobby.Setup(rules=rules, clock={"preset": clock}, max_rounds=max_rounds, private=private, bots=names)
        if edition:
            chosen = edition if isinstance(edition, Edition) else find_edition(edition).edition
            setup.edition, setup.edition_toml = name_or_text(chosen)
        setup.options.extend(settings_in(options))
        if seed is not None:
            setup.seed = str(seed)
        request = lobby.CreateGameRequest(request_id=secrets.token_urlsafe(), setup=setup, seats=seats, nonce=_nonce())
        made = self._connection.call(request)
        return NewGame(id=made.game_id, code=made.code)

    def join(self, event: str = "", *, code: str = "") -> str:
        """Takes a seat in a game or enters a tournament, unless you are in it already. Returns the event's id."""
        request = lobby.EnterTournamentRequest(tournament_id=event_of(event), code=code.strip(), nonce=_nonce())
        return str(self._connection.call(request).tournament_id)

    def play(
        self,
        bot: type[Bot],
        event: str = "",
        *,
        on_result: Callable[[Result], object] | None = None,
        orders: bool | Iterable[Order] = True,
    ) -> list[Result]:
        """Plays your games in an event until it is over, each with a new instance of `bot` on a thread of its own.

        By default the event is the token's. If that covers all, it plays every game of yours, and never returns.
        `on_result` gets each game once, as it ends. What is returned also has any ruling that a director made later.

        The server gets standing orders for the decisions that `bot` has no method for, unless `orders` is False.
        If it is a list, the server gets those orders as well.
        """
        if not (isinstance(bot, type) and issubclass(bot, Bot)):
            raise InputError(f"play takes a class that extends rentier.bots.Bot, not {bot!r}.")
        if not isinstance(orders, bool | Iterable):
            raise InputError(f"orders is True, False or a list of rentier.client.Order, not {orders!r}.")
        own_orders = None if orders is False else checked_orders(() if orders is True else orders)
        results: list[Result] = []

        def report(result: Result) -> None:
            [result] = self._current_if_known([result], _BETWEEN_MOVES_S)
            results.append(result)
            if on_result:
                on_result(result)

        event = event or self.event_id
        BotSession(self._connection, bot, own_orders, event, self._cursors(event)).run(report)
        return self._current_if_known(results, _AT_THE_END_S)

    def seat(self, game_id: str) -> Seat:
        """Your seat in one game, to play without a `Bot`. Use it in a `with` block."""
        if not (cursors := self._cursors(game_id)):
            raise InputError(f"seat takes the id of one game, not {game_id!r}.")
        return Seat(self._connection, *cursors)

    def _current_if_known(self, results: list[Result], patience_s: float) -> list[Result]:
        """A game that has been played must not be lost to this. A program's token, for one, ends with its game."""
        try:
            return self.current_results(results, patience_s=patience_s)
        except RentierError as error:
            _logger.warning("%s Results are as they stood on the board, without any ruling of a director.", error)
            return results

    def current_results(self, results: Sequence[Result], *, patience_s: float | None = None) -> list[Result]:
        """The same games as they count now, after any correction or replay that a director has made since."""
        log_reader = LogReader(partial(self._connection.call, within_s=patience_s))
        counted = fetch_results(log_reader.pages, (result.game_id for result in results))
        return [as_it_counts(result, counted.get(result.game_id)) for result in results]

    def watch(self, game_id: str) -> Iterator[Move]:
        """Yields a game's moves from its start, and waits for more until it is over."""
        request, mirror = WatchGameRequest(game_id=game_id), None
        for response in self._connection.stream(WatchGameRequest, lambda: request, lambda call: None):
            request.from_seq = response.next_seq
            for record in response.records:
                mirror = mirror or Mirror(record)
                if (move := mirror.move(record, *mirror.apply(record))).story:
                    yield move

    def event(self, event: str) -> EventInfo:
        return _info(self._connection.call(tournaments.GetTournamentRequest(tournament_id=event_of(event))))

    def events(self, *, mine: bool = False) -> list[EventInfo]:
        """Those that take entries, or all that you have entered. Oldest first."""
        player_id = self._connection.grant.player_id if mine else ""
        if mine and not player_id:
            return []
        pages = self._log_reader.pages(tournaments.ListEventsRequest(open_only=not mine, player_id=player_id))
        return [_info(event) for page in pages for event in page.events]

    def standings(self, event: str) -> list[Standing]:
        """Those of a tournament that is over."""
        pages = self._log_reader.pages(tournaments.ListStandingsRequest(tournament_id=event_of(event)))
        lines = [line for page in pages for line in page.standings]
        return [Standing(rank=line.placed.rank, name=line.name, points=line.placed.points) for line in lines]

    def export(self, game_id: str, path: str | os.PathLike[str]) -> None:
        """Writes a game's log to a file, or a whole tournament's or ladder's. `rentier.audit` checks each."""
        write_whole(Path(path), self._log_reader.exported(game_id))

    def _cursors(self, event: str) -> dict[str, int]:
        """With a cursor, a lone game is reported even if it is over by now."""
        game_id = event if event == "" or event != event_of(event) else self.event(event).game_id
        return {game_id: 0} if game_id else {}


def stream_of(client: Client, event: str, deliver: Callable[[PlayResponse | Ended], None]) -> PlayStream:
    """For `rentier play`, where no bot gives the answers."""
    return PlayStream(client._connection, event, client._cursors(event), deliver)


def registration(code: str, name: str, secret: str, email: str = "") -> RegisterRequest:
    nonce = hashlib.sha256(f"nonce/{secret}".encode()).digest()[:_NONCE_BYTES]
    return RegisterRequest(request_id=secret, code=code.strip(), name=name, email=email, nonce=nonce)


def _nonce() -> bytes:
    return secrets.token_bytes(_NONCE_BYTES)


def _info(event: tournaments.GetTournamentResponse) -> EventInfo:
    return EventInfo(
        id=event.tournament_id,
        name=event.name,
        game_id=event.game_id,
        entrants=event.entrants,
        open=event.open,
        finished=event.finished,
        cancel_reason=event.cancel_reason,
    )
