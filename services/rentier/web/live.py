"""The sockets that keep a page up to date. A page speaks first, with its token and what it has already."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from rentier.errors import InputError, RentierError, first_cause
from rentier.platform.clock import Clock
from rentier.platform.slices import give_way, in_slices
from rentier.records.codec import read_command
from rentier.records.ids import event_of
from rentier.records.json_lines import plain
from rentier.rules import engine
from rentier.v1.commands_pb2 import Command
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.play_pb2 import FollowRequest, PlayResponse
from rentier.v1.watch_pb2 import WatchGameRequest, WatchGameResponse
from rentier.web.authentication import Authenticator
from rentier.web.choices import choices_of
from rentier.web.json_messages import decoded, encoded, message_of
from rentier.web.replay_frames import FrameCache, ReplayFrames
from rentier.web.security import error_json
from rentier.web.visitor import Visitor

_GREETING_S = 10
_FRAMES_IN_A_MESSAGE = 500


class Live:
    def __init__(self, authenticator: Authenticator, clock: Clock) -> None:
        self._authenticator, self._clock, self._frame_cache = authenticator, clock, FrameCache()

    async def game(self, socket: WebSocket) -> None:
        await self._serve(socket, _Spectator(socket, self._frame_cache, self._clock))

    async def seat(self, socket: WebSocket) -> None:
        await self._serve(socket, _Player(socket, self._frame_cache))

    async def _serve(self, socket: WebSocket, guest: "_Spectator | _Player") -> None:
        """Its last word is `done` or an `error`. If it ends with neither, the page connects again."""
        await socket.accept()
        with suppress(WebSocketDisconnect, TimeoutError):
            try:
                with self._authenticator.counting(socket):
                    greeting = await asyncio.wait_for(_hear(socket), _GREETING_S)
                    visitor = await self._authenticator.at_a_socket(str(greeting.get("token") or ""), socket)
                    await _until_either_ends(guest.follow(visitor, greeting), _listen(socket, guest.answer))
                await _say(socket, encoded({"done": True}))
            except RentierError as error:
                await _say(socket, encoded(error_json(error)))
            with suppress(RuntimeError):
                await socket.close()


class _Spectator:
    def __init__(self, socket: WebSocket, frame_cache: FrameCache, clock: Clock) -> None:
        self._socket, self._frame_cache, self._clock = socket, frame_cache, clock
        self._game = frame_cache.get(socket.path_params["id"])
        self._sent = 0

    async def follow(self, visitor: Visitor, greeting: dict[str, Any]) -> None:
        self._sent = have if isinstance(have := greeting.get("have"), int) and have > 0 else 0
        from_seq = len(self._game.frames) if self._game else 0
        await visitor.follow(WatchGameRequest(game_id=self._socket.path_params["id"], from_seq=from_seq), self._take)

    async def answer(self, question: dict[str, Any]) -> None:
        pass

    async def _take(self, response: WatchGameResponse) -> None:
        if (game := await _add_records(self._game, self._frame_cache, response.records)) is None:
            return
        self._game = game
        if not self._sent:
            await _say(self._socket, f'{{"header":{game.header}}}')
        while frames := game.frames[self._sent : self._sent + _FRAMES_IN_A_MESSAGE]:
            self._sent += len(frames)
            await _say(self._socket, f'{{"frames":[{",".join(frames)}]}}')
            if self._sent < len(game.frames):
                await give_way()
        if response.HasField("position"):
            if self._sent > len(game.frames):
                raise InputError("This page has records that the server does not. Load it again.", "BAD_CURSOR")
            position = response.position
            now = {
                "seq": response.next_seq - 1,
                "time": self._clock(),
                "deadline": position.waiting.deadline_ms,
                "time_up": position.time_up_ms,
                "away": [player.away for player in position.players],
                "auction": plain(position.auction) if position.HasField("auction") else None,
            }
            await _say(self._socket, encoded({"now": now}))
        else:
            await give_way()  # it is catching up, and the next records are ready at once


class _Player:
    """Says which game the player is in, and what they may do there. The game itself comes by a spectator's socket."""

    def __init__(self, socket: WebSocket, frame_cache: FrameCache) -> None:
        self._socket, self._frame_cache = socket, frame_cache
        self._seats: dict[str, tuple[ReplayFrames, int, int]] = {}  # by game: also the seat, and the entries so far

    async def follow(self, visitor: Visitor, greeting: dict[str, Any]) -> None:
        cursors = {game: 0} if isinstance(game := greeting.get("game"), str) and game.isascii() and game else {}
        event_id = event_of(self._socket.path_params["id"])
        await visitor.follow(FollowRequest(event_id=event_id, records=True, cursors=cursors), self._take)

    async def answer(self, question: dict[str, Any]) -> None:
        """Whether the rules would allow a command, such as an offer that is being put together."""
        if place := self._seats.get(str(question.get("game"))):
            try:
                command = read_command(message_of(Command, question.get("command")))
                objection = str(engine.check(place[0].state, place[1], command) or "")
            except (InputError, ValueError) as error:
                objection = str(error)
            await _say(self._socket, encoded({"tried": question.get("number"), "objection": objection}))

    async def _take(self, response: PlayResponse) -> None:
        for update in response.updates:
            known = self._seats[update.game_id][0] if update.game_id in self._seats else None
            if game := await _add_records(known, self._frame_cache, map(GameRecord.FromString, update.entries)):
                self._seats[update.game_id] = game, update.seat, update.next_seq
        prompts = {prompt.game_id: prompt for prompt in response.prompts}
        for game_id in dict.fromkeys([*(update.game_id for update in response.updates), *prompts]):
            if game_id not in self._seats:
                continue
            (game, seat, length), prompt = self._seats[game_id], prompts.get(game_id)
            news = {"game": game_id, "seat": seat, "move": game.last_move}
            # A spectator may have added frames past this prompt. Then another update is on its way.
            if game.last_move < length and not game.over:
                news["choices"] = choices_of(game.state, seat)
                if prompt:
                    prompt.ClearField("position")
                    news["prompt"] = plain(prompt)
            await _say(self._socket, encoded(news))
            if game.over and length > len(game.frames):
                del self._seats[game_id]


async def _add_records(
    game: ReplayFrames | None, frame_cache: FrameCache, records: Iterable[GameRecord]
) -> ReplayFrames | None:
    async for record in in_slices(records):
        (game := game or frame_cache.begin(record)).take(record)
    return game


async def _hear(socket: WebSocket) -> dict[str, Any]:
    if (message := await socket.receive())["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return decoded(message.get("text") or "")


async def _listen(socket: WebSocket, answer: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
    while True:
        await answer(await _hear(socket))
        await asyncio.sleep(0)


async def _say(socket: WebSocket, text: str) -> None:
    """That a page has gone is for the listener to find."""
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.send_text(text)


async def _until_either_ends(*work: Awaitable[None]) -> None:
    tasks = [asyncio.ensure_future(each) for each in work]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in done:
        if failure := task.exception():
            raise first_cause(failure)
