"""Holds this gateway's copy of one game that its streams follow: the position, the prompts and the latest records."""

from functools import partial

from rentier.domain.time_controls import shift_deadlines
from rentier.errors import NotFoundError
from rentier.gateway.followed_log import FollowedLog, read_game
from rentier.platform.clock import steady_clock, system_clock
from rentier.platform.peers import Archive, Games
from rentier.records.packed import PackedOpening
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.game_service_pb2 import TableNews
from rentier.v1.play_pb2 import Prompt
from rentier.v1.position_pb2 import Position
from rentier.v1.watch_pb2 import GetGameRequest

# A smaller difference between a game's clock and this gateway's may be only the time that the news took to come.
_LEAST_DIFFERENCE_MS = 5000


class OpenPrompt:
    __slots__ = ("version", "without_position")

    def __init__(self, without_position: bytes, version: str) -> None:
        self.without_position, self.version = without_position, version


class FollowedGame(FollowedLog):
    """It keeps messages encoded. Parsed, they take many times the room, and a part keeps the whole in memory."""

    def __init__(self, game_id: str, games: Games, archive: Archive) -> None:
        super().__init__(partial(read_game, archive, game_id))
        self.id = game_id
        self.position = b""
        self.asked: dict[str, OpenPrompt] = {}  # those who have a prompt, by player id
        self.epoch = ""  # of the connection that brought the news; seats' versions compare only within one
        self.not_begun = False
        self._games = games
        self._received_ms, self._game_ms = steady_clock(), system_clock()  # when news last came, by each clock
        self._opening: PackedOpening | None = None

    def show_position(self, shown: Position) -> None:
        """Fills in `shown`, with deadlines by this gateway's wall clock."""
        shown.MergeFromString(self.position)
        shift_deadlines(shown, self._shift_ms())

    def whole_prompt(self, asked: OpenPrompt) -> Prompt:
        """With the position, and with deadlines by this gateway's wall clock.

        The game service joins both from pieces, and so gives some fields twice. Not every client's library merges
        those as it should (protobuf.js keeps only the last), so their bytes are never passed on as they are.
        """
        prompt = Prompt.FromString(asked.without_position)
        prompt.position.MergeFromString(self.position)
        prompt.time_left_ms = max(0, prompt.time_left_ms - (steady_clock() - self._received_ms))
        if shift_ms := self._shift_ms():
            prompt.deadline_ms += shift_ms
            shift_deadlines(prompt.position, shift_ms)
        return prompt

    def _shift_ms(self) -> int:
        shift_ms = system_clock() - (self._game_ms + steady_clock() - self._received_ms)
        return shift_ms if abs(shift_ms) >= _LEAST_DIFFERENCE_MS else 0

    def opening(self) -> PackedOpening | None:
        """None while it is being fetched."""
        if self._opening is None and self.length:
            self.start_task("game", self._fetch_game)
        return self._opening

    def apply_news(self, news: TableNews, epoch: str) -> None:
        if not (length := news.next_seq):
            self.asked = {}
            self.start_task("end", self._fetch_game)
        elif length >= self.length:
            self.position, entries = news.encoded_position, news.entries[:]
            self.asked = {
                seat.player_id: OpenPrompt(seat.encoded_prompt, seat.version)
                for seat in news.seats[:]
                if seat.encoded_prompt
            }
            self.epoch, self.not_begun = epoch, False
            self._received_ms, self._game_ms = steady_clock(), news.time_ms
            if len(entries) == length:
                self._opening = PackedOpening(GameRecord.FromString(entries[0]).opening)
            self.grow(length, news.over, entries)

    async def _fetch_game(self) -> None:
        try:
            game = await self._games.get_game(GetGameRequest(game_id=self.id))
        except NotFoundError:
            self.not_begun = not self.length
            return
        self._opening = PackedOpening(game.opening)
        # News of a game in play is on its way, with its entries and prompts.
        if game.over or not self.length:
            self.position, self.not_begun = game.position.SerializeToString(), False
            self.asked = {} if game.over else self.asked
            self.grow(game.next_seq, game.over)
