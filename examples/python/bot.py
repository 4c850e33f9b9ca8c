"""A bot that knows no rule: it buys and builds whenever that is offered, and otherwise takes the default."""

import os
import sys
import time
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

import grpc

from rentier.v1.commands_pb2 import Command
from rentier.v1.identity_pb2 import RenewTokenResponse
from rentier.v1.lobby_pb2 import JoinGameRequest
from rentier.v1.play_pb2 import Action, PlayRequest, PlayResponse, Prompt

token = os.environ.get("RENTIER_TOKEN", "")


def choose(prompt: Prompt) -> Command:
    wanted = (command for command in prompt.legal.commands if command.WhichOneof("kind") in ("buy", "build"))
    return next(wanted, prompt.default_command)


def play(channel: grpc.Channel, game: str) -> None:
    """Returns when the event is over. All that it does is safe to repeat."""
    if game:
        join = channel.unary_unary("/rentier.v1.LobbyService/JoinGame", JoinGameRequest.SerializeToString, bytes)
        join(JoinGameRequest(game_id=game, nonce=os.urandom(16)), metadata=headers())
    call = channel.stream_stream("/rentier.v1.PlayService/Play", PlayRequest.SerializeToString, PlayResponse.FromString)
    outbox: SimpleQueue[PlayRequest | None] = SimpleQueue()
    outbox.put(PlayRequest(follow={"event_id": game}))
    try:
        for frame in call(iter(outbox.get, None), metadata=headers()):
            for update in frame.updates:
                if update.over and (ranking := update.position.outcome.ranking):
                    print(f"{update.position.players[ranking[0]].name} won {update.game_id}.")
            for p in frame.prompts:
                action = Action(game_id=p.game_id, prompt_id=p.id, command_id=p.command_id, command=choose(p))
                outbox.put(PlayRequest(actions=[action]))
    finally:
        outbox.put(None)


def headers() -> tuple[tuple[str, str]]:
    return (("authorization", f"Bearer {token}"),)


def keep_renewing(channel: grpc.Channel) -> None:
    """Renews the token at once, and again when half of its life has gone, but at least every hour."""
    global token
    renew = channel.unary_unary("/rentier.v1.IdentityService/RenewToken", bytes, RenewTokenResponse.FromString)
    while True:
        try:
            renewal = renew(b"", metadata=headers())
            token, left_s = renewal.token, renewal.grant.expires_ms / 1000 - time.time()
        except grpc.RpcError as failure:
            if failure.code() == grpc.StatusCode.PERMISSION_DENIED:
                return  # its life is fixed
            left_s = 0
        time.sleep(min(max(left_s / 2, 1), 3600))


def connect() -> grpc.Channel:
    server, ca_file = os.environ.get("RENTIER_SERVER") or "127.0.0.1:7600", os.environ.get("RENTIER_TLS_CA_FILE")
    # By default gRPC waits up to two minutes between attempts, which the game's clock would not.
    options = [("grpc.max_reconnect_backoff_ms", 1000), ("grpc.enable_http_proxy", 0)]
    if ca_file or os.environ.get("RENTIER_TLS"):
        roots = Path(ca_file).read_bytes() if ca_file else None
        return grpc.secure_channel(server, grpc.ssl_channel_credentials(roots), options)
    return grpc.insecure_channel(server, options)


channel = connect()
Thread(target=keep_renewing, args=[channel], daemon=True).start()
while True:
    used = token
    try:
        play(channel, sys.argv[1] if sys.argv[1:] else "")
        break
    except grpc.RpcError as failure:
        if failure.code() == grpc.StatusCode.UNAUTHENTICATED and token != used:
            continue  # a stream ends with the token that opened it
        if failure.code() != grpc.StatusCode.UNAVAILABLE:
            sys.exit(failure.details())
        print("The server does not answer; trying again.", failure.details(), file=sys.stderr)
        time.sleep(1)
