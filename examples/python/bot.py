"""A bot that knows no rule: it buys and builds whenever that is offered, and otherwise takes the default."""

import os
import sys
import time
from queue import SimpleQueue

import grpc

from rentier.v1.commands_pb2 import Command
from rentier.v1.lobby_pb2 import JoinGameRequest
from rentier.v1.play_pb2 import Action, PlayRequest, PlayResponse, Prompt

HEADERS = (("authorization", f"Bearer {os.environ.get('RENTIER_TOKEN', '')}"),)
# By default gRPC waits up to two minutes between attempts, which the game's clock would not.
OPTIONS = [("grpc.max_reconnect_backoff_ms", 1000), ("grpc.enable_http_proxy", 0)]


def choose(prompt: Prompt) -> Command:
    wanted = (command for command in prompt.legal.commands if command.WhichOneof("kind") in ("buy", "build"))
    return next(wanted, prompt.default_command)


def play(channel: grpc.Channel, game: str) -> None:
    """Returns when the event is over. All that it does is safe to repeat."""
    if game:
        join = channel.unary_unary("/rentier.v1.LobbyService/JoinGame", JoinGameRequest.SerializeToString, bytes)
        join(JoinGameRequest(game_id=game, nonce=os.urandom(16)), metadata=HEADERS)
    call = channel.stream_stream("/rentier.v1.PlayService/Play", PlayRequest.SerializeToString, PlayResponse.FromString)
    outbox: SimpleQueue[PlayRequest | None] = SimpleQueue()
    outbox.put(PlayRequest(follow={"event_id": game}))
    try:
        for frame in call(iter(outbox.get, None), metadata=HEADERS):
            for update in frame.updates:
                if update.over and (ranking := update.position.outcome.ranking):
                    print(f"{update.position.players[ranking[0]].name} won {update.game_id}.")
            for p in frame.prompts:
                action = Action(game_id=p.game_id, prompt_id=p.id, command_id=p.command_id, command=choose(p))
                outbox.put(PlayRequest(actions=[action]))
    finally:
        outbox.put(None)


with grpc.insecure_channel(os.environ.get("RENTIER_SERVER") or "127.0.0.1:7600", OPTIONS) as channel:
    while True:
        try:
            play(channel, sys.argv[1] if sys.argv[1:] else "")
            break
        except grpc.RpcError as failure:
            if failure.code() != grpc.StatusCode.UNAVAILABLE:
                sys.exit(failure.details())
            print("The server does not answer; trying again.", file=sys.stderr)
            time.sleep(1)
