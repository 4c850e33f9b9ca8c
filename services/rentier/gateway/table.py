"""One game, as far as this gateway has heard."""

import asyncio
from collections.abc import Sequence

from rentier.errors import NotFoundError
from rentier.gateway.followed import Followed
from rentier.gateway.peers import Archive, Games
from rentier.records.packed import PackedOpening
from rentier.v1.archive_service_pb2 import ReadGameRequest
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.game_service_pb2 import SeatNews, TableNews
from rentier.v1.position_pb2 import Position
from rentier.v1.watch_pb2 import GetGameRequest


class Table(Followed):
    def __init__(self, game_id: str, games: Games, archive: Archive) -> None:
        async def read(seq: int) -> Sequence[bytes]:
            return (await archive.read_game(ReadGameRequest(game_id=game_id, from_seq=seq))).entries

        super().__init__(read)
        self.id = game_id
        self.position = Position()
        self.asked: dict[str, SeatNews] = {}  # those who have a prompt, by player id
        self.spell = ""  # of the listening that brought the news, which gives a seat's version its meaning
        self.not_begun = False
        self._games, self._heard_s = games, 0.0
        self._opening: PackedOpening | None = None

    @property
    def age_ms(self) -> int:
        """Of its latest news."""
        return int(1000 * (asyncio.get_running_loop().time() - self._heard_s))

    def opening(self) -> PackedOpening | None:
        """None while it is being fetched."""
        if self._opening is None and self.length:
            self.send_for("game", self._look)
        return self._opening

    def hear(self, news: TableNews, spell: str) -> None:
        if not news.next_seq:
            self.asked = {}
            self.send_for("end", self._look)
        elif news.next_seq >= self.length:
            # A copy, since a part of a message keeps the whole of it in memory.
            news = TableNews.FromString(news.SerializeToString())
            self.position = news.position
            self.asked = {seat.player_id: seat for seat in news.seats if seat.HasField("prompt")}
            self.spell, self.not_begun, self._heard_s = spell, False, asyncio.get_running_loop().time()
            if news.entries and len(news.entries) == news.next_seq:
                self._opening = PackedOpening(GameRecord.FromString(news.entries[0]).opening)
            self.grow(news.next_seq, news.over, news.entries)

    async def _look(self) -> None:
        try:
            game = await self._games.get_game(GetGameRequest(game_id=self.id))
        except NotFoundError:
            self.not_begun = not self.length
            return
        self._opening = PackedOpening(game.opening)
        # News of a game in play is on its way, with its entries and prompts.
        if game.over or not self.length:
            self.position, self.not_begun = Position.FromString(game.position.SerializeToString()), False
            self.asked = {} if game.over else self.asked
            self.grow(game.next_seq, game.over)
