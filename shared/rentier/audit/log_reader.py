"""Reads stored logs from a data folder, a cluster or a gateway, through any function that answers a request."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from google.protobuf.message import Message

from rentier.errors import ForbiddenError, NotFoundError
from rentier.records.chain import is_seal, parse_or_empty
from rentier.records.ids import event_of, is_a_ladder, match_id_of
from rentier.records.logfile import pack, pack_ladder, pack_tournament
from rentier.v1.archive_service_pb2 import ListGamesRequest, ListGamesResponse, ReadGameRequest
from rentier.v1.identity_pb2 import GetGrantRequest, Grant
from rentier.v1.ladder_log_pb2 import LadderRecord
from rentier.v1.ladder_pb2 import ReadLadderRequest
from rentier.v1.tournament_service_pb2 import ReadTournamentRequest


class LogReader:
    def __init__(self, call: Callable[[Message], Any]) -> None:
        self._call = call
        self.hidden: dict[str, None] = {}  # the games that were asked for, and that the caller may not see yet

    def grant(self) -> Grant:
        """What the caller's token says. Only a gateway answers this."""
        grant: Grant = self._call(GetGrantRequest()).grant
        return grant

    def pages(self, request: Any) -> Iterator[Any]:
        while True:
            yield (page := self._call(request))
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    def listing(self, tournament_id: str = "") -> ListGamesResponse:
        """All of the result pages, as one."""
        listing = ListGamesResponse()
        for page in self.pages(ListGamesRequest(tournament_id=tournament_id)):
            listing.MergeFrom(page)
        return listing

    def exported(self, id_: str) -> Iterator[bytes]:
        """The file of a game, a tournament or a ladder, in pieces."""
        if is_a_ladder(id_):
            return pack_ladder(self.ladder(id_))
        return pack_tournament(self.tournament(id_)) if id_ == event_of(id_) else iter([pack(self.game(id_))])

    def game(self, game_id: str) -> Iterator[bytes]:
        request = ReadGameRequest(game_id=game_id)
        while True:
            response = self._call(request)
            yield from response.entries
            if not response.more:
                return
            request.from_seq += len(response.entries)

    def tournament(self, tournament_id: str) -> Iterator[Iterator[bytes]]:
        """Its own stream, and then each game's. That of a game which is still hidden from the caller is empty."""
        # Listed first, so that the tournament's stream has seated each of them, and again if it has ended meanwhile.
        game_ids = self._game_ids(tournament_id)

        def own() -> Iterator[bytes]:
            entry = b""
            for entry in self.own_stream(tournament_id):
                yield entry
            if is_seal(entry):
                game_ids[:] = self._game_ids(tournament_id)

        yield own()
        yield from map(self.game_if_shown, game_ids)

    def ladder(self, ladder_id: str) -> Iterator[Iterator[bytes]]:
        """As in its file. The log is read a second time for its matches, so that nothing has to be kept."""
        length = 0

        def own() -> Iterator[bytes]:
            nonlocal length
            for entry in self.ladders_stream(ladder_id):
                length += 1
                yield entry

        yield own()
        for entry in islice(self.ladders_stream(ladder_id), length):
            if (ended := parse_or_empty(LadderRecord, entry).match_ended).final_hash:
                match_id = match_id_of(ladder_id, ended.number)
                yield self.own_stream(match_id)
                yield from map(self.game, self._game_ids(match_id))
                yield iter(())

    def ladders_stream(self, ladder_id: str) -> Iterator[bytes]:
        request = ReadLadderRequest(ladder_id=ladder_id)
        while entries := self._call(request).entries:
            yield from entries
            request.from_seq += len(entries)

    def _game_ids(self, tournament_id: str) -> list[str]:
        return [game.game_id for game in self.listing(tournament_id).games]

    def game_if_shown(self, game_id: str) -> Iterator[bytes]:
        try:
            yield from self.game(game_id)
        except ForbiddenError as error:
            if error.reason != "GAME_HIDDEN":
                raise
            self.hidden[game_id] = None

    def own_stream(self, tournament_id: str) -> Iterator[bytes]:
        request = ReadTournamentRequest(tournament_id=tournament_id)
        try:
            while entries := self._call(request).entries:
                yield from entries
                request.from_seq += len(entries)
        except NotFoundError:
            raise NotFoundError(f"There is no game {tournament_id!r}, nor a tournament of that id.") from None
